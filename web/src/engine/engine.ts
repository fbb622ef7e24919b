// The WebAssembly module. A page has one, which all its worlds share.
import { XzReadableStream } from 'xz-decompress';
import { BrazierError } from '../errors.js';
import { binary } from '../generated/binary.js';
import type { Link } from './link.js';
import { type Allocator, Memory } from './memory.js';
import { meshImports, simplifierReady } from './meshes.js';

type Native = (...values: (number | bigint)[]) => number;

interface Exports extends Allocator {
  _initialize(): void;
  brazier_allocated(): number;
  brazier_answer_map(request: number, mapped: boolean): void;
  brazier_gltf_loader(): number;
  brazier_last_error(): number;
  brazier_page_host(): number;
}

export interface Engine {
  readonly exports: Exports & Partial<Record<`brazier_${string}`, unknown>>;
  readonly memory: Memory;
  /** The link whose call is running, to which imports go. */
  caller: Link | undefined;
}

export function nativeFunction(engine: Engine, name: string): Native | undefined {
  return engine.exports[`brazier_${name}`] as Native | undefined;
}

async function compile(): Promise<WebAssembly.Module> {
  const letters = atob(binary);
  const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const unpacked = new XzReadableStream(new Blob([packed]).stream());
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

async function start(): Promise<Engine> {
  const [module] = await Promise.all([compile(), simplifierReady]);
  let engine: Engine | undefined = undefined;
  const imports: Record<string, Record<string, unknown>> = {
    env: { emscripten_notify_memory_growth: () => engine?.memory.refresh() },
    meshes: meshImports(() => (engine as Engine).memory),
  };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= (...values: number[]): unknown => {
      const provided = engine?.caller?.imports[group] as Partial<Record<string, Native>> | undefined;
      const answer = provided?.[name];
      if (!answer) throw new BrazierError('otherFailure', `the engine asked for ${group}.${name}`);
      return answer(...values);
    };
  }
  const instance = await WebAssembly.instantiate(module, imports as WebAssembly.Imports);
  const exports = instance.exports as unknown as Engine['exports'];
  exports._initialize();
  engine = { exports, memory: new Memory(exports), caller: undefined };
  return engine;
}

let started: Promise<Engine> | undefined;

export function loadEngine(): Promise<Engine> {
  return (started ??= start());
}

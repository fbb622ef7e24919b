// The WebAssembly module. A page has one, which all its worlds share.
import binary from 'brazier.wasm';
import { decompress } from 'fzstd';
import type { Link } from './link.js';
import { type Allocator, Memory } from './memory.js';
import { meshImports, simplifierReady } from './meshes.js';

type Native = (...values: (number | bigint)[]) => number;

interface Exports extends Allocator {
  _initialize(): void;
  brazier_abandon_call(): void;
  brazier_allocated(): number;
  brazier_answer_map(request: number, mapped: boolean): void;
  brazier_gltf_loader?(): number;
  brazier_last_error(): number;
  brazier_move_all(world: number, moves: number, count: number): number;
  brazier_page_host(assetFolder: number, hasRoot: boolean): number;
  brazier_submit_next(work: number, seconds: number): number;
}

export interface Engine {
  readonly exports: Exports & Partial<Record<`brazier_${string}`, unknown>>;
  readonly memory: Memory;
  /** The link whose call is running, to which imports go. */
  caller: Link | undefined;
}

const calledByDestructors = ['release', 'endPass'];

/** "PlayOptions" as "play_options". */
export const snakeCase = (type: string): string => type.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

export function nativeFunction(engine: Engine, name: string): Native | undefined {
  return engine.exports[`brazier_${name}`] as Native | undefined;
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return decompress(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))) as Uint8Array<ArrayBuffer>;
}

let engine: Engine | undefined;

function importsOf(module: WebAssembly.Module): WebAssembly.Imports {
  const meshes = meshImports(() => (engine as Engine).memory);
  const imports: Record<string, Record<string, unknown>> = {
    env: { emscripten_notify_memory_growth: () => engine?.memory.refresh() },
    // The module traps as soon as this returns.
    wasi_snapshot_preview1: { proc_exit: () => undefined },
  };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= (...values: number[]): unknown => {
      const { caller, exports } = engine as Engine;
      try {
        return ((group === 'meshes' ? meshes : caller?.imports[group]) as Record<string, Native>)[name]?.(...values);
      } catch (cause) {
        caller?.noteFailure(cause);
        if (!calledByDestructors.includes(name)) exports.brazier_abandon_call();
        return 0;
      }
    };
  }
  return imports as WebAssembly.Imports;
}

function start(instance: WebAssembly.Instance): Engine {
  const exports = instance.exports as unknown as Engine['exports'];
  exports._initialize();
  return { exports, memory: new Memory(exports), caller: undefined };
}

/** It holds up the page while it compiles. Until `loadEngine` has resolved, it cannot simplify meshes. */
export function engineNow(): Engine {
  if (engine) return engine;
  const module = new WebAssembly.Module(bytesOf(binary));
  return (engine = start(new WebAssembly.Instance(module, importsOf(module))));
}

async function compile(): Promise<Engine> {
  const module = await WebAssembly.compile(bytesOf(binary));
  const instance = await WebAssembly.instantiate(module, importsOf(module));
  return (engine ??= start(instance));
}

let loading: Promise<Engine> | undefined;

export function loadEngine(): Promise<Engine> {
  return (loading ??= Promise.all([engine ?? compile(), simplifierReady]).then(([ready]) => ready));
}

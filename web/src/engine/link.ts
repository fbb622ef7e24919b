import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { BrazierError, errorCodes, messageOf, warnOnConsole } from '../core/errors.js';
import type { Handle } from '../core/handle.js';
import type { Decoders } from '../files/decoders.js';
import { Files } from '../files/files.js';
import type { DecodeImage } from '../files/images.js';
import type { Bounds } from '../files/source.js';
import { type Calls, signatures } from '../generated/abi.js';
import type { SceneInfo } from '../generated/types.js';
import type { Gpu } from '../gpu/gpu.js';
import type { World } from '../world.js';
import { type Codec, codecOf, place, placeList } from './codecs.js';
import { type Engine, nativeFunction, snakeCase } from './engine.js';
import { HotCalls } from './hot_calls.js';
import { type Reader, readerOf } from './in_place.js';
import type { Memory } from './memory.js';
import { MoveQueue } from './move_queue.js';

interface Plan {
  native: (...values: (number | bigint)[]) => number | undefined;
  parameters: { name: string; codec: Codec; isList: boolean }[];
  result: Codec | undefined;
  /** For a result that is the caller's. */
  free: ((at: number) => unknown) | undefined;
  isDrawList: boolean;
}

const nothing = 1;
const plans = new Map<string, Plan>();
let hotCalls: HotCalls | undefined;

function planOf(engine: Engine, name: keyof Calls): Plan {
  let plan = plans.get(name);
  if (!plan) {
    const { parameters, result } = signatures[name];
    const native = nativeFunction(engine, name);
    if (!native)
      throw new BrazierError('badArgument', 'this part of Brazier is left out of the download; import "brazier/both"');
    plan = {
      native,
      parameters: parameters.map(([name, type]) => ({
        name,
        codec: codecOf(type.replace('[]', '')),
        isList: type.endsWith('[]'),
      })),
      result: result === undefined ? undefined : codecOf(result),
      free: nativeFunction(engine, `${snakeCase(result ?? '')}_free`),
      isDrawList: result === 'DrawList',
    };
    plans.set(name, plan);
  }
  return plan;
}

/** One world's way into the engine, and what the engine reaches while it works for that world. */
export class Link {
  readonly engine: Engine;
  readonly memory: Memory;
  readonly modelLoader: number;
  readonly imports: Partial<Record<string, object>>;
  readonly gpu: Gpu | undefined;
  readonly bounds: Bounds;
  readonly hot: HotCalls;
  /** For the three.js adapter, which would otherwise bring its own. */
  readonly simplifier = MeshoptSimplifier;
  /** Set as soon as it is made. A link for checking files has none. */
  world!: World;
  files = Files.none;
  /** The page's own way to decode images, or false to do without them. */
  decodeImage: DecodeImage | false | undefined;
  decoders: Decoders = {};
  log = warnOnConsole;
  /** Hears that a play has begun or an effect has been loaded, for a host that draws only on demand. */
  onChange: (() => void) | undefined;
  /** Makes the object that stands for a handle. */
  revive!: (kind: string, id: bigint) => Handle | undefined;
  readonly #warnings: string[] = [];
  #failure: BrazierError | undefined;
  #readList: Reader | undefined;

  constructor(engine: Engine, bounds: Bounds = {}, gpu?: Gpu) {
    const { memory } = engine;
    this.engine = engine;
    this.memory = memory;
    this.bounds = bounds;
    this.hot = hotCalls ??= new HotCalls(engine);
    this.modelLoader = engine.exports.brazier_gltf_loader?.() ?? 0;
    this.gpu = gpu;
    if (gpu) gpu.link = this;
    this.imports = {
      gpu: gpu?.imports,
      files: {
        read: (path: number, size: number) => this.files.read(memory, path, size),
        findDecoded: (bytes: number, count: number, size: number) => this.files.findDecoded(memory, bytes, count, size),
        copyPixels: (rgba: number) => {
          this.files.copyPixels(memory, rgba);
        },
        canTranscode: () => Boolean(this.decoders.ktx2) || this.decodeImage === false,
        hasDecoder: (isDraco: number) => Boolean(isDraco ? this.decoders.draco : this.decoders.meshopt),
        log: (message: number) => this.#warnings.push(memory.text(message)),
      },
    };
  }

  /** A BrazierHost that leads back here, for the next call. */
  get host(): number {
    const { assetFolder = '', hasRoot = false } = this.bounds;
    return this.engine.exports.brazier_page_host(this.memory.scratchText(assetFolder), hasRoot);
  }

  /** A function of the C API, without its prefix. It returns what that writes, or else whether it found anything. */
  call<Name extends keyof Calls>(name: Name, ...values: Parameters<Calls[Name]>): ReturnType<Calls[Name]> {
    return this.enter(() => this.#run(planOf(this.engine, name), values) as ReturnType<Calls[Name]>);
  }

  /** For an action that calls the engine, whose imports then lead here. */
  enter<Result>(action: () => Result): Result {
    const { engine } = this;
    if (engine.caller)
      throw new BrazierError('badArgument', 'Brazier was called from a getter of one of its arguments');
    engine.caller = this;
    try {
      return action();
    } finally {
      this.leave();
    }
  }

  /** Ends a call. */
  leave(): void {
    this.engine.caller = undefined;
    this.#failure = undefined;
    this.memory.clearScratch();
    this.gpu?.objects.endLoans();
    // Only now, so that the log may call Brazier.
    while (this.#warnings.length > 0) this.log(this.#warnings.shift() as string);
  }

  /** A method, so that the adapter's download needs no copy of the class. */
  queueMoves<Owner>(onFailure: (owner: Owner) => void): MoveQueue<Owner> {
    return new MoveQueue(this, onFailure);
  }

  /** Of an import. It is thrown in place of the engine's own error. */
  noteFailure(cause: unknown): void {
    this.#failure ??=
      cause instanceof BrazierError ? cause : new BrazierError('otherFailure', messageOf(cause), { cause });
  }

  checkScene(path: string): SceneInfo {
    return this.call('check_scene', path, { modelLoader: this.modelLoader }, this.host);
  }

  /** The number by which the engine knows one of the host's objects during this call. */
  lend(object: GPUCommandEncoder | GPUTextureView): number {
    return this.gpu?.objects.lend(object) ?? 0;
  }

  #run({ native, parameters, result, free, isDrawList }: Plan, values: unknown[]): unknown {
    const wire: (number | bigint)[] = [];
    parameters.forEach(({ name, codec, isList }, number) => {
      const value = values[number];
      if (isList) wire.push(...placeList(codec, this, value, name));
      else wire.push(codec.pass ? codec.pass(value, name, this) : place(codec, this, value, name));
    });
    const resultAt = result ? this.memory.scratch(result.size) : 0;
    if (result) wire.push(resultAt);
    const status = native(...wire) ?? 0;
    if (this.#failure) throw this.#failure;
    if (status < 0) {
      const message = this.memory.text(this.engine.exports.brazier_last_error());
      throw new BrazierError(errorCodes[-1 - status] ?? 'otherFailure', message);
    }
    if (!result) return status !== nothing;
    if (isDrawList) return (this.#readList ??= readerOf(result, this))(resultAt);
    try {
      return status === nothing ? undefined : result.read(this, resultAt);
    } finally {
      free?.(resultAt);
    }
  }
}

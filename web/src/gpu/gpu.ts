// The browser's WebGPU, as one world's back end.
import { BrazierError, messageOf } from '../core/errors.js';
import type { Engine } from '../engine/engine.js';
import type { Link } from '../engine/link.js';
import type { ShaderText, TuningLike } from '../generated/types.js';
import { passImports, transferImports } from './commands.js';
import { formats } from './constants.js';
import { Objects } from './objects.js';
import { Pipelines } from './pipelines.js';
import { resourceImports } from './resources.js';

export function requireWebGpu(): void {
  if ((globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu) return;
  const remedy = globalThis.isSecureContext
    ? 'use a browser that has it'
    : 'serve the page over HTTPS or from localhost';
  throw new BrazierError('noGpu', `Brazier needs WebGPU, which is not available here; ${remedy}, or "brazier/cpu"`);
}

/** With buffers and textures as large as the adapter allows, unless it is to be `portable`. */
export async function requestDevice(portable: boolean, timestamps: boolean): Promise<GPUDevice> {
  requireWebGpu();
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new BrazierError('noGpu', 'Brazier needs WebGPU, and this browser offers it no adapter');
  const { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D } = adapter.limits;
  try {
    return await adapter.requestDevice({
      requiredFeatures: timestamps && adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
      requiredLimits: portable ? {} : { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D },
    });
  } catch (cause) {
    throw new BrazierError('noGpu', `WebGPU refused a device: ${messageOf(cause)}`, { cause });
  }
}

export function adapterName(device: GPUDevice): string {
  const { vendor, architecture, description } = (device.adapterInfo as GPUAdapterInfo | undefined) ?? {};
  return [vendor, architecture, description].join(' ').trim();
}

/** A browser's software adapter is not measured: it would take seconds to compile kernels that cannot win there. */
export const tuningFor = (device: GPUDevice, given?: TuningLike): TuningLike | undefined =>
  given ?? ((device.adapterInfo as GPUAdapterInfo | undefined)?.isFallbackAdapter ? {} : undefined);

const losses = new WeakMap<GPUDevice, { hasCome: boolean }>();

/** A device keeps whatever waits on its loss, so a world must not. */
function lossOf(device: GPUDevice): { hasCome: boolean } {
  const known = losses.get(device);
  if (known) return known;
  const loss = { hasCome: false };
  losses.set(device, loss);
  void device.lost.then(() => (loss.hasCome = true));
  return loss;
}

export class Gpu {
  readonly objects = new Objects();
  readonly imports = {};
  device!: GPUDevice;
  /** That of its world, from when that is made. */
  link!: Link;
  readonly #engine: Engine;
  readonly #canvas: GPUCanvasContext | undefined;
  #pipelines!: Pipelines;
  /** Of a lack of memory, until it has been thrown. */
  #exhaustion: BrazierError | undefined;
  /** The engine's address for work that waits to be timed, or 0. */
  #timedWork = 0;

  constructor(engine: Engine, device: GPUDevice, canvas?: GPUCanvasContext) {
    this.#engine = engine;
    this.#canvas = canvas;
    this.use(device);
  }

  /** The engine must then make all its objects anew. */
  use(device: GPUDevice): void {
    const [{ objects }, engine, canvas] = [this, this.#engine, this.#canvas];
    (this.#pipelines as Pipelines | undefined)?.close();
    const pipelines = (this.#pipelines = new Pipelines(device));
    this.device = device;
    this.#exhaustion = undefined;
    const loss = lossOf(device);
    let isExhausted = false;
    const isLost = () => loss.hasCome || isExhausted;
    // By then the engine has used what it did not get, so that counts as a loss too.
    const onExhausted = (message: string): void => {
      if (!isLost() && this.#pipelines === pipelines) this.#exhaustion = new BrazierError('outOfMemory', message);
      isExhausted = true;
    };
    Object.assign(this.imports, {
      ...resourceImports(device, objects, engine.memory, onExhausted),
      ...pipelines.imports(objects, engine.memory),
      ...transferImports(device, objects, engine),
      ...passImports(objects),
      beginDevice: objects.destroyRetired.bind(objects),
      isLost,
      runTimed: (work: number) => (this.#timedWork = work),
      adapterName: (name: number, room: number) => engine.memory.writeText(adapterName(device), name, room),
      canvasFormat: () => formats.indexOf(navigator.gpu.getPreferredCanvasFormat()),
      acquire: () => (canvas ? objects.add(canvas.getCurrentTexture().createView()) : 0),
    });
  }

  throwAnyExhaustion(): void {
    const error = this.#exhaustion;
    this.#exhaustion = undefined;
    if (error) throw error;
  }

  /** Runs an action that makes pipelines, and waits until WebGPU has accepted all that it made. */
  async build(action: () => void, functions?: ShaderText): Promise<void> {
    const { device } = this;
    let refusal: Promise<GPUError | null>;
    device.pushErrorScope('validation');
    try {
      action();
    } finally {
      refusal = device.popErrorScope().catch(() => null);
    }
    const [error] = await Promise.all([refusal, this.#pipelines.finish(functions)]).finally(() => {
      this.throwAnyExhaustion(); // It is the cause of any other error.
    });
    if (error) throw new BrazierError('gpuFailure', `WebGPU reported: ${error.message}`);
    await this.#timeWork();
    this.#pipelines.buildTheRest();
  }

  /** Waits for the pipelines of what has been loaded. One that was refused is made again, and reported, when it is used. */
  async ready(): Promise<void> {
    await this.#pipelines.settle();
  }

  /** Frees what the world released, once the host has had its chance to submit. */
  close(): void {
    this.#pipelines.close();
    const destroy = (): void => {
      this.objects.destroyRetired();
    };
    this.device.queue.onSubmittedWorkDone().then(destroy, destroy);
  }

  /** Tells the engine how long each of its submits takes, until it has no more. */
  async #timeWork(): Promise<void> {
    const { link, device } = this;
    for (let seconds = 0; this.#timedWork !== 0 && this.device === device;) {
      const began = performance.now();
      if (!link.enter(() => this.#engine.exports.brazier_submit_next(this.#timedWork, seconds))) this.#timedWork = 0;
      await device.queue.onSubmittedWorkDone();
      seconds = (performance.now() - began) / 1000;
    }
    this.objects.destroyRetired();
  }
}

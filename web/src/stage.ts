import { BrazierError, refuse } from './core/errors.js';
import type { Vec2Like } from './core/values.js';
import { loadEngine } from './engine/engine.js';
import { Link } from './engine/link.js';
import { checkDecoders } from './files/decoders.js';
import { boundsOf } from './files/source.js';
import type * as raw from './generated/types.js';
import { Gpu, tuningFor } from './gpu/gpu.js';
import { OwnDevice } from './own_device.js';
import { World, type WorldOptions, buildWorld } from './world.js';

/** What a stage can draw on. */
export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** The world that last configured each canvas, and its device at the time. */
const presenters = new WeakMap<GPUCanvasContext, { link: Link; device: GPUDevice }>();

export interface StageOptions
  extends Pick<raw.StageOptions, 'depth' | 'samples' | 'portable'>, Omit<WorldOptions, 'target' | 'adapter'> {
  /** Default: one of its own, which it replaces if that is lost, and destroys when it is disposed of. */
  device?: GPUDevice;
}

/** A renderer for pages that have none: a world, an HDR target, bloom and tone mapping. It follows the canvas's size. */
export class Stage {
  /** The world that it draws. It lasts as long as the stage. */
  readonly world: World;
  readonly canvas: Canvas;
  readonly #context: GPUCanvasContext;
  readonly #pointer: number;
  #width = 0;
  #height = 0;

  /** @internal */
  constructor(world: World, context: GPUCanvasContext, pointer: number) {
    this.world = world;
    this.canvas = context.canvas;
    this.#context = context;
    this.#pointer = pointer;
  }

  /** Draws the world into the HDR target. */
  draw(viewpoint?: raw.ViewpointLike, options?: raw.DrawOptions): void {
    if (this.#fit()) this.world.link.call('stage_draw', this.#pointer, viewpoint, options);
  }

  /** Draws another view over a part of the last, as for a minimap. */
  drawInset(viewpoint: raw.ViewpointLike, viewport: raw.Viewport, options?: raw.DrawOptions): void {
    if (this.#fit()) this.world.link.call('stage_draw_inset', this.#pointer, viewpoint, viewport, options);
  }

  /** Shows what was last drawn. To keep the picture, read the canvas before the browser's next frame. */
  present(finish?: raw.Finish): void {
    if (!this.#fit()) return;
    const { device, link } = this.world;
    // Two stages may share a canvas for a while, as when a page is reloaded in place.
    const last = presenters.get(this.#context);
    if (last?.link !== link || last.device !== device) {
      this.#context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
      presenters.set(this.#context, { link, device });
    }
    link.call('stage_present', this.#pointer, finish);
    link.gpu?.objects.destroyRetired();
  }

  /** What a viewpoint sees at one of the canvas's own pixels, counted from its top left corner. */
  pick(viewpoint: raw.ViewpointLike, pixel: Vec2Like, options?: raw.PickOptions): raw.Hit | undefined {
    if (!this.#fit()) return undefined;
    const {
      world,
      canvas: { width, height },
    } = this;
    return world.link.call(
      'scenery_pick_pixel',
      world.pointer,
      world.camera(viewpoint, width / height),
      { width, height },
      pixel,
      options,
    );
  }

  /** With its world. */
  dispose(): void {
    this.world.dispose();
  }

  /** False while the canvas has no area. */
  #fit(): boolean {
    if (this.world.disposed) throw new BrazierError('staleHandle', 'the stage has been disposed of');
    const { width, height } = this.canvas;
    if (width !== this.#width || height !== this.#height)
      this.world.link.call('stage_resize', this.#pointer, width, height);
    this.#width = width;
    this.#height = height;
    return width > 0 && height > 0;
  }
}

/** Rejects, with the code "noGpu", where there is no WebGPU. */
export async function createStage(canvas: Canvas, options: StageOptions = {}): Promise<Stage> {
  const {
    device: lent,
    depth,
    samples,
    portable = false,
    readFile,
    assetFolder,
    log,
    decodeImage,
    decoders,
    ...worldOptions
  } = options;
  if (typeof (canvas as Partial<Canvas> | null)?.getContext !== 'function') refuse('the canvas', 'a canvas', canvas);
  checkDecoders(decoders);
  const own = lent ? undefined : new OwnDevice(portable, options.measure ?? false);
  const [engine, device] = await Promise.all([loadEngine(), own?.request() ?? (lent as GPUDevice)]);
  try {
    const context = (canvas as OffscreenCanvas).getContext('webgpu') as GPUCanvasContext | null;
    if (!context) throw new BrazierError('badArgument', 'the canvas already has a context that is not WebGPU');
    const gpu = new Gpu(engine, device, context);
    const link = new Link(engine, boundsOf({ assetFolder, readFile }), gpu);
    let pointer = 0;
    const world = await buildWorld(gpu, options.functions, () => {
      pointer = link.call('stage_create', {
        width: 1,
        height: 1,
        depth,
        samples,
        world: { ...worldOptions, tuning: tuningFor(device, options.tuning), host: link.host },
      });
      return new World(
        link,
        gpu,
        link.call('stage_world', pointer),
        { readFile, log, decodeImage, decoders, reversedDepth: true },
        () => {
          link.call('stage_destroy', pointer);
          if (presenters.get(context)?.link === link && presenters.delete(context)) context.unconfigure();
          own?.destroy();
        },
      );
    });
    void own?.keepAlive(world);
    return new Stage(world, context, pointer);
  } catch (error) {
    own?.destroy();
    throw error;
  }
}

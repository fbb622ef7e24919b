// Brazier's own renderer, with compute shaders.
import { type Stage, type StageOptions, type World, createStage } from 'brazier';
import { decoders } from '../document/decoders.ts';
import { anywhere } from '../document/file_names.ts';
import type { Wgsl } from '../document/functions.ts';
import type { Backdrop } from '../document/history.ts';
import type { Orbit } from './orbit.ts';
import type { Figures, Look, Preview, Viewpoint } from './preview.ts';
import { puppetLayer } from './puppet.ts';
import type { Rig } from './rig.ts';
import { WebGpuBackdrop } from './webgpu_backdrop.ts';

/** Stages that agree in these share their pipelines. */
const shared: StageOptions = { ...anywhere, decoders, samples: 4, log: () => undefined };

export class WebGpuPreview implements Preview {
  readonly backend = 'webgpu';
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #options: StageOptions;
  readonly #backdrop: WebGpuBackdrop;
  /** Whose device it uses. That one's stage replaces a lost device by itself. */
  readonly #lender: World;

  private constructor(stage: Stage, options: StageOptions, lender = stage.world) {
    this.world = stage.world;
    this.canvas = stage.canvas as HTMLCanvasElement;
    this.#stage = stage;
    this.#options = options;
    this.#backdrop = new WebGpuBackdrop(stage.world);
    this.#lender = lender;
  }

  static async create(wgsl: Wgsl | null): Promise<Preview> {
    const options = { ...shared, functions: wgsl ?? undefined };
    return new WebGpuPreview(
      await createStage(document.createElement('canvas'), { ...options, measure: true }),
      options,
    );
  }

  get isLost(): boolean {
    return this.world.deviceLost;
  }

  async companion(): Promise<Preview> {
    const options = { ...this.#options, device: this.world.device, particleBudget: 200_000 };
    return new WebGpuPreview(await createStage(document.createElement('canvas'), options), options, this.world);
  }

  async recovered(): Promise<void> {
    while (this.#lender.deviceLost) await new Promise(requestAnimationFrame);
    if (this.world.deviceLost) await this.world.replaceDevice(this.#lender.device);
  }

  async showBackdrop(backdrop: Backdrop | null): Promise<undefined> {
    await this.#backdrop.show(backdrop);
  }

  overview(): Promise<Orbit | undefined> {
    return this.#backdrop.overview();
  }

  async rig(): Promise<Rig | undefined> {
    return (await this.#backdrop.makePuppet())?.rig;
  }

  update(seconds: number): void {
    this.#backdrop.puppet?.follow();
    this.world.update(seconds);
  }

  draw(viewpoint: Viewpoint, { background, overdraw = false, displaySpace = false, bloom }: Look): void {
    const scene = this.#backdrop.info;
    const colorSpace = overdraw || (displaySpace && !scene) ? 'display' : 'linear';
    const layers = this.#backdrop.puppet && puppetLayer;
    this.#stage.draw(viewpoint, { colorSpace, layers, scenery: !overdraw, collides: true });
    this.#stage.present({ background, exposure: scene?.exposure, bloom: bloom ?? scene?.bloom });
  }

  async finished(): Promise<void> {
    // Some browsers reject when the device is lost, which `isLost` tells.
    await this.world.device.queue.onSubmittedWorkDone().catch(() => undefined);
  }

  figures(): Figures {
    return this.world.statistics();
  }

  dispose(): void {
    this.#stage.dispose();
  }
}

// Brazier's own renderer, with compute shaders.
import { type Stage, type StageOptions, type World, createStage } from 'brazier';
import { anywhere } from '../document/file_names.ts';
import type { Backdrop } from '../document/history.ts';
import type { Orbit } from './orbit.ts';
import type { Figures, Look, Preview, Viewpoint } from './preview.ts';
import { WebGpuBackdrop } from './webgpu_backdrop.ts';

/** Stages that agree in these share their pipelines. */
const shared: StageOptions = { ...anywhere, samples: 4, log: () => undefined };

export class WebGpuPreview implements Preview {
  readonly backend = 'webgpu';
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly #stage: Stage;
  readonly #backdrop: WebGpuBackdrop;
  /** Whose device it uses. That one's stage replaces a lost device by itself. */
  readonly #lender: World;

  private constructor(stage: Stage, lender = stage.world) {
    this.world = stage.world;
    this.canvas = stage.canvas as HTMLCanvasElement;
    this.#stage = stage;
    this.#backdrop = new WebGpuBackdrop(stage.world);
    this.#lender = lender;
  }

  static async create(): Promise<Preview> {
    return new WebGpuPreview(await createStage(document.createElement('canvas'), { ...shared, measure: true }));
  }

  get isLost(): boolean {
    return this.world.deviceLost;
  }

  async companion(): Promise<Preview> {
    const options = { ...shared, device: this.world.device, particleBudget: 200_000 };
    return new WebGpuPreview(await createStage(document.createElement('canvas'), options), this.world);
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

  update(seconds: number): void {
    this.world.update(seconds);
  }

  draw(viewpoint: Viewpoint, { background, overdraw = false, displaySpace = false, bloom }: Look): void {
    const scene = this.#backdrop.info;
    const colorSpace = overdraw || (displaySpace && !scene) ? 'display' : 'linear';
    this.#stage.draw(viewpoint, { colorSpace, scenery: !overdraw, collides: true });
    this.#stage.present({ background, exposure: scene?.exposure, bloom: bloom ?? scene?.bloom });
  }

  async finished(): Promise<void> {
    // Some browsers reject when the device is lost, which `isLost` tells.
    await this.world.device.queue.onSubmittedWorkDone().catch(() => undefined);
  }

  figures(): Figures {
    return this.world.statistics();
  }
}

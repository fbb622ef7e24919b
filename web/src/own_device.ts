import { messageOf } from './core/errors.js';
import { requestDevice } from './gpu/gpu.js';
import type { World } from './world.js';

/** A browser has no adapter to give while its GPU process restarts. */
const millisecondsBetweenTries = 1000;

/** @internal The device of a stage that was lent none. */
export class OwnDevice {
  readonly #portable: boolean;
  readonly #timestamps: boolean;
  #device: GPUDevice | undefined;

  constructor(portable: boolean, timestamps: boolean) {
    this.#portable = portable;
    this.#timestamps = timestamps;
  }

  async request(): Promise<GPUDevice> {
    this.destroy();
    return (this.#device = await requestDevice(this.#portable, this.#timestamps));
  }

  /** Gives the world another each time that it is lost, until the world is disposed of or given one by the page. */
  async keepAlive(world: World): Promise<void> {
    let given = this.#device;
    const isWanted = () => !world.disposed && world.device === given;
    for (await given?.lost; isWanted(); await given?.lost) {
      try {
        const device = await this.request();
        if (isWanted()) await world.replaceDevice((given = device));
      } catch (error) {
        if (isWanted()) world.link.log(`the device was lost, and there is no other yet: ${messageOf(error)}`);
        this.destroy();
        await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenTries));
      }
    }
    this.destroy();
  }

  destroy(): void {
    this.#device?.destroy();
  }
}

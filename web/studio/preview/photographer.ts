// Small pictures, drawn out of sight: to find where an effect is, and for the gallery.
import type { Effect, LoadOptions, Source } from 'brazier';
import { backgrounds } from '../document/settings.ts';
import { type Orbit, type Point, distanceFor, fov, orbitAround, panned, restingOrbit, viewpointOf } from './orbit.ts';
import type { Preview } from './preview.ts';

const [width, height] = [256, 160];
const poses = 8;

/** The pixels that hold all but the faintest edge of the light along one axis. */
function brightRange(sums: Float64Array): [number, number] {
  const total = sums.reduce((sum, light) => sum + light);
  let passed = 0;
  const shares = sums.map((light) => (passed += light) / total);
  return [shares.findIndex((share) => share > 0.004), shares.findIndex((share) => share > 0.996) + 1];
}

/** Closer together early on, when most happens. */
function posedTimes({ info }: Effect): number[] {
  return Array.from({ length: poses }, (_, pose) => Math.min(info.duration ?? 4, 10) * ((pose + 1) / (poses + 1)) ** 2);
}

export class Photographer {
  readonly #preview: Preview;
  readonly #reader: OffscreenCanvasRenderingContext2D;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(preview: Preview) {
    this.#preview = preview;
    Object.assign(preview.canvas, { width, height });
    this.#reader = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
  }

  /** Runs one job at a time. `viewOf`, `brightestTime` and `scenePicture` are for use within one. */
  inTurn<T>(job: (preview: Preview) => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#despiteLoss(() => job(this.#preview)));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    await this.#queue;
    this.#preview.dispose();
  }

  frame(source: Source, options: LoadOptions, near: Point): Promise<Orbit> {
    return this.inTurn(async ({ world }) => {
      const effect = await world.load(source, options);
      return this.viewOf(effect, near).finally(() => effect.dispose());
    });
  }

  /**
   * An effect's derived bounds hold every extreme at once, so this looks at where its light really falls. If none
   * falls round the origin, the search goes on from those bounds, or with none, from `near`.
   */
  async viewOf(effect: Effect, near = restingOrbit.target): Promise<Orbit> {
    const plays = posedTimes(effect).map((time, seed) => effect.play({ time, seed }));
    let orbit = { ...restingOrbit, distance: distanceFor(6) };
    const bounds = effect.info.emitters.find((emitter) => emitter.bounds)?.bounds;
    const elsewhere = bounds ? orbitAround(bounds) : { ...orbit, target: near };
    let seen = false;
    for (let look = 0; look < 7; look++) {
      const found = await this.#look(orbit);
      if (!found && seen) break;
      seen = found !== undefined;
      orbit = found?.orbit ?? (look === 0 ? elsewhere : { ...orbit, distance: 5 * orbit.distance });
      if (found?.fits) break;
    }
    for (const play of plays) play.stop();
    return seen ? orbit : restingOrbit;
  }

  async brightestTime(effect: Effect, orbit: Orbit): Promise<number> {
    let brightest = { time: 0, light: 0 };
    for (const time of posedTimes(effect)) {
      const play = effect.play({ seed: 1, time });
      this.#preview.update(0);
      this.#preview.draw(viewpointOf(orbit), { background: backgrounds.Night });
      play.stop();
      const light = (await this.#pixels()).reduce((sum, level) => sum + level, 0);
      if (light > brightest.light) brightest = { time, light };
    }
    return brightest.time;
  }

  /** Undefined if this back end shows no scenes. */
  async scenePicture(name: string): Promise<ImageBitmap | undefined> {
    const preview = this.#preview;
    try {
      if ((await preview.showBackdrop({ builtin: name })) !== undefined) return undefined;
      const orbit = (await preview.overview()) ?? restingOrbit;
      preview.update(0.8);
      preview.draw(viewpointOf(orbit), { background: backgrounds.Night });
      return await this.#picture();
    } finally {
      await preview.showBackdrop(null);
    }
  }

  /** A job whose GPU is lost part-way is done again on the next. */
  async #despiteLoss<T>(job: () => Promise<T>): Promise<T> {
    for (;;) {
      await this.#preview.recovered();
      const result = job();
      await result.catch(() => undefined);
      if (!this.#preview.isLost) return result;
    }
  }

  /** Reading it before the GPU is done would freeze the page until it is. */
  async #picture(): Promise<ImageBitmap> {
    const [picture] = await Promise.all([createImageBitmap(this.#preview.canvas), this.#preview.finished()]);
    return picture;
  }

  async #pixels(): Promise<Uint8ClampedArray> {
    const picture = await this.#picture();
    this.#reader.drawImage(picture, 0, 0);
    picture.close();
    return this.#reader.getImageData(0, 0, width, height).data;
  }

  /** A better view than this one, or undefined if it shows nothing. */
  async #look(orbit: Orbit): Promise<{ orbit: Orbit; fits: boolean } | undefined> {
    const metres = 2 * orbit.distance * Math.tan((fov * Math.PI) / 360);
    this.#preview.update(0);
    // Grey shows dark smoke as well as light.
    const look = { background: '#404040', bloom: 0 };
    this.#preview.draw({ ...viewpointOf(orbit), orthoHeight: metres, nearPlane: -100 * metres }, look);
    const data = await this.#pixels();
    const [columns, rows] = [new Float64Array(width), new Float64Array(height)];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const light = Math.max(...Array.from(data.subarray(4 * pixel, 4 * pixel + 3), (level) => Math.abs(level - 0x40)));
      if (light < 10) continue;
      (columns[pixel % width] as number) += light;
      (rows[Math.floor(pixel / width)] as number) += light;
    }
    if (!rows.some((light) => light > 0)) return undefined;
    const [[left, right], [top, bottom]] = [brightRange(columns), brightRange(rows)];
    const share = Math.max((bottom - top) / height, (right - left) / (1.25 * height));
    const isCut = left < 3 || top < 3 || right > width - 3 || bottom > height - 3;
    const size = metres / height;
    const centred = panned(orbit, (size * (width - left - right)) / 2, (size * (height - top - bottom)) / 2);
    return {
      orbit: { ...centred, distance: orbit.distance * (isCut ? 2.5 : 1.75 * share) },
      fits: !isCut && share > 0.15,
    };
  }
}

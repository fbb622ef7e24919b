import type { Effect, Play } from 'brazier';
import { backgrounds } from '../document/settings.ts';
import { type Orbit, clamp, viewpointOf, zoomed } from './orbit.ts';
import type { Preview } from './preview.ts';

const longestStep = 0.1;

/** One effect of the gallery. Many share a world, so each is paused and hidden except while it is drawn. */
export class Act {
  readonly #effect: Effect;
  readonly #play: Play;
  readonly #orbit: Orbit;
  readonly #displaySpace: boolean;
  /** Seconds between its starts. A flash must not strobe, nor a fading mark keep its card empty. */
  readonly #period: number;
  #time: number;
  #drawnAt: number | undefined;

  /** It owns the effect from now on. */
  constructor(effect: Effect, orbit: Orbit, time: number) {
    const { duration, displaySpace } = effect.info;
    this.#effect = effect;
    this.#orbit = zoomed(orbit, 0.75);
    this.#displaySpace = displaySpace;
    this.#period = duration === undefined ? Infinity : clamp(duration, 1, 5);
    this.#time = time;
    this.#play = effect.play({ seed: 1, keep: true, time, hidden: true });
    this.#play.pause();
  }

  /** `now` is in milliseconds. */
  draw(preview: Preview, now: number): void {
    const seconds = Math.min((now - (this.#drawnAt ?? now)) / 1000, longestStep);
    this.#drawnAt = now;
    if (this.#time >= this.#period) this.#play.seek((this.#time = 0));
    this.#time += seconds;
    this.#wake(true);
    try {
      preview.update(seconds);
      preview.draw(viewpointOf(this.#orbit), { background: backgrounds.Night, displaySpace: this.#displaySpace });
    } finally {
      this.#wake(false);
    }
  }

  dispose(): void {
    this.#effect.dispose();
  }

  #wake(isAwake: boolean): void {
    this.#play.pause(!isAwake);
    this.#play.hide(!isAwake);
  }
}

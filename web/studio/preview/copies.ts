import type { Effect, Play } from 'brazier';
import type { Point } from './orbit.ts';

const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** The plays of one effect: the first wherever the user put it, and the others round it like a sunflower's seeds. */
export class Copies {
  #plays: Play[] = [];
  /** Metres between neighbours. */
  spacing = 1;

  /** Those that are there already go on. */
  fill(effect: Effect, count: number, { time, seed, place }: { time: number; seed: number; place: Point }): void {
    for (const play of this.#plays.splice(count)) play.stop();
    for (let copy = this.#plays.length; copy < count; copy++) {
      const radius = 0.6 * this.spacing * Math.sqrt(copy + 1);
      const position =
        copy === 0 ? place : [radius * Math.cos(copy * goldenAngle), 0, radius * Math.sin(copy * goldenAngle)];
      this.#plays.push(effect.play({ position, time, keep: true, seed: (seed + copy * 0x9e3779b9) % 2 ** 32 }));
    }
  }

  clear(): void {
    for (const play of this.#plays.splice(0)) play.stop();
  }

  seek(time: number): void {
    for (const play of this.#plays) play.seek(time);
  }

  /** While time stands still, it takes its particles along. */
  moveFirst(place: Point, isPlaying: boolean, time: number): void {
    const [play] = this.#plays;
    if (isPlaying) play?.move(place);
    else if (play?.teleport(place)) play.seek(time);
  }
}

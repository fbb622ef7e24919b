import type { Effect, Mesh, Play } from 'brazier';
import type { Pose } from './poses.ts';

export interface Placement extends Pose {
  surface?: Mesh;
  /** Those that bend the surface. */
  joints?: number[];
}

const goldenAngle = Math.PI * (3 - Math.sqrt(5));

/** The plays of one effect: the first wherever the user put it, and the others round it like a sunflower's seeds. */
export class Copies {
  #plays: Play[] = [];
  /** That the first began with. */
  #surface: Mesh | undefined;
  /** Metres between neighbours. */
  spacing = 1;

  /** Those that are there already go on. */
  fill(effect: Effect, count: number, { time, seed, first }: { time: number; seed: number; first: Placement }): void {
    const { joints, ...placed } = first;
    for (const play of this.#plays.splice(count)) play.stop();
    for (let copy = this.#plays.length; copy < count; copy++) {
      const radius = 0.6 * this.spacing * Math.sqrt(copy + 1);
      const position = [radius * Math.cos(copy * goldenAngle), 0, radius * Math.sin(copy * goldenAngle)];
      const options = { time, keep: true, seed: (seed + copy * 0x9e3779b9) % 2 ** 32 };
      this.#plays.push(effect.play({ ...options, ...(copy === 0 ? placed : { position }) }));
      if (copy > 0) continue;
      this.#surface = first.surface;
      if (joints) this.moveFirst(first, false, time);
    }
  }

  clear(): void {
    for (const play of this.#plays.splice(0)) play.stop();
  }

  seek(time: number): void {
    for (const play of this.#plays) play.seek(time);
  }

  /** While time stands still, it takes its particles along. */
  moveFirst({ position, rotation, surface, joints }: Placement, isPlaying: boolean, time: number): void {
    const [play] = this.#plays;
    if (joints && surface === this.#surface) play?.setJoints(joints);
    if (isPlaying) play?.move(position, rotation);
    else if (play?.teleport(position, rotation)) play.seek(time);
  }
}

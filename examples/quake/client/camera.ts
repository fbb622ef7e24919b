import type { Camera, Vec3 } from 'brazier';
import type { Sight } from './game.js';

const distance = 7.5;
const eyeHeight = 1.9;
/** Radians. The camera looks down by this much when the aim is level. */
const tilt = 0.38;
const quakeSeconds = 0.6;

/** Behind the player, or behind another when it is out. */
export class ChaseCamera {
  #focus: Vec3 = { x: 0, y: 0, z: 0 };
  #watched = -1;
  #quakeAt = -Infinity;
  readonly #calm = matchMedia('(prefers-reduced-motion: reduce)');

  shakeAt(time: number): void {
    this.#quakeAt = time;
  }

  viewpoint(sight: Sight | undefined, { yaw, pitch }: { yaw: number; pitch: number }, time: number) {
    const find = (wanted: number) => sight?.figures.find(({ seat }) => seat === wanted);
    const watched = find(sight?.seat ?? -1) ?? find(this.#watched) ?? sight?.figures[0];
    this.#watched = watched?.seat ?? -1;
    this.#focus = watched?.position ?? this.#focus;

    const left = 1 - (time - this.#quakeAt) / quakeSeconds;
    const shake = left > 0 && left < 1 && !this.#calm.matches ? 0.1 * left * Math.sin(55 * time) : 0;
    const down = Math.max(tilt - pitch, -0.15);
    const { x, y, z } = this.#focus;
    const back = distance * Math.cos(down);
    // The camera stays above the floor, and watches a fall from there.
    const height = Math.max(y, 0) + eyeHeight + distance * Math.sin(down) + shake;
    return {
      position: { x: x + back * Math.sin(yaw), y: height, z: z + back * Math.cos(yaw) },
      target: { x, y: y + eyeHeight + shake, z },
      fov: 58,
    };
  }
}

/** Where a point is, in shares of the view from its top left corner, and how far off. */
export function project({ view, projection }: Camera, { x, y, z }: Vec3): { left: number; top: number; depth: number } {
  const apply = (matrix: number[], point: number[]) =>
    point.map((_, row) => point.reduce((sum, value, column) => sum + value * (matrix[4 * column + row] ?? 0), 0));
  const [right = 0, up = 0, , depth = 0] = apply(projection, apply(view, [x, y, z, 1]));
  return { left: 0.5 + right / depth / 2, top: 0.5 - up / depth / 2, depth };
}

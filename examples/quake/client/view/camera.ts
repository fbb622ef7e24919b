import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Look, Place, Sight } from '../match/sight.js';
import { skyRadius } from './sky.js';

/** Metres. */
const [distance, eyeHeight] = [7.2, 2];
/** Radians. The camera looks down by this much when the aim is level. */
const tilt = 0.25;
/** Degrees. An upright phone gets a taller view, so that it is not too narrow to fight in. */
const [wideFov, tallFov] = [56, 80];
const quakeSeconds = 0.6;
const point = new Vector3();

/** Behind the player, or behind another when it is out. */
export class ChaseCamera extends PerspectiveCamera {
  /** The feet of the knight that it follows. */
  readonly subject = new Vector3();
  #watched = -1;
  #quakeAt = -Infinity;
  readonly #calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor() {
    super(wideFov, 1, 0.5, 1.5 * skyRadius);
  }

  shakeAt(time: number): void {
    this.#quakeAt = time;
  }

  follow(sight: Sight | undefined, { yaw, pitch }: Look, time: number): void {
    const find = (wanted?: number) => sight?.figures.find(({ seat }) => seat === wanted);
    const watched = find(sight?.seat) ?? find(this.#watched) ?? sight?.figures[0];
    this.#watched = watched?.seat ?? -1;
    if (watched) this.subject.copy(watched.position);

    const left = 1 - (time - this.#quakeAt) / quakeSeconds;
    const shake = left > 0 && left < 1 && !this.#calm.matches ? 0.1 * left * Math.sin(55 * time) : 0;
    const down = Math.max(tilt - pitch, -0.15);
    const { x, y, z } = this.subject;
    const back = distance * Math.cos(down);
    // The camera stays above the floor, and watches a fall from there.
    const height = Math.max(y, 0) + eyeHeight + distance * Math.sin(down) + shake;
    this.position.set(x + back * Math.sin(yaw), height, z + back * Math.cos(yaw));
    this.#aim(x, y + eyeHeight + shake, z);
  }

  /** A low view of the origin, which keeps it clear of the door: to the right on a wide screen, and above on a tall one. */
  pose(): void {
    const isTall = innerHeight > innerWidth;
    this.subject.set(0, 0, 0);
    this.position.set(isTall ? 0 : -0.6, 1.3, isTall ? 6.2 : 5.4);
    this.#aim(isTall ? 0 : -1.7, isTall ? -0.9 : 1.45, 0);
  }

  /** Where a point is, in shares of the view from its top left corner, and how far off. Undefined if out of view. */
  locate(place: Place): { left: number; top: number; distance: number } | undefined {
    const { x, y, z } = point.copy(place).project(this);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
    return { left: (1 + x) / 2, top: (1 - y) / 2, distance: this.position.distanceTo(place) };
  }

  #aim(x: number, y: number, z: number): void {
    this.aspect = Math.max(innerWidth, 1) / Math.max(innerHeight, 1);
    this.fov = MathUtils.lerp(tallFov, wideFov, MathUtils.smoothstep(this.aspect, 0.45, 1.3));
    this.updateProjectionMatrix();
    this.lookAt(x, y, z);
    this.updateMatrixWorld();
  }
}

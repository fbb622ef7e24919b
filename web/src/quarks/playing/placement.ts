import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Scaling } from '../describing/reading.js';

/** A smaller change of scale is only rounding. */
const tolerance = 1e-4;
const smallest = 1e-6;

/**
 * Where a system's plays are, from its emitter's matrix. A play's scale takes in its speeds and forces, which is right for
 * local particles. Those in the world keep their speeds, so their scale goes into the description instead.
 */
export class Placement implements Scaling {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  /** The play's. */
  readonly scale = new Vector3(1, 1, 1);
  isCarried = true;
  size = 1;
  readonly proportions: Scaling['proportions'] = [1, 1, 1];
  /** It has no size, or is not a number. */
  isVoid = false;
  /** The latest `take` changed the size or the proportions. */
  hasResized = false;
  readonly #seen = new Matrix4().multiplyScalar(NaN);
  #isSized = false;

  /** `isSized` is whether the description needs the size of a play that carries it. */
  setKind(isCarried: boolean, isSized: boolean): void {
    if (isCarried === this.isCarried && isSized === this.#isSized) return;
    this.isCarried = isCarried;
    this.#isSized = isSized;
    this.#seen.multiplyScalar(NaN);
  }

  /** Returns whether it has moved. */
  take(matrix: Matrix4): boolean {
    const now = matrix.elements;
    const seen = this.#seen.elements;
    let hasTurned = this.isVoid;
    this.hasResized = false;
    for (let at = 0; at < 11 && !hasTurned; at++) hasTurned = now[at] !== seen[at];
    const { position } = this;
    if (!hasTurned && position.x === now[12] && position.y === now[13] && position.z === now[14]) return false;
    this.isVoid = !(Math.abs(now[12]) + Math.abs(now[13]) + Math.abs(now[14]) < 1e12);
    this.isVoid ||= hasTurned && !Number.isFinite(1 / matrix.determinant());
    if (this.isVoid) return false;
    position.set(now[12], now[13], now[14]);
    if (!hasTurned) return true;
    this.#seen.copy(matrix).decompose(position, this.rotation, this.scale);
    this.#divideScale();
    return true;
  }

  #divideScale(): void {
    const { scale, isCarried } = this;
    const x = Math.abs(scale.x);
    const y = Math.abs(scale.y);
    const median = Math.max(Math.min(x, y), Math.min(Math.max(x, y), Math.abs(scale.z)), smallest);
    this.size = this.#settled(this.size, isCarried && !this.#isSized ? 1 : median);
    for (let axis = 0; axis < 3; axis++) {
      const along = scale.getComponent(axis);
      this.proportions[axis] = this.#settled(this.proportions[axis] as number, isCarried ? 1 : along / median);
      scale.setComponent(axis, !isCarried ? 1 : Math.abs(along) < smallest ? smallest : along);
    }
  }

  #settled(old: number, value: number): number {
    if (Math.abs(value - old) <= tolerance * Math.abs(old)) return old;
    this.hasResized = true;
    return Number(value.toPrecision(5));
  }
}

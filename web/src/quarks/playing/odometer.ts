import { Vector3 } from 'three';

/** Of a birth. Without it, round steps would end just on one, which the engine's rounding may count and ours not. */
const headStart = 0.0037;

/**
 * How far a system has gone since its last birth by distance. A play that takes over from another begins that far back,
 * or a system that changes often would never go far enough for one.
 */
export class Odometer {
  /** Zero for a system with no births by distance, which is not followed. */
  perMetre = 0;
  readonly #last = new Vector3();
  /** The move of the latest update. */
  readonly #step = new Vector3();
  /** Toward the next birth, before that move: from 0 to 1. */
  #share = 0;

  reset(position: Vector3): void {
    this.#last.copy(position);
    this.#step.setScalar(0);
    this.#share = headStart;
  }

  /** Once in each update. */
  take(position: Vector3): void {
    this.#share = (this.#share + this.#step.length() * this.perMetre) % 1;
    this.#step.subVectors(position, this.#last);
    this.#last.copy(position);
  }

  /** Where a play must begin, to have gone as far once it is moved to the system's place. */
  get start(): Vector3 {
    const back = this.#step.lengthSq() > 0 ? this.#step.clone() : new Vector3(0, 0, 1);
    return this.#last.clone().sub(back.setLength(this.#step.length() + this.#share / this.perMetre));
  }
}

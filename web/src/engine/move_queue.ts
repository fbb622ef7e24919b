import type { Quat, Vec3 } from '../core/values.js';
import { writeVector } from './hot_calls.js';
import type { Link } from './link.js';

/** As `QueuedMove` in wasm/moves.cpp: a play, a position, a rotation and a scale. */
const moveBytes = 48;
const capacity = 1024;

/** Moves that are written into typed memory, and made with one call for each thousand. */
export class MoveQueue<Owner> {
  readonly #link: Link;
  readonly #owners: (Owner | undefined)[] = [];
  /** The game's code may run between two moves, and use another world. So they wait here, and not in the engine. */
  readonly #bytes = new Uint8Array(capacity * moveBytes);
  readonly #view = new DataView(this.#bytes.buffer);
  readonly #onFailure: (owner: Owner) => void;
  #count = 0;

  /** `onFailure` hears of a move that was refused, or whose play has ended. It must not call Brazier. */
  constructor(link: Link, onFailure: (owner: Owner) => void) {
    this.#link = link;
    this.#onFailure = onFailure;
  }

  add(owner: Owner, play: bigint, position: Vec3, rotation: Quat, scale: Vec3): void {
    const view = this.#view;
    const at = this.#count * moveBytes;
    view.setBigUint64(at, play, true);
    writeVector(view, at + 8, position);
    writeVector(view, at + 20, rotation);
    view.setFloat32(at + 32, rotation.w, true);
    writeVector(view, at + 36, scale);
    this.#owners[this.#count] = owner;
    if (++this.#count === capacity) this.send();
  }

  send(): void {
    const [link, owners, count] = [this.#link, this.#owners, this.#count];
    if (count === 0) return;
    this.#count = 0;
    link.enter(() => {
      const { exports, memory } = link.engine;
      const first = memory.scratch(this.#bytes.length);
      memory.bytes.set(this.#bytes.subarray(0, count * moveBytes), first);
      for (let next = 0; next < count; next++) {
        next += exports.brazier_move_all(link.world.pointer, first + next * moveBytes, count - next);
        if (next < count) this.#onFailure(owners[next] as Owner);
      }
    });
    owners.fill(undefined, 0, count);
  }
}

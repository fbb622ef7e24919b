import type { Object3D } from 'three';

const moves = ['added', 'removed'] as const;

/**
 * Keeps guests for objects that have left the scene, at no cost in each frame. Nothing tells an object that waits in a pool
 * from one that has been thrown away, so it does not hold on to them.
 */
export class WaitingRoom<Guest extends object> {
  /** Each function belongs to its object, whose listeners alone keep it alive. */
  readonly #wakers = new Map<Guest, WeakRef<() => void>>();
  readonly #registry: FinalizationRegistry<Guest>;
  readonly #onMove: (guest: Guest, object: Object3D) => void;

  /** A guest leaves by `onMove` when its object, or one above that, gets another parent, and by `onGone` if it is collected. */
  constructor(onMove: (guest: Guest, object: Object3D) => void, onGone: (guest: Guest) => void) {
    this.#onMove = onMove;
    this.#registry = new FinalizationRegistry((guest) => {
      this.#wakers.delete(guest);
      onGone(guest);
    });
  }

  add(guest: Guest, object: Object3D): void {
    const line: Object3D[] = [];
    for (let each: Object3D | null = object; each; each = each.parent) line.push(each);
    const wake = () => {
      for (const each of line) for (const move of moves) each.removeEventListener(move, wake);
      this.#registry.unregister(guest);
      this.#wakers.delete(guest);
      this.#onMove(guest, object);
    };
    for (const each of line) for (const move of moves) each.addEventListener(move, wake);
    this.#wakers.set(guest, new WeakRef(wake));
    this.#registry.register(object, guest, guest);
  }

  wakeAll(): void {
    for (const waker of this.#wakers.values()) waker.deref()?.();
  }
}

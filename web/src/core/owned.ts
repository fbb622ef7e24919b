import type { Link } from '../engine/link.js';
import { BrazierError } from './errors.js';

/** Holds memory that the garbage collector cannot free. It is disposed of at the latest with what it belongs to. */
export abstract class Owned {
  /** @internal */
  readonly link: Link;
  /** @internal */
  readonly children = new Set<Owned>();
  readonly #parent: Owned | undefined;
  #pointer: number;

  /** @internal */
  constructor(link: Link, pointer: number, parent?: Owned) {
    this.link = link;
    this.#pointer = pointer;
    this.#parent = parent;
    parent?.children.add(this);
  }

  get disposed(): boolean {
    return this.#pointer === 0;
  }

  /** @internal */
  get pointer(): number {
    if (!this.disposed) return this.#pointer;
    let what = 'the Brazier world';
    if (this.#parent) what = this.link.world.disposed ? 'its world' : 'this';
    throw new BrazierError('staleHandle', `${what} has been disposed of`);
  }

  /** A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    for (const child of this.children) child.dispose();
    const pointer = this.#pointer;
    this.#pointer = 0;
    this.#parent?.children.delete(this);
    this.destroy(pointer);
  }

  /** @internal */
  protected abstract destroy(pointer: number): void;
}

import type { Link } from '../engine/link.js';
import { BrazierError } from './errors.js';

/** One placed copy of a mesh. It is a plain value, so that a million cost no objects. */
export type Instance = bigint;
export type Tween = bigint;

/** Names something in the world that made it. Two objects may name the same thing: compare their ids. */
export abstract class Handle {
  /** @internal The name of its C type. */
  abstract readonly kind: string;
  /** @internal */
  readonly link: Link;
  readonly id: bigint;

  /** @internal */
  constructor(link: Link, id: bigint) {
    this.link = link;
    this.id = id;
  }

  /** @internal Disposing of what is gone already, alone or with its world, does nothing. */
  protected release(remove: (world: number) => void): void {
    try {
      remove(this.link.world.pointer);
    } catch (error) {
      if (!(error instanceof BrazierError && error.code === 'staleHandle')) throw error;
    }
  }
}

import { Owned } from './core/owned.js';
import { type WithScale, splitScale } from './core/scale.js';
import type { Vec3Like } from './core/values.js';
import type { Effect, Play } from './effect.js';
import type * as raw from './generated/types.js';
import type { Outcome, RegistryEntry, Stop } from './generated/types.js';

/** What to show for one of the game's objects. */
export type Placement = WithScale<raw.Placement>;

export interface RegistryEvent extends Omit<raw.RegistryEvent, 'placement'> {
  /** A move reads only the position; a despawn, nothing. */
  placement?: Placement;
}

/**
 * Plays by the game's own ids, so that it need keep no handles. An id decides its play's seed, and is forgotten when
 * that play ends. Disposing of it stops its plays.
 */
export class Registry extends Owned {
  /** Gives a loaded effect a name that a placement can use as its `preset`. */
  definePreset(name: string, effect: Effect): void {
    this.link.call('registry_define_preset', this.pointer, name, effect);
  }

  /** The empty resource stands for every one that is not mapped. */
  mapResource(resource: string, preset: string): void {
    this.link.call('registry_map_resource', this.pointer, resource, preset);
  }

  /** An id in use is replaced. If the placement is refused, what was there stays. */
  add(id: string, placement: Placement): Outcome {
    return this.link.call('registry_add', this.pointer, id, splitScale(placement));
  }

  /** Moves the play that has this id. The result says if there is none. */
  move(id: string, position: Vec3Like): Outcome {
    return this.link.call('registry_move', this.pointer, id, position);
  }

  /** Stops the play that has this id, and forgets the id. The result says if there is none. */
  remove(id: string, how: Stop = 'now'): Outcome {
    return this.link.call('registry_remove', this.pointer, id, how);
  }

  /** Routes an event to `add`, `move` or `remove`. */
  handle(event: RegistryEvent): Outcome {
    const placement = (event as RegistryEvent | null | undefined)?.placement;
    const split = placement ? { ...event, placement: splitScale(placement) } : (event as raw.RegistryEvent);
    return this.link.call('registry_handle', this.pointer, split);
  }

  /** Stops all its plays at once, and forgets their ids. */
  clear(): void {
    this.link.call('registry_clear', this.pointer);
  }

  /** The play that has this id, if there is one. */
  find(id: string): Play | undefined {
    return this.link.call('registry_find', this.pointer, id);
  }

  /** Sorted by id. */
  inspect(): RegistryEntry[] {
    return this.link.call('registry_inspect', this.pointer);
  }

  /** @internal */
  protected destroy(pointer: number): void {
    this.link.call('registry_destroy', pointer);
  }
}

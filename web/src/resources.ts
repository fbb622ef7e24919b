// What instances are made of and lit by.
import { Handle } from './core/handle.js';
import type { Vec3Like } from './core/values.js';
import type { LightData, MaterialData } from './generated/types.js';

export class Mesh extends Handle {
  /** @internal */
  readonly kind = 'Mesh';

  /** Plays and instances that use it keep it. */
  dispose(): void {
    this.release((world) => this.link.call('world_remove_mesh', world, this));
  }
}

export class Material extends Handle {
  /** @internal */
  readonly kind = 'Material';

  /** Replaces all of it: what is not given goes back to its default. */
  set(data: MaterialData): void {
    this.link.call('scenery_set_material', this.link.world.pointer, this, data);
  }

  /** Instances that use it keep it. */
  dispose(): void {
    this.release((world) => this.link.call('scenery_remove_material', world, this));
  }
}

export class Light extends Handle {
  /** @internal */
  readonly kind = 'Light';

  /** Replaces all of it: what is not given goes back to its default. */
  set(data: LightData): void {
    this.link.call('scenery_set_light', this.link.world.pointer, this, data);
  }

  /** Moves it, and leaves its other settings as they are. */
  move(position: Vec3Like): void {
    this.link.call('scenery_move_light', this.link.world.pointer, this, position);
  }

  /** Removes the light. */
  dispose(): void {
    this.release((world) => this.link.call('scenery_remove_light', world, this));
  }
}

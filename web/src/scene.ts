import { Owned } from './core/owned.js';
import type { LoadOptions } from './files/source.js';
import type * as raw from './generated/types.js';
import { TileFloor } from './tile_floor.js';

export type SceneOptions = Omit<raw.SceneOptions, 'modelLoader'> & LoadOptions;

/** Everything that a scene file puts in a world, until it is disposed of. The world's updates carry out its actions. */
export class Scene extends Owned {
  /** Its name, cameras, counts and warnings. */
  get info(): raw.SceneInfo {
    return this.link.call('scene_info', this.pointer);
  }

  /** Puts everything back as it began. What `instances` and `floor` gave goes stale. */
  restart(): void {
    for (const floor of this.children) floor.dispose();
    this.link.call('scene_restart', this.pointer);
  }

  /** Those of the objects with this name, in the file's order. */
  instances(name: string): BigUint64Array {
    return this.link.call('scene_instances', this.pointer, name);
  }

  /** The first with this name. */
  floor(name: string): TileFloor | undefined {
    const pointer = this.link.call('scene_floor', this.pointer, name);
    if (pointer === undefined) return undefined;
    const known = [...this.children].find((floor) => floor.pointer === pointer) as TileFloor | undefined;
    return known ?? Object.assign(new TileFloor(this.link, pointer, this), { borrowed: true });
  }

  /** @internal */
  update(): void {
    this.link.call('scene_update', this.pointer);
  }

  /** @internal */
  protected destroy(pointer: number): void {
    this.link.call('scene_destroy', pointer);
  }
}

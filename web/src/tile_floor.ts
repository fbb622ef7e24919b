import { Owned } from './core/owned.js';
import type { Vec3, Vec3Like } from './core/values.js';
import type { Quake, TileState } from './generated/types.js';

/**
 * A floor that falls away. Tiles are numbered along X and then Z. It needs no update: a tile's fall is a tween.
 * A delay below zero says that it began that long ago.
 */
export class TileFloor extends Owned {
  /** @internal A scene's floor is the scene's to destroy. */
  borrowed = false;

  /** Of its tiles, in any state. */
  get count(): number {
    return this.link.call('tile_floor_count', this.pointer);
  }

  /** Makes them pulse. Those that are doomed or dropping by then are passed over. */
  doom(tiles: ArrayLike<number>, delay = 0): void {
    this.link.call('tile_floor_doom', this.pointer, tiles, delay);
  }

  /** Those that are dropping by then are passed over. */
  drop(tiles: ArrayLike<number>, delay = 0): void {
    this.link.call('tile_floor_drop', this.pointer, tiles, delay);
  }

  /** Dooms and then drops the outermost ring that is left, and some tiles within. Returns them, in order. */
  quake(quake?: Quake): Uint32Array {
    return this.link.call('tile_floor_quake', this.pointer, quake);
  }

  /** Makes them solid at once. */
  restore(tiles: ArrayLike<number>): void {
    this.link.call('tile_floor_restore', this.pointer, tiles);
  }

  /** Makes every tile solid at once. */
  restoreAll(): void {
    this.link.call('tile_floor_restore_all', this.pointer);
  }

  /** Says whether a tile is solid, doomed, dropping or gone. */
  state(tile: number): TileState {
    return this.link.call('tile_floor_state', this.pointer, tile);
  }

  /** The tile whose square holds the point's X and Z, in any state. */
  tileAt(point: Vec3Like): number | undefined {
    return this.link.call('tile_floor_tile_at', this.pointer, point);
  }

  /** The middle of its top, when solid. */
  position(tile: number): Vec3 {
    return this.link.call('tile_floor_position', this.pointer, tile);
  }

  /** @internal */
  protected destroy(pointer: number): void {
    if (!this.borrowed) this.link.call('tile_floor_destroy', pointer);
  }
}

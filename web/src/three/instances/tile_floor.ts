// The twin of src/extras/tile_floor.cpp, for a game's own material. One seed takes the same tiles in both.
import { BoxGeometry, type BufferGeometry, Color, type Material, Matrix4, Quaternion, Vector3 } from 'three';
import { BrazierError, refuse } from '../../core/errors.js';
import type { Effect, Play, Quake, TileState, Vec3Like } from '../../index.js';
import { toVector } from '../scene/pose.js';
import { checkOptions, checkedNumber } from './data/checks.js';
import { ticksPerSecond } from './data/clock.js';
import { InstancedMesh } from './instanced_mesh.js';
import type { Home } from './instances.js';

export interface TileFloorOptions {
  /** The material of each tile. */
  material: Material | Material[];
  /** A unit cube round the origin, to be scaled to each tile. A plain box by default. */
  geometry?: BufferGeometry;
  /** How many tiles lie along X: 100 by default. */
  columns?: number;
  /** How many tiles lie along Z: 100 by default. */
  rows?: number;
  /** Metres from one tile's middle to the next: 3.5 by default. */
  size?: number;
  /** Metres between tiles, up to half of `size`: 0.06 by default. */
  gap?: number;
  /** A tile's height: 1 metre by default. */
  thickness?: number;
  /** Each tile is darker by a random share, up to this: 0 to 1, and 0.12 by default. */
  variation?: number;
  /** What a doomed tile's colour is multiplied by, as it pulses. */
  warningTint?: Color;
  /** How long a drop lasts: 0.9 by default. */
  dropSeconds?: number;
  /** How far a tile drops: 6 metres by default. */
  sink?: number;
  /** Played where tiles drop. It must not loop. */
  dust?: Effect;
  /** The scale of `dust`: 2.5 by default. */
  dustScale?: number;
}

interface Dust {
  play?: Play;
  time: number;
  tiles: number[];
}

const [waysToTip, tipRadians, pulseSeconds, mostDustPlaces] = [7, 1.1, 0.2, 2 ** 16];

/** All floors share it, and it is too small to be worth freeing. */
let box: BufferGeometry | undefined;

function scramble(key: number): number {
  const once = Math.imul(key ^ (key >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

const derive = (key: number, counter: number) => scramble(key + Math.imul(counter + 1, 0x9e3779b9));

function checked(options: TileFloorOptions) {
  const { columns = 100, rows = 100, size = 3.5, gap = 0.06, thickness = 1, variation = 0.12 } = options;
  const { dropSeconds = 0.9, sink = 6, dust, dustScale = 2.5 } = options;
  const { warningTint = new Color(2, 1.25, 0.2).convertSRGBToLinear() } = options;
  for (const count of [columns, rows])
    if (count !== count >>> 0 || count < 1) refuse('columns and rows', 'whole numbers from 1', count);
  for (const [name, length] of Object.entries({ size, thickness, dustScale })) checkedNumber(length, name, 1e-6, 1e6);
  checkedNumber(gap, 'gap', 0, size / 2);
  checkedNumber(variation, 'variation', 0, 1);
  checkedNumber(dropSeconds, 'dropSeconds', 0, 1e5);
  checkedNumber(sink, 'sink', -1e6, 1e6);
  if (dust && dust.info.duration === undefined) throw new BrazierError('badArgument', "a floor's dust must not loop");
  const all = { columns, rows, size, gap, thickness, variation, dropSeconds, sink, dust, dustScale, warningTint };
  checkOptions(options, ['material', 'geometry', ...Object.keys(all)]);
  return all;
}

/**
 * A floor that falls away. Tiles are its instances, numbered along X and then Z, and its top is at Y = 0. A delay below
 * zero says that it began that long ago.
 */
export class TileFloor extends InstancedMesh {
  readonly #home: Home;
  readonly #options: ReturnType<typeof checked>;
  /** In ticks, for the tiles that have a fate. */
  readonly #doomedAt = new Map<number, number>();
  readonly #dropsAt = new Map<number, number>();
  #dusts: Dust[] = [];

  /** @internal */
  constructor(home: Home, given: TileFloorOptions) {
    const options = checked(given);
    super(home, given.geometry ?? (box ??= new BoxGeometry()), given.material, options.columns * options.rows);
    this.#home = home;
    this.#options = options;
    for (let tile = 0; tile < this.count; tile++) this.#makeSolid(tile);
  }

  /** Makes them pulse. Those that are doomed or dropping by then are passed over. */
  doom(tiles: ArrayLike<number>, delay = 0): void {
    const doomed = this.#seal(tiles, delay, this.#doomedAt);
    const color = this.#options.warningTint;
    this.tween(doomed, { color, relative: true, duration: pulseSeconds, delay, easing: 'quadOut', pulse: true });
  }

  /** Those that are dropping by then are passed over. */
  drop(tiles: ArrayLike<number>, delay = 0): void {
    const dropped = this.#seal(tiles, delay, this.#dropsAt);
    const { sink, dropSeconds: duration } = this.#options;
    for (let way = 0; way < waysToTip; way++) {
      const bearing = (2 * Math.PI * way) / waysToTip;
      const rotation = new Quaternion().setFromAxisAngle(
        new Vector3(Math.cos(bearing), 0, Math.sin(bearing)),
        tipRadians,
      );
      const own = dropped.filter((tile) => scramble(tile) % waysToTip === way);
      this.tween(own, {
        position: [0, -sink, 0],
        rotation,
        scale: 0,
        relative: true,
        duration,
        delay,
        easing: 'quadIn',
      });
    }
    this.#reviseDust();
    this.#dusts.push(this.#raise({ time: this.#timeAfter(delay), tiles: dropped }));
  }

  /** Dooms and then drops the outermost ring that is left, and some tiles within. Returns them, in order. */
  quake({ inner = 200, seed = 0, warningSeconds = 1, delay = 0 }: Quake = {}): Uint32Array {
    const dropDelay = delay + checkedNumber(warningSeconds, 'warningSeconds', 0, 1e5);
    this.#timeAfter(dropDelay);
    const tiles = this.#choose(inner, seed);
    this.doom(tiles, delay);
    this.drop(tiles, dropDelay);
    return tiles;
  }

  /** Makes them solid at once. */
  restore(tiles: ArrayLike<number>): void {
    for (const tile of this.records.checkAll(tiles)) {
      this.#doomedAt.delete(tile);
      this.#dropsAt.delete(tile);
      this.#makeSolid(tile);
    }
    this.#reviseDust();
  }

  /** Makes every tile solid at once. */
  restoreAll(): void {
    this.restore([...this.#doomedAt.keys(), ...this.#dropsAt.keys()]);
  }

  /** Says whether a tile is solid, doomed, dropping or gone. */
  state(tile: number): TileState {
    this.records.check(tile);
    const since = this.#timeAfter(0) - (this.#dropsAt.get(tile) ?? Infinity);
    if (since >= 0) return since >= Math.round(this.#options.dropSeconds * ticksPerSecond) ? 'gone' : 'dropping';
    return this.#timeAfter(0) >= (this.#doomedAt.get(tile) ?? Infinity) ? 'doomed' : 'solid';
  }

  /** The tile whose square holds the X and Z of a point in the floor's own space, in any state. */
  tileAt(point: Vec3Like): number | undefined {
    const [{ x, z }, { columns, rows, size }] = [toVector(point, 'the point'), this.#options];
    const [column, row] = [Math.floor(x / size + columns / 2), Math.floor(z / size + rows / 2)];
    return column >= 0 && row >= 0 && column < columns && row < rows ? row * columns + column : undefined;
  }

  /** The middle of its top, when solid, in the floor's own space. */
  positionOf(tile: number): Vector3 {
    const { columns, rows, size } = this.#options;
    this.records.check(tile);
    return new Vector3(
      (tile % columns) - (columns - 1) / 2,
      0,
      Math.floor(tile / columns) - (rows - 1) / 2,
    ).multiplyScalar(size);
  }

  #timeAfter(delay: number): number {
    return this.#home.clock.now + Math.round(checkedNumber(delay, 'delay', -1e5, 1e5) * ticksPerSecond);
  }

  /** Gives tiles a time in `fates`, and returns those for which it is news. */
  #seal(tiles: ArrayLike<number>, delay: number, fates: Map<number, number>): number[] {
    const time = this.#timeAfter(delay);
    const latest = Math.max(time, this.#timeAfter(0));
    const isSpared = (tile: number) => [fates, this.#dropsAt].every((each) => (each.get(tile) ?? Infinity) > latest);
    return this.records.checkAll(tiles).filter((tile) => isSpared(tile) && fates.set(tile, time));
  }

  #makeSolid(tile: number): void {
    const { size, gap, thickness, variation } = this.#options;
    const shade = 1 - (variation * (derive(tile, 0) >>> 8)) / 2 ** 24;
    const middle = this.positionOf(tile).setY(-thickness / 2);
    this.setMatrixAt(tile, new Matrix4().makeScale(size - gap, thickness, size - gap).setPosition(middle));
    this.setColorAt(tile, new Color(shade, shade, shade).convertSRGBToLinear());
  }

  #choose(inner: number, seed: number): Uint32Array {
    const { columns, rows } = this.#options;
    const tiles = new Set<number>();
    const take = (tile: number) => tile < columns * rows && !this.#dropsAt.has(tile) && tiles.add(tile);
    for (let ring = 0; tiles.size === 0 && 2 * ring < Math.min(columns, rows); ring++) {
      for (let row = ring; row < rows - ring; row++) {
        const step = row === ring || row === rows - 1 - ring ? 1 : Math.max(columns - 1 - 2 * ring, 1);
        for (let column = ring; column + ring < columns; column += step) take(row * columns + column);
      }
    }
    // Odd multipliers and right shifts are bijections, so this visits each tile once, in the seed's order.
    const bits = 32 - Math.clz32(columns * rows - 1);
    const [mask, wanted] = [2 ** bits - 1, inner + tiles.size];
    for (let count = 0; count <= mask && tiles.size < wanted; count++) {
      let tile = count;
      for (let round = 0; round < 3; round++) {
        tile = Math.imul(tile + derive(seed, round), 0x9e3779b9) & mask;
        tile ^= tile >> ((bits >> 1) + 1);
      }
      take(tile);
    }
    return Uint32Array.from(tiles).sort();
  }

  /** Takes the tiles that no longer drop at its time out of each dust that is still to rise. */
  #reviseDust(): void {
    this.#dusts = this.#dusts.flatMap((dust) => {
      const tiles = dust.tiles.filter((tile) => this.#dropsAt.get(tile) === dust.time);
      if (dust.time <= this.#timeAfter(0)) return [];
      if (tiles.length === dust.tiles.length) return [dust];
      dust.play?.stop('now');
      return [this.#raise({ time: dust.time, tiles })];
    });
  }

  #raise({ time, tiles }: Dust): Dust {
    const { dust, dustScale: scale } = this.#options;
    const age = (this.#timeAfter(0) - time) / ticksPerSecond;
    if (!dust || tiles.length === 0 || age >= (dust.info.duration ?? 0)) return { time, tiles };
    const every = Math.ceil(tiles.length / mostDustPlaces);
    const { object } = this.#home;
    for (const each of [this, object]) each.updateWorldMatrix(true, false);
    const toHome = object.matrixWorld.clone().invert().multiply(this.matrixWorld);
    const places = tiles.filter((_, at) => at % every === 0).map((tile) => this.positionOf(tile).applyMatrix4(toHome));
    return { time, tiles, play: dust.play({ scale, seed: tiles[0], time: age, places }) };
  }
}

// All that the network makes Brazier do. Each thing is started once, as of its own instant, and needs no more.
import type { Effect, TileFloor, World } from 'brazier';
import { turnAboutY } from './figures.js';
import type { GameEvent } from './game.js';
import sparks from './sparks.json' with { type: 'json' };

const chestHeight = 1.15;
const longestPause = 0.25;

export class Effects {
  readonly #world: World;
  readonly #floor: TileFloor;
  readonly #teleport: Effect;
  readonly #sparks: Effect;
  /** The page's time at the world's latest update. */
  #time = 0;

  private constructor(world: World, floor: TileFloor, teleport: Effect, hit: Effect) {
    this.#world = world;
    this.#floor = floor;
    this.#teleport = teleport;
    this.#sparks = hit;
  }

  static async load(world: World, floor: TileFloor): Promise<Effects> {
    return new Effects(world, floor, await world.load('teleport'), await world.load(sparks));
  }

  update(time: number): void {
    this.#world.update(time - this.#time);
    this.#time = time;
  }

  /** For a page that gets no frames, in which plays would never end. */
  keepUp(time: number): void {
    if (time - this.#time > longestPause) this.update(time);
  }

  restoreTiles(): void {
    this.#floor.restoreAll();
  }

  /** Times long past give a late joiner holes and no dust. */
  takeTiles(tiles: Uint32Array, warnedAt: number, dropsAt: number): void {
    this.#floor.doom(tiles, warnedAt - this.#time);
    this.#floor.drop(tiles, dropsAt - this.#time);
  }

  show({ kind, id, seed, suppress, at, position, yaw }: GameEvent): void {
    // The id keeps an event that comes twice, as after a reconnection, from playing twice.
    const options = { event: id, seed, suppress, time: this.#time - at, position, rotation: turnAboutY(yaw) };
    if (kind === 'arrival') this.#teleport.play(options);
    if (kind === 'departure') this.#teleport.play({ ...options, parameters: { color: '#ff7a2e', deep: '#a8140a' } });
    if (kind === 'lightHit' || kind === 'heavyHit') {
      const chest = { ...position, y: position.y + chestHeight };
      this.#sparks.play({ ...options, position: chest, scale: kind === 'heavyHit' ? 1.7 : 1 });
    }
  }
}

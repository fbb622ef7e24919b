// The three.js scene, and all that the match does to it.
import type { TileFloor } from 'brazier/three';
import { Scene } from 'three';
import { type Figure, type GameEvent, type Look, type Sight, now } from '../match/sight.js';
import { ChaseCamera } from './camera.js';
import { Effects } from './effects.js';
import { createFloor } from './floor.js';
import { Graphics, type TroubleListener } from './graphics.js';
import { Knights } from './knights.js';
import { createLandscape } from './landscape.js';
import { Sky } from './sky.js';

/** Seconds. */
const longestPause = 0.25;

/** The knights who stand behind the door. */
const greeters = [
  { seat: 0, position: { x: 0, y: 0, z: 0.6 }, yaw: 2.8 },
  { seat: 1, position: { x: -1.7, y: 0, z: -1.2 }, yaw: 3.5 },
  { seat: 6, position: { x: 1.8, y: 0, z: -0.9 }, yaw: 2.5 },
].map((place): Figure => ({
  ...place,
  name: '',
  isBot: place.seat > 0,
  health: 1,
  strike: 'none',
  swing: 0,
  stunned: false,
}));

export class View {
  readonly graphics: Graphics;
  readonly floor: TileFloor;
  readonly knights: Knights;
  readonly camera = new ChaseCamera();
  readonly #scene = new Scene();
  readonly #sky = new Sky();
  readonly #effects: Effects;
  /** The page's time at Brazier's latest update. */
  #time = now();

  static async create(canvas: HTMLCanvasElement, onTrouble: TroubleListener): Promise<View> {
    const graphics = await Graphics.create(canvas, onTrouble);
    const { brazier } = graphics;
    const view = new View(graphics, await createFloor(brazier), await Effects.load(brazier));
    view.#scene.add(await createLandscape(brazier));
    return view;
  }

  private constructor(graphics: Graphics, floor: TileFloor, effects: Effects) {
    this.graphics = graphics;
    this.floor = floor;
    this.#effects = effects;
    this.knights = new Knights(graphics.brazier, (deed, figure, time) => effects.showDeed(deed, figure, time));
    this.#scene.fog = this.#sky.fog;
    this.#scene.add(graphics.brazier, this.#sky, floor, this.knights);
  }

  draw(sight: Sight | undefined, look: Look, time: number, isAtDoor: boolean): void {
    if (isAtDoor) this.camera.pose();
    else this.camera.follow(sight, look, time);
    this.#sky.centreShadowsOn(this.camera.subject);
    const winner = sight?.phase === 'over' ? sight.winner : undefined;
    this.knights.show(isAtDoor ? greeters : (sight?.figures ?? []), winner, time - this.#time);
    this.#update(time);
    this.graphics.render(this.#scene, this.camera);
  }

  /** For a hidden page, which gets no frames and whose plays would never end. */
  keepUp(time: number): void {
    if (document.hidden && time - this.#time > longestPause) this.#update(time);
  }

  showEvent(event: GameEvent): void {
    this.#effects.showEvent(event, this.#time - event.at);
  }

  restoreTiles(): void {
    this.floor.restoreAll();
  }

  /** Times long past give a late joiner holes and no dust. */
  takeTiles(tiles: Uint32Array, warnedAt: number, dropsAt: number): void {
    this.floor.doom(tiles, warnedAt - this.#time);
    this.floor.drop(tiles, dropsAt - this.#time);
    this.camera.shakeAt(dropsAt);
  }

  #update(time: number): void {
    this.graphics.brazier.update(time - this.#time);
    this.#time = time;
  }
}

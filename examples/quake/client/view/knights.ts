// The players, as a Brazier crowd. The page says where each is and when its clip changes, and the GPU poses them all.
import type { Brazier, InstancedModel } from 'brazier/three';
import { Group, MathUtils, Matrix4, Vector3 } from 'three';
import { type Figure, colorOf, seats } from '../match/sight.js';
import { type Action, knightClips, strikeTimes } from './knight_clips.js';
import { createGear, createLivery } from './knight_model.js';

/** What a knight does that deserves an effect. */
export type Deed = 'swing' | 'slam' | 'land' | 'win';
/** `time` is how many seconds before Brazier's latest update it was done, and so is usually below zero. */
export type DeedListener = (deed: Deed, figure: Figure, time: number) => void;

/** What is remembered of a knight from frame to frame. */
interface Knight {
  figure: Figure;
  /** Metres a second. It is smoothed, so that one late packet does not break a stride. */
  velocity: Vector3;
  /** The yaw that is drawn. */
  facing: number;
  action?: Action;
}

/** Metres a second. */
const slowestRun = 1.5;
/** How quickly the velocity and the facing follow the rules, in shares of the difference each second. */
const [velocityRate, facingRate] = [18, 20];
const [matrix, moved] = [new Matrix4(), new Vector3()];

function actionOf({ figure, velocity }: Knight, hasWon: boolean): Action {
  if (figure.stunned) return 'hurt';
  if (figure.strike !== 'none') return figure.strike;
  if (figure.position.y < -0.05) return 'fall';
  if (figure.position.y > 0.05) return velocity.y < -1 ? 'fall' : 'jump';
  if (Math.hypot(velocity.x, velocity.z) > slowestRun) return 'run';
  return hasWon ? 'cheer' : 'idle';
}

function secondsIntoStrike({ strike, swing }: Figure): number {
  if (strike === 'none') return 0;
  const { lands, ends } = strikeTimes[strike];
  return swing < 1 ? swing * lands : MathUtils.lerp(lands, ends, swing - 1);
}

export class Knights extends Group {
  /** An instance's colour tints all of its model. So a knight is two models, which play the same clips. */
  readonly #livery: InstancedModel;
  readonly #models: InstancedModel[];
  readonly #onDeed: DeedListener;
  /** By seat, which is also the id of its instances. */
  #knights = new Map<number, Knight>();
  #winner: number | undefined;

  constructor(brazier: Brazier, onDeed: DeedListener) {
    super();
    this.#onDeed = onDeed;
    this.#livery = brazier.instance(createLivery(), seats);
    this.#models = [this.#livery, brazier.instance(createGear(), seats)];
    for (let seat = 0; seat < seats; seat++) this.#livery.setColorAt(seat, colorOf(seat));
    for (const model of this.#models) {
      for (const { clip } of Object.values(knightClips)) model.bakeClip(clip);
      for (let seat = 0; seat < seats; seat++) model.setVisibleAt(seat, false);
      this.add(model);
    }
  }

  /** The name of the clip that a seat's knight is playing. */
  clipAt(seat: number): string | undefined {
    return this.#livery.getClipAt(seat)?.clip.name;
  }

  /** Call it before `brazier.update(step)`. */
  show(figures: readonly Figure[], winner: number | undefined, step: number): void {
    const before = this.#knights;
    this.#knights = new Map();
    for (const figure of figures) {
      const { seat } = figure;
      const knight = before.get(seat) ?? { figure, velocity: new Vector3(), facing: figure.yaw };
      if (!before.delete(seat)) this.#setVisible(seat, true);
      this.#knights.set(seat, knight);
      this.#livery.setPartVisibleAt(seat, 'plume', !figure.isBot);
      const last = knight.figure;
      this.#move(knight, figure, step);
      this.#animate(knight, last, seat === winner, step);
      if (seat === winner && winner !== this.#winner) this.#onDeed('win', figure, -step);
    }
    for (const seat of before.keys()) this.#setVisible(seat, false);
    this.#winner = winner;
  }

  #setVisible(seat: number, isVisible: boolean): void {
    for (const model of this.#models) model.setVisibleAt(seat, isVisible);
  }

  #move(knight: Knight, figure: Figure, step: number): void {
    const { velocity } = knight;
    const { x, y, z } = figure.position;
    moved.set(x, y, z).sub(knight.figure.position);
    if (step > 0) velocity.lerp(moved.divideScalar(step), 1 - Math.exp(-velocityRate * step));
    knight.figure = figure;

    // A knight faces the way that it runs, but strikes where its player aims.
    const isFree = figure.strike === 'none' && !figure.stunned && Math.hypot(velocity.x, velocity.z) > slowestRun;
    const turn = (isFree ? Math.atan2(-velocity.x, -velocity.z) : figure.yaw) - knight.facing;
    knight.facing += Math.atan2(Math.sin(turn), Math.cos(turn)) * (1 - Math.exp(-facingRate * step));
    matrix.makeRotationY(knight.facing).setPosition(x, y, z);
    for (const model of this.#models) model.setMatrixAt(figure.seat, matrix);
  }

  #animate(knight: Knight, last: Figure, hasWon: boolean, step: number): void {
    const { figure } = knight;
    const action = actionOf(knight, hasWon);
    const elapsed = secondsIntoStrike(figure) - step; // The coming update adds the step.
    const strikesAgain = figure.strike !== 'none' && figure.swing < last.swing - 0.5;
    const begins = action !== knight.action || strikesAgain;
    if (begins) {
      const { clip, loop, fade } = knightClips[action];
      const time = loop ? 0.37 * figure.seat : elapsed; // So that a crowd does not march in step.
      for (const model of this.#models) model.playClip(figure.seat, clip, { loop, fade, time });
      knight.action = action;
    }

    if (action === 'light' && begins) this.#onDeed('swing', figure, elapsed);
    if (action === 'heavy' && figure.swing >= 1 && (begins || last.swing < 1))
      this.#onDeed('slam', figure, elapsed - strikeTimes.heavy.lands);
    if (figure.position.y === 0 && last.position.y > 0) this.#onDeed('land', figure, -step);
  }
}

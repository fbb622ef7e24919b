import { Color, type ColorRepresentation, Matrix4, Quaternion, type Sphere, Vector3 } from 'three';
import { refuse } from '../../../core/errors.js';
import { type RotationLike, plainRotation } from '../../../core/placing.js';
import type { Vec3Like } from '../../../index.js';
import { decompose, newPose, smallestScale, toQuaternion, toVector } from '../../scene/pose.js';
import { checkOptions, checkedNumber } from './checks.js';
import { type Clock, phaseAt, phaseRate, ticksPerSecond } from './clock.js';
import { type Easing, ease, easingNumber, overshootOf } from './easing.js';
import { type Records, colorWord, flagBits, flagsWord, mirroredFlag, movingFlag } from './records.js';

/** Takes what is given from its present value to a target. An earlier tween of that property ends where it is. */
export interface TweenOptions {
  /** Where it goes. */
  position?: Vec3Like;
  /** By the shorter way. */
  rotation?: RotationLike;
  /** The scale that it takes. */
  scale?: Vec3Like | number;
  /** The colour that it takes. */
  color?: ColorRepresentation;
  /** The position is added, the rotation is a further turn about the parent's axes, and scale and colour multiply. */
  relative?: boolean;
  /** Seconds, 1 by default. */
  duration?: number;
  /** Seconds until it begins. Below zero, it began that long ago. */
  delay?: number;
  /** How it speeds up and slows down, such as "quadOut". */
  easing?: Easing;
  /** There and back for ever, taking `duration` each way. */
  pulse?: boolean;
}

// An instance that is tweened has a block with a track for each channel: the value at the start, the target, and a timing.
const [positionChannel, rotationChannel, scaleChannel, colorChannel] = [0, 1, 2, 3];
const [trackWords, blockTexels] = [12, 12];
const [toWord, startWord, rateWord, kindWord, numberWord] = [4, 8, 9, 10, 11];
/** Beside the easing. `waits` lets the start lie ahead; without it, a pulse outlasts the wrapping of the clock. */
const [pulses, waits] = [256, 512];

/** @internal Masks of channels. */
export const [poseChannels, colorChannels, allChannels] = [7, 8, 15];

const pose = newPose();
const matrix = new Matrix4();
const color = new Color();
const [one, other] = [new Vector3(), new Vector3()];
const turn = new Quaternion();
const value = [0, 0, 0, 0];

function targetsOf({ position, rotation, scale, color }: TweenOptions): (number[] | undefined)[] {
  const targets = [
    position && toVector(position, 'position').toArray(),
    rotation && toQuaternion(plainRotation(rotation)).toArray(),
    scale === undefined ? undefined : toVector(scale, 'scale').toArray(),
    color === undefined ? undefined : new Color(color).toArray(),
  ];
  const numbers = targets.flatMap((target) => target ?? []);
  if (numbers.length === 0 || !numbers.every(Number.isFinite))
    refuse('a tween', 'of a finite position, rotation, scale or color', numbers.join(', '));
  return targets;
}

/** @internal The shader follows tweens. This starts and ends them, and says where an instance is now. */
export class Tweens {
  readonly #records: Records;
  readonly #clock: Clock;
  readonly #onEnd: (id: number, tween: number) => void;
  #last = 0;

  constructor(records: Records, clock: Clock, onEnd: (id: number, tween: number) => void) {
    this.#records = records;
    this.#clock = clock;
    this.#onEnd = onEnd;
  }

  /** Returns its number. */
  start(ids: number[], options: TweenOptions): number {
    checkOptions(
      options,
      ['position', 'rotation', 'scale', 'color', 'duration', 'delay', 'easing'],
      ['relative', 'pulse'],
    );
    const { relative = false, duration = 1, delay = 0, easing = 'linear', pulse = false } = options;
    const targets = targetsOf(options);
    const ticks = Math.round(checkedNumber(duration, 'duration', pulse ? 1e-3 : 0, 1e5) * ticksPerSecond);
    const start = this.#clock.now + Math.round(checkedNumber(delay, 'delay', -1e5, 1e5) * ticksPerSecond);
    const kind = easingNumber(easing) | (pulse ? pulses : 0) | waits;
    const channels = targets.reduce((mask, target, channel) => (target ? mask | (1 << channel) : mask), 0);
    const number = ++this.#last;
    const { pool } = this.#records;
    for (const id of ids) {
      this.stop(id, channels);
      const block = this.#open(id, channels);
      const { words, floats } = pool;
      for (const [channel, target] of targets.entries()) {
        if (!target) continue;
        const at = block + channel * trackWords;
        this.#aim(at, channel, target, relative);
        // One of no length is a tick old at its start.
        words[at + startWord] = ticks > 0 ? start : start - 1;
        if (pulse) words[at + rateWord] = phaseRate(0.5 / duration);
        else floats[at + rateWord] = 1 / Math.max(ticks, 1);
        words[at + kindWord] = kind;
        words[at + numberWord] = number;
      }
      pool.touch(block / 4, blockTexels);
    }
    this.#clock.at(pulse ? start : start + ticks, () => this.#arrive(ids, number, pulse));
    return number;
  }

  /** One-way tweens stay where they are, and pulses go back to rest. */
  stop(id: number, channels: number): void {
    const block = this.#blockOf(id);
    if (block === 0) return;
    const records = this.#records;
    const { words, floats } = records.pool;
    const ended = this.#running(block) & channels;
    if (ended === 0) return;
    for (let channel = 0, at = block; channel < 4; channel++, at += trackWords) {
      if ((ended & (1 << channel)) === 0) continue;
      if (((words[at + kindWord] as number) & pulses) === 0) floats.set(this.#valueOf(block, channel), at);
      words[at + numberWord] = 0;
    }
    records.pool.touch(block / 4, blockTexels);
    const left = this.#running(block);
    if (ended & colorChannels) records.writeColor(id, this.colorOf(id, color, block));
    if (ended & poseChannels) records.writeMatrix(id, this.#compose(block, matrix));
    this.#mark(id, left === 0 ? 0 : block, left);
    if (left === 0) records.pool.giveBack(block / 4, blockTexels);
  }

  matrixOf(id: number, into: Matrix4): Matrix4 {
    return this.isMoving(id) ? this.#compose(this.#blockOf(id), into) : this.#records.readMatrix(id, into);
  }

  colorOf(id: number, into: Color, block = this.#blockOf(id) * Number(this.#tints(id))): Color {
    const records = this.#records;
    return block === 0
      ? into.fromArray(records.table.floats, records.at(id) + colorWord)
      : into.fromArray(this.#valueOf(block, colorChannel));
  }

  isMoving(id: number): boolean {
    return (this.#flagsOf(id) & movingFlag) !== 0;
  }

  /** Turns a sphere in a moving instance's own space into one that holds it all the way. Returns whether it ends mirrored. */
  sweep(id: number, sphere: Sphere): boolean {
    const block = this.#blockOf(id);
    const { words, floats } = this.#records.pool;
    /** Puts the channel's ends in `one` and `other`, and returns how far it may stray from their middle. */
    const reachOf = (channel: number) => {
      const at = block + channel * trackWords;
      one.fromArray(floats, at);
      other.fromArray(floats, words[at + numberWord] === 0 ? at : at + toWord);
      return one.distanceTo(other) * (0.5 + overshootOf((words[at + kindWord] as number) & 255));
    };
    const growth = reachOf(scaleChannel);
    const isMirrored = other.x * other.y * other.z < 0;
    const { x, y, z } = one.lerp(other, 0.5);
    const size = (sphere.center.length() + sphere.radius) * (Math.max(x, -x, y, -y, z, -z) + growth);
    sphere.radius = size + reachOf(positionChannel);
    sphere.center.lerpVectors(one, other, 0.5);
    return isMirrored;
  }

  #flagsOf(id: number): number {
    return this.#records.table.words[this.#records.at(id) + flagsWord] as number;
  }

  /** In words, or 0. */
  #blockOf(id: number): number {
    return 4 * (this.#flagsOf(id) >>> flagBits);
  }

  #tints(id: number): boolean {
    return (this.#running(this.#blockOf(id)) & colorChannels) !== 0;
  }

  /** A mask of the channels that any tween has, or the one with this number. */
  #running(block: number, number?: number): number {
    let channels = 0;
    for (let channel = 0; channel < 4 && block !== 0; channel++) {
      const own = this.#records.pool.words[block + channel * trackWords + numberWord];
      if (number === undefined ? own !== 0 : own === number) channels |= 1 << channel;
    }
    return channels;
  }

  #mark(id: number, block: number, channels: number): void {
    const records = this.#records;
    records.table.words[records.at(id) + flagsWord] =
      ((block / 4) << flagBits) | (channels & poseChannels ? movingFlag : 0) | (this.#flagsOf(id) & mirroredFlag);
    records.change(id);
  }

  /** Gives an instance a block, in which these channels begin from where it is. */
  #open(id: number, channels: number): number {
    const records = this.#records;
    const running = this.#running(this.#blockOf(id));
    const block = this.#blockOf(id) || 4 * records.pool.allot(blockTexels);
    const { floats } = records.pool;
    if ((running & poseChannels) === 0) {
      const { position, rotation, scale } = decompose(records.readMatrix(id, matrix), pose);
      position.toArray(floats, block);
      rotation.toArray(floats, block + trackWords);
      scale.toArray(floats, block + 2 * trackWords);
    }
    if ((running & colorChannels) === 0) this.colorOf(id, color, 0).toArray(floats, block + 3 * trackWords);
    this.#mark(id, block, running | channels);
    return block;
  }

  #aim(at: number, channel: number, target: number[], isRelative: boolean): void {
    const { floats } = this.#records.pool;
    floats.set(target, at + toWord);
    if (channel === rotationChannel) {
      if (isRelative)
        turn
          .fromArray(target)
          .multiply(pose.rotation.fromArray(floats, at))
          .toArray(floats, at + toWord);
      return;
    }
    for (let part = 0; part < 3; part++) {
      const [from, given] = [floats[at + part] as number, target[part] as number];
      const to = !isRelative ? given : channel === positionChannel ? from + given : from * given;
      floats[at + toWord + part] = channel === scaleChannel ? to || smallestScale * Math.sign(from) : to;
    }
  }

  /** It is valid until the next call. */
  #valueOf(block: number, channel: number): number[] {
    const { words, floats } = this.#records.pool;
    const at = block + channel * trackWords;
    const kind = words[at + kindWord] as number;
    const ticks = (this.#clock.now - (words[at + startWord] as number)) | 0;
    const progress =
      kind & pulses
        ? 1 - Math.abs(2 * phaseAt(ticks, words[at + rateWord] as number) - 1)
        : ticks * (floats[at + rateWord] as number);
    const isIdle = words[at + numberWord] === 0 || (ticks < 0 && (kind & waits) !== 0);
    // The rate is rounded, and the end must be exact.
    const share = isIdle ? 0 : progress > 1 - 1e-7 ? 1 : ease(kind & 255, progress);
    if (channel === rotationChannel && share !== 0) {
      const [from, to] = [turn.fromArray(floats, at), pose.rotation.fromArray(floats, at + toWord)];
      return from.slerp(to, share).toArray(value);
    }
    for (let part = 0; part < 4; part++)
      value[part] = (floats[at + part] as number) * (1 - share) + (floats[at + toWord + part] as number) * share;
    return value;
  }

  #compose(block: number, into: Matrix4): Matrix4 {
    one.fromArray(this.#valueOf(block, positionChannel));
    other.fromArray(this.#valueOf(block, scaleChannel));
    return into.compose(one, turn.fromArray(this.#valueOf(block, rotationChannel)), other);
  }

  /** At a one-way tween's end, or a pulse's start. */
  #arrive(ids: number[], number: number, isPulse: boolean): void {
    const { pool } = this.#records;
    const arrived = ids.filter((id) => {
      const block = this.#blockOf(id);
      const channels = this.#running(block, number);
      if (!isPulse) this.stop(id, channels);
      for (let channel = 0; channel < 4 && isPulse; channel++) {
        if ((channels & (1 << channel)) === 0) continue;
        (pool.words[block + channel * trackWords + kindWord] as number) &= ~waits;
        pool.touch((block + channel * trackWords + kindWord) >> 2, 1);
      }
      return channels !== 0 && !isPulse;
    });
    for (const id of arrived) this.#onEnd(id, number);
  }
}

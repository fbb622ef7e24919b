import type { AnimationClip, Box3, Matrix4, Sphere } from 'three';
import { BakedClip } from './baked_clip.js';
import { checkOptions, checkedNumber } from './checks.js';
import { type Clock, phaseAt, phaseRate, ticksPerSecond } from './clock.js';
import { type Morphs, weightsPerSlot } from './morphs.js';
import { type Records, clipWord, fadeWord, oldClipWord } from './records.js';
import type { Rig } from './rig.js';
import { readRows } from './table.js';

export interface ClipOptions {
  /** Seconds into the clip at which it begins. By default that is its start, or its end if it plays backwards. */
  time?: number;
  /** 1 by default. At 0 it holds a pose, and below that it plays backwards. */
  speed?: number;
  /** True by default. With false, it holds its last pose and sends a `clipend` event. */
  loop?: boolean;
  /** Seconds over which it takes over from the clip before. */
  fade?: number;
}

export interface ClipState extends Required<Omit<ClipOptions, 'fade'>> {
  clip: AnimationClip;
}

// A play of a clip is a texel. One that loops has a phase and its rate, and any other has a progress and its rate as floats.
const [startWord, rateWord, nameWord, firstWord] = [0, 1, 2, 3];

const rows = new Float32Array(12);

/** @internal The shader poses instances. This bakes and starts clips, and says what a pose is now. */
export class Clips {
  readonly rig: Rig;
  readonly #records: Records;
  readonly #clock: Clock;
  readonly #onEnd: (id: number, clip: AnimationClip) => void;
  readonly #byClip = new Map<AnimationClip | undefined, BakedClip>();
  /** The rest pose is first in the pool, and a header of 0 names it too. */
  readonly #byHeader = new Map<number, BakedClip>();
  /** The number of each instance's play, while its end is to come. */
  readonly #ending = new Map<number, number>();
  #last = 0;
  #rigVersion = 0;

  constructor(rig: Rig, records: Records, clock: Clock, onEnd: (id: number, clip: AnimationClip) => void) {
    this.rig = rig;
    this.#records = records;
    this.#clock = clock;
    this.#onEnd = onEnd;
    this.#byHeader.set(0, this.bake(undefined));
  }

  /** The header of the rest pose. */
  get rest(): number {
    return this.bake(undefined).header;
  }

  get baked(): Iterable<BakedClip> {
    return this.#byClip.values();
  }

  bake(clip: AnimationClip | undefined): BakedClip {
    let baked = this.#byClip.get(clip);
    if (!baked) {
      this.#byClip.set(clip, (baked = new BakedClip(this.#records.pool, this.rig, clip)));
      this.#byHeader.set(baked.header, baked);
    }
    return baked;
  }

  /** Call before a pose is read. */
  catchUp(): void {
    // Baking a clip adds slots if it is the first to move a mesh's morph weights.
    while (this.#rigVersion !== this.rig.version) {
      const { version } = this.rig;
      for (const baked of this.#byClip.values()) baked.rebake(this.rig);
      this.#rigVersion = version;
      this.#records.changeAll();
    }
  }

  /** With no clip, they go back to rest. */
  play(ids: number[], clip: AnimationClip | undefined, options: ClipOptions): void {
    checkOptions(options, ['time', 'speed', 'fade'], ['loop']);
    const { speed = 1, loop = true, fade = 0, time } = options;
    checkedNumber(speed, 'speed', -1000, 1000);
    checkedNumber(fade, 'fade', 0, 1e5);
    checkedNumber(time ?? 0, 'time', -1e9, 1e9);
    this.catchUp();
    const { header, duration } = this.bake(clip);
    const [records, { now }, number] = [this.#records, this.#clock, ++this.#last];
    const { words, floats } = records.table;
    const first = time === undefined ? Number(speed < 0) : time / duration;
    const ends = !loop && speed !== 0 && clip !== undefined;
    for (const id of ids) {
      const at = records.at(id);
      // A fade that is cut short gives way from the clip that showed most.
      if (this.#fadeOf(at) >= 0.5) words.copyWithin(at + oldClipWord, at + clipWord, at + oldClipWord);
      words[at + fadeWord] = now;
      floats[at + fadeWord + 1] = fade > 0 ? 1 / (fade * ticksPerSecond) : 0;
      words[at + clipWord + startWord] = now;
      words[at + clipWord + nameWord] = 2 * header + Number(loop);
      if (loop) words[at + clipWord + rateWord] = phaseRate(speed / duration);
      else floats[at + clipWord + rateWord] = speed / duration / ticksPerSecond;
      if (loop) words[at + clipWord + firstWord] = (first % 1) * 2 ** 32;
      else floats[at + clipWord + firstWord] = first;
      if (ends) this.#ending.set(id, number);
      else this.#ending.delete(id);
      records.change(id);
    }
    const seconds = ((Number(speed > 0) - first) * duration) / speed;
    if (ends) this.#clock.at(now + Math.round(seconds * ticksPerSecond), () => this.#end(ids, number, clip, speed));
  }

  forget(id: number): void {
    this.#ending.delete(id);
  }

  stateOf(id: number): ClipState | undefined {
    const at = this.#records.at(id) + clipWord;
    const { words, floats } = this.#records.table;
    const { clip, duration } = this.#bakedAt(at);
    const loop = this.#loops(at);
    const rate = loop ? ((words[at + rateWord] as number) | 0) / 2 ** 32 : (floats[at + rateWord] as number);
    return clip && { clip, time: this.#progressAt(at) * duration, speed: rate * ticksPerSecond * duration, loop };
  }

  /** A slot's matrix in the model, as it is now. */
  poseOf(id: number, slot: number, into: Matrix4): Matrix4 {
    readRows(this.#rowsOf(id, slot), 0, into.elements);
    return into;
  }

  /** As they are now. They must have been stored. */
  weightsOf(id: number, { rest, slot }: Morphs): number[] {
    const weights: number[] = [];
    for (let first = 0; first < rest.length; first += weightsPerSlot)
      weights.push(...this.#rowsOf(id, slot + first / weightsPerSlot).subarray(0, rest.length - first));
    return weights;
  }

  /** What holds an instance all through its clip and its fade, in its own space. */
  boundsOf<Shape extends 'box' | 'sphere'>(id: number, shape: Shape, into: BakedClip[Shape]): void {
    const at = this.#records.at(id);
    const shapeAt = (word: number) => this.#bakedAt(at + word)[shape] as Box3 & Sphere;
    into.copy(shapeAt(clipWord));
    if (this.#fadeOf(at) < 1) into.union(shapeAt(oldClipWord));
  }

  #rowsOf(id: number, slot: number): Float32Array {
    const at = this.#records.at(id);
    const fade = this.#fadeOf(at);
    rows.fill(0);
    this.#bakedAt(at + clipWord).addTo(rows, this.#progressAt(at + clipWord), slot, fade);
    if (fade < 1) this.#bakedAt(at + oldClipWord).addTo(rows, this.#progressAt(at + oldClipWord), slot, 1 - fade);
    return rows;
  }

  #loops(at: number): boolean {
    return ((this.#records.table.words[at + nameWord] as number) & 1) === 1;
  }

  #bakedAt(at: number): BakedClip {
    return this.#byHeader.get((this.#records.table.words[at + nameWord] as number) >>> 1) as BakedClip;
  }

  #ticksSince(at: number): number {
    return (this.#clock.now - (this.#records.table.words[at] as number)) >>> 0;
  }

  #progressAt(at: number): number {
    const { words, floats } = this.#records.table;
    const ticks = this.#ticksSince(at + startWord);
    if (this.#loops(at)) return phaseAt(ticks, words[at + rateWord] as number, words[at + firstWord]);
    return Math.min(Math.max((floats[at + firstWord] as number) + ticks * (floats[at + rateWord] as number), 0), 1);
  }

  /** The share of the newer clip. */
  #fadeOf(at: number): number {
    const rate = this.#records.table.floats[at + fadeWord + 1] as number;
    return rate === 0 ? 1 : Math.min(this.#ticksSince(at + fadeWord) * rate, 1);
  }

  #end(ids: number[], number: number, clip: AnimationClip, speed: number): void {
    const records = this.#records;
    const ended = ids.filter((id) => this.#ending.get(id) === number && this.#ending.delete(id));
    for (const id of ended) {
      records.table.floats[records.at(id) + clipWord + rateWord] = 0;
      records.table.floats[records.at(id) + clipWord + firstWord] = Number(speed > 0);
      records.touch(id, clipWord);
    }
    for (const id of ended) this.#onEnd(id, clip);
  }
}

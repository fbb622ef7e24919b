import { type AnimationClip, Box3, Sphere, Vector3 } from 'three';
import type { Morphs } from './morphs.js';
import { type Rig, boxOf } from './rig.js';
import type { Pool } from './table.js';

/** Frames a second. A clip gets more while blending two would stray from its curves by this share of the model's radius. */
const [leastRate, mostRate, tolerance] = [24, 240, 0.001];
/** It gets no more once it would pass 8 MB. */
const mostWords = 2 ** 21;

const slope = new Vector3();
const [own, shifts] = [new Box3(), new Box3()];

/** A clip's poses at even times, in the pool. Its header, which records name, is a texel: address, intervals, frame's texels. */
export class BakedClip {
  readonly clip: AnimationClip | undefined;
  readonly header: number;
  /** Of the model, all through the clip. */
  readonly box = new Box3();
  readonly sphere = new Sphere();
  readonly #pool: Pool;
  #block: [address: number, texels: number] | undefined;
  /** Of the rig, when it was last sampled. */
  #version: number;

  /** Without a clip, it is the rest pose. */
  constructor(pool: Pool, rig: Rig, clip?: AnimationClip) {
    this.clip = clip;
    this.#pool = pool;
    const frames = this.#sample(rig);
    this.header = pool.allot(1);
    this.#store(frames);
    this.#version = rig.version;
  }

  get duration(): number {
    return Math.max(this.clip?.duration ?? 0, 1e-3);
  }

  /** If the rig has gained slots since. */
  rebake(rig: Rig): void {
    if (this.#version === rig.version) return;
    this.#store(this.#sample(rig));
    this.#version = rig.version;
  }

  /** Adds a share of a slot's matrix to three rows, as the shader does. */
  addTo(rows: Float32Array, progress: number, slot: number, weight: number): void {
    const { words, floats } = this.#pool;
    const [address = 0, intervals = 1, texels = 0] = words.subarray(4 * this.header, 4 * this.header + 3);
    const frame = Math.min(Math.floor(progress * intervals), intervals - 1);
    const [share, at] = [progress * intervals - frame, 4 * (address + frame * texels + 3 * slot)];
    for (let part = 0; part < 12; part++) {
      const [before, after] = [floats[at + part] as number, floats[at + 4 * texels + part] as number];
      (rows[part] as number) += weight * (before + (after - before) * share);
    }
  }

  #sample(rig: Rig): Float32Array[] {
    const { clip, duration } = this;
    const pose = rig.sampler(clip);
    const frameAt = (progress: number) => (pose(progress * duration), rig.frame());
    const mostFrames = mostWords / 12 / Math.max(rig.slots.length, 1);
    // Exporters space keys evenly, and a multiple of their number meets them all.
    const keys = (clip?.tracks ?? []).reduce((most, { times }) => Math.max(most, times.length - 1), 1);
    const wanted = clip ? keys * Math.ceil((leastRate * duration) / keys - 0.1) : 0;
    let intervals = Math.max(Math.floor(Math.min(wanted, mostRate * duration, mostFrames)), 1);
    let frames = Array.from({ length: intervals + 1 }, (_, frame) => frameAt(frame / intervals));
    this.box.makeEmpty();
    this.#include(rig, frames);
    for (; clip && 2 * intervals <= Math.min(1.05 * mostRate * duration, mostFrames); intervals *= 2) {
      const [known, steps] = [frames, intervals];
      const middles = known.slice(1).map((_, frame) => frameAt((frame + 0.5) / steps));
      const strays = (middle: Float32Array, frame: number) =>
        strayOf(rig, this.sphere.radius, middle, known[frame] as Float32Array, known[frame + 1] as Float32Array) >
        tolerance;
      if (!middles.some(strays)) break;
      frames = known.flatMap((frame, at) => [frame, ...middles.slice(at, at + 1)]);
      this.#include(rig, middles);
    }
    return frames;
  }

  /** A skinned vertex is a mean of its places under its joints, so it lies among their boxes. */
  #include(rig: Rig, frames: Float32Array[]): void {
    for (const frame of frames) includeMoved(rig, frame, this.box);
    this.box.getBoundingSphere(this.sphere);
  }

  #store(frames: Float32Array[]): void {
    const pool = this.#pool;
    const texels = (frames[0] as Float32Array).length / 4;
    const address = pool.allot(texels * frames.length);
    if (this.#block) pool.giveBack(...this.#block);
    this.#block = [address, texels * frames.length];
    for (const [at, frame] of frames.entries()) pool.floats.set(frame, 4 * (address + at * texels));
    pool.words.set([address, frames.length - 1, texels], 4 * this.header);
    pool.touch(this.header, 1);
  }
}

/** Widens `into` to hold each slot's box, as a frame's matrices move it. */
function includeMoved({ slots }: Rig, rows: Float32Array, into: Box3): Box3 {
  const known = new Map<Morphs, Box3>(); // All the joints of a skin have the same morphs.
  slots.forEach(({ box, morphs }, slot) => {
    shifts.set(slope.set(0, 0, 0), slope);
    for (const each of morphs) {
      if (!known.has(each)) known.set(each, each.shiftsIn(rows));
      shifts.union(known.get(each) as Box3);
    }
    const { min, max } = own.copy(box);
    min.add(shifts.min);
    max.add(shifts.max);
    for (let axis = 0, at = 12 * slot; axis < 3 && min.x <= max.x; axis++, at += 4) {
      const { x, y, z } = slope.fromArray(rows, at);
      const middle = (slope.dot(min) + slope.dot(max)) / 2 + (rows[at + 3] as number);
      const reach = (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2;
      into.min.setComponent(axis, Math.min(into.min.getComponent(axis), middle - reach));
      into.max.setComponent(axis, Math.max(into.max.getComponent(axis), middle + reach));
    }
  });
  return into;
}

/**
 * How far any corner of a slot's box is from where the mean of two frames would put it, along any axis, as a share of the
 * model's radius. For morph weights it is a share of their mesh's.
 */
function strayOf(rig: Rig, radius: number, exact: Float32Array, before: Float32Array, after: Float32Array): number {
  const errors = exact.slice();
  for (let at = 0; at < errors.length; at++)
    (errors[at] as number) -= ((before[at] as number) + (after[at] as number)) / 2;
  const { min, max } = includeMoved(rig, errors, new Box3());
  const sizeOf = (box: Box3) => box.getSize(slope).length();
  const morphed = rig.morphs.map((each) => (2 * sizeOf(each.shiftsIn(errors))) / sizeOf(boxOf(each.geometry)) || 0);
  return Math.max(Math.max(-min.x, -min.y, -min.z, max.x, max.y, max.z) / radius, ...morphed);
}

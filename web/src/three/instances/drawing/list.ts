import { type BufferGeometry, type Texture, Vector3 } from 'three';
import type { Cell } from '../data/octree.js';
import type { Population } from '../data/population.js';
import { sphereWord } from '../data/records.js';
import { Table } from '../data/table.js';
import { Sight, eyeAt, mostLevels } from './sight.js';

/** Is added to the run of instances that turn out not to be hidden, once the others have been drawn. */
export const lateRuns = 2 * mostLevels;

export interface Needs {
  /** From the farthest. */
  sorts: boolean;
  /** Leaving out those that are hidden. */
  occludes: boolean;
  /** All of them by their ids, in the first run. */
  isInOrder: boolean;
}

/** A mesh's share of a list. */
export interface Run {
  run: number;
  /** Of the mesh, for each instance. */
  copies: number;
  /** Its first corner, and how many. */
  range: [number, number];
}

/** The instances that one camera sees, in a run for each level and handedness. */
export interface List {
  readonly texture: Texture;
  /** Makes it anew, unless nothing has changed. */
  update(sight: Sight, meshes: readonly Run[], needs: Needs): void;
  mayHave(run: number): boolean;
  /** Sets how many a geometry draws. */
  direct(geometry: BufferGeometry & { instanceCount: number }, mesh: Run): void;
  dispose(): void;
}

const point = new Vector3();
/** Shared by all lists, which are made one at a time. */
const found = Array.from({ length: lateRuns }, () => ({ ids: new Uint32Array(256), count: 0 }));
type Found = (typeof found)[number];

function roomIn(run: number, more: number): Found {
  const own = found[run] as Found;
  if (own.count + more > own.ids.length) {
    const ids = new Uint32Array(2 * (own.count + more));
    ids.set(own.ids);
    own.ids = ids;
  }
  return own;
}

/** Found through the octrees, so its cost follows what is in view. */
export class CpuList implements List {
  readonly #population: Population;
  readonly #upload: (table: Table) => void;
  readonly #table = new Table(1);
  readonly #sight = new Sight();
  #counts: number[] = [];
  #state = NaN;

  constructor(population: Population, upload: (table: Table) => void) {
    this.#population = population;
    this.#upload = upload;
  }

  get texture(): Texture {
    return this.#table.texture;
  }

  update(sight: Sight, _: unknown, { sorts, isInOrder }: Needs): void {
    const { version, trees } = this.#population;
    const state = 4 * version + 2 * Number(isInOrder) + Number(sorts);
    if (!this.#sight.follow(sight) && state === this.#state) return;
    this.#state = state;
    const runs = found.slice(0, sight.runs);
    for (const run of runs) run.count = 0;
    if (isInOrder) this.#listAll();
    else trees.forEach(({ root }, side) => root && this.#visit(root, 63, side));
    this.#counts = runs.map(({ count }) => count);

    this.#table.reserve(runs.reduce((sum, { count }) => sum + count, runs.length));
    let end = runs.length;
    for (const [number, { ids, count }] of runs.entries()) {
      this.#write(number, Uint32Array.of(end));
      this.#write(end, sorts && !isInOrder ? this.#farthestFirst(ids.subarray(0, count)) : ids.subarray(0, count));
      end += count;
    }
    this.#upload(this.#table);
  }

  mayHave(run: number): boolean {
    return (this.#counts[run] ?? 0) > 0;
  }

  direct(geometry: BufferGeometry & { instanceCount: number }, { run, copies }: Run): void {
    geometry.instanceCount = (this.#counts[run] ?? 0) * copies;
  }

  dispose(): void {
    this.#table.texture.dispose();
  }

  /** Only from the first that differs to the last. */
  #write(at: number, ids: Uint32Array): void {
    const { words } = this.#table;
    let [first, end] = [0, ids.length];
    while (first < end && ids[first] === words[at + first]) first++;
    while (first < end && ids[end - 1] === words[at + end - 1]) end--;
    if (first === end) return;
    words.set(ids.subarray(first, end), at + first);
    this.#table.touch(at + first, end - first);
  }

  /** The shader leaves out those that have the highest bit. */
  #listAll(): void {
    const { records } = this.#population;
    const own = roomIn(0, records.count);
    for (; own.count < records.count; own.count++)
      own.ids[own.count] = own.count + (records.isShown(own.count) ? 0 : 2 ** 31);
  }

  /** `planes` is a mask of those that may cut it. */
  #visit(cell: Cell, planes: number, side: number): void {
    const [sight, { box }] = [this.#sight, cell];
    const cutting = sight.cuts(box, planes);
    if (cutting < 0) return;
    let near = 0;
    let far = 0;
    for (let axis = 0; axis < 3; axis++) {
      const eye = sight.numbers[eyeAt + axis] as number;
      const below = (box[axis] as number) - eye;
      const above = eye - (box[axis + 3] as number);
      near += Math.max(below, above, 0) ** 2;
      far += Math.min(below, above) ** 2;
    }
    const level = sight.levelAt(Math.sqrt(near));
    if (2 * level === sight.runs) return;
    if (cutting === 0 && level === sight.levelAt(Math.sqrt(far))) takeAll(cell, 2 * level + side);
    else if (!cell.children) this.#sift(cell.ids, cutting, side);
    else for (const child of cell.children) if (child) this.#visit(child, cutting, side);
  }

  #sift(ids: number[], planes: number, side: number): void {
    const [sight, { records }] = [this.#sight, this.#population];
    const [{ numbers }, { floats }, words] = [sight, records.table, records.at(1)];
    const along = (at: number, x: number, y: number, z: number) =>
      (numbers[at] as number) * x + (numbers[at + 1] as number) * y + (numbers[at + 2] as number) * z;
    for (const id of ids) {
      const at = id * words + sphereWord;
      const x = floats[at] as number;
      const y = floats[at + 1] as number;
      const z = floats[at + 2] as number;
      const radius = floats[at + 3] as number;
      let left = planes;
      for (let plane = 0; left !== 0; left >>= 1, plane += 4)
        if (left & 1 && along(plane, x, y, z) + (numbers[plane + 3] as number) < -radius) break;
      if (left !== 0) continue;
      const dx = x - (numbers[eyeAt] as number);
      const dy = y - (numbers[eyeAt + 1] as number);
      const dz = z - (numbers[eyeAt + 2] as number);
      const run = 2 * sight.levelAt(Math.sqrt(dx * dx + dy * dy + dz * dz) - radius) + side;
      if (run >= sight.runs) continue;
      const own = roomIn(run, 1);
      own.ids[own.count++] = id;
    }
  }

  /** By the depth of their centres, as three.js sorts meshes. Each key has the id in its low bits. */
  #farthestFirst(ids: Uint32Array): Uint32Array {
    const { records } = this.#population;
    const { floats } = records.table;
    const keys = new Float64Array(ids.length);
    let [least, most] = [Infinity, -Infinity];
    ids.forEach((id, at) => {
      const depth = (keys[at] = point.fromArray(floats, records.at(id) + sphereWord).dot(this.#sight.ahead));
      least = Math.min(least, depth);
      most = Math.max(most, depth);
    });
    const steps = 2 ** 28 / (most - least || 1);
    keys.forEach((depth, at) => (keys[at] = Math.round((most - depth) * steps) * 2 ** 24 + (ids[at] as number)));
    keys.sort().forEach((key, at) => (ids[at] = key % 2 ** 24));
    return ids;
  }
}

function takeAll({ children, ids }: Cell, run: number): void {
  if (children) {
    for (const child of children) if (child) takeAll(child, run);
    return;
  }
  const own = roomIn(run, ids.length);
  const { ids: all, count } = own;
  for (let at = 0; at < ids.length; at++) all[count + at] = ids[at] as number;
  own.count += ids.length;
}

// What is kept of each instance. drawing/shader.wgsl reads it, and has the layout.
import type { Color, Matrix4 } from 'three';
import { BrazierError, refuse } from '../../../core/errors.js';
import { Pool, Table, mostTexels, readRows, writeRows } from './table.js';

/** Where each part of a record begins, in words. The last four are a model's. */
export const [sphereWord, colorWord, flagsWord, clipWord, oldClipWord, fadeWord, partsWord] = [
  12, 16, 19, 20, 24, 28, 31,
];
/** Above these flags is the address of the instance's tweens. */
export const [mirroredFlag, movingFlag, flagBits] = [1, 2, 2];

const [deleted, invisible, queued] = [1, 2, 4];

/** The id of one instance, or a list of ids. */
export type Ids = number | ArrayLike<number>;

export class Records {
  table = new Table(4);
  /** Tweens and baked clips. */
  readonly pool = new Pool();
  /** Texels in a record. */
  stride: number;
  /** The game's own values, which follow the rest at a texel each. */
  readonly values = new Map<string, { texel: number; size: number }>();
  /** How many ids there have been. */
  size = 0;
  #count = 0;
  #states = new Uint8Array(0);
  /** The words of a new instance. */
  readonly #blank: Uint32Array;
  readonly #free: number[] = [];
  readonly #changed: number[] = [];

  constructor(isModel: boolean) {
    this.stride = isModel ? 8 : 5;
    const blank = new Float32Array(4 * this.stride);
    for (const word of [0, 5, 10, colorWord, colorWord + 1, colorWord + 2]) blank[word] = 1;
    this.#blank = new Uint32Array(blank.buffer);
  }

  get count(): number {
    return this.#count;
  }

  set count(count: number) {
    if (count !== count >>> 0) refuse('count', 'a whole number', count);
    this.#grow(count);
    for (let id = Math.min(count, this.#count); id < Math.max(count, this.#count); id++) this.change(id);
    this.#count = count;
  }

  /** Where a record begins, in words. */
  at(id: number): number {
    return 4 * this.stride * id;
  }

  has(id: number): boolean {
    return id < this.size && ((this.#states[id] ?? deleted) & deleted) === 0;
  }

  /** Returns where its record begins. */
  check(id: number): number {
    if (id !== id >>> 0) refuse('an instance', 'a whole number', id);
    if (!this.has(id)) throw new BrazierError('staleHandle', `there is no instance ${id}`);
    return this.at(id);
  }

  checkAll(ids: Ids): number[] {
    const all = typeof ids === 'object' ? Array.from(ids) : [ids];
    for (const id of all) this.check(id);
    return all;
  }

  /** As `check`, but an id past the last makes the instances up to it. */
  reach(id: number): number {
    if (id >= this.size && id === id >>> 0) this.count = id + 1;
    return this.check(id);
  }

  add(): number {
    let id = this.#free.pop();
    while (id !== undefined && (id >= this.#count || this.has(id))) id = this.#free.pop();
    id ??= this.count++;
    this.#reset(id);
    this.change(id);
    return id;
  }

  delete(id: number): void {
    (this.#states[id] as number) |= deleted;
    this.#free.push(id);
    this.change(id);
  }

  isVisible(id: number): boolean {
    return ((this.#states[id] as number) & invisible) === 0;
  }

  setVisible(id: number, isVisible: boolean): void {
    if (isVisible === this.isVisible(id)) return;
    (this.#states[id] as number) ^= invisible;
    this.change(id);
  }

  isShown(id: number): boolean {
    return id < this.#count && ((this.#states[id] as number) & (deleted | invisible)) === 0;
  }

  writeMatrix(id: number, { elements }: Matrix4): void {
    writeRows(this.table.floats, this.at(id), elements);
    this.change(id);
  }

  readMatrix(id: number, matrix: Matrix4): Matrix4 {
    readRows(this.table.floats, this.at(id), matrix.elements);
    return matrix;
  }

  writeColor(id: number, color: Color): void {
    color.toArray(this.table.floats, this.at(id) + colorWord);
    this.touch(id, colorWord);
  }

  /** Notes a change to the texel that has this word. */
  touch(id: number, word: number): void {
    this.table.touch(this.stride * id + (word >> 2), 1);
  }

  /** Notes a change that may move its bounds. */
  change(id: number): void {
    if (((this.#states[id] as number) & queued) !== 0) return;
    (this.#states[id] as number) |= queued;
    this.#changed.push(id);
  }

  changeAll(): void {
    for (let id = 0; id < this.size; id++) this.change(id);
  }

  /** Visits each that has changed since the last call. */
  takeChanges(visit: (id: number) => void): void {
    for (const id of this.#changed) {
      (this.#states[id] as number) &= ~queued;
      this.table.touch(this.stride * id, this.#blank.length / 4);
      visit(id);
    }
    this.#changed.length = 0;
  }

  /** Makes room in every record. */
  addValue(name: string, size: number): { texel: number; size: number } {
    if (!/^[a-z]\w*$/i.test(name)) refuse("a value's name", 'one that a shader can use', name);
    if (!(size >= 1 && size <= 4)) refuse(`the value "${name}"`, 'one to four numbers', `${size} numbers`);
    const [old, words] = [this.table, 4 * this.stride];
    const table = new Table(4);
    table.reserve(this.size * (this.stride + 1));
    for (let id = 0; id < this.size; id++)
      table.words.set(old.words.subarray(id * words, (id + 1) * words), id * (words + 4));
    old.texture.dispose();
    this.table = table;
    const value = { texel: this.stride++, size };
    this.values.set(name, value);
    return value;
  }

  #grow(size: number): void {
    if (size <= this.size) return;
    const most = Math.floor(mostTexels / this.stride);
    if (size > most) throw new BrazierError('overLimit', `there is room for ${most} of these instances, not ${size}`);
    this.table.reserve(size * this.stride);
    if (size > this.#states.length) {
      const states = new Uint8Array(2 * size);
      states.set(this.#states);
      this.#states = states;
    }
    while (this.size < size) this.#reset(this.size++);
  }

  #reset(id: number): void {
    const [{ words }, at] = [this.table, this.at(id)];
    words.set(this.#blank, at);
    if (this.values.size > 0) {
      words.fill(0, at + this.#blank.length, this.at(id + 1));
      this.table.touch(this.stride * id, this.stride);
    }
    (this.#states[id] as number) &= queued;
  }
}

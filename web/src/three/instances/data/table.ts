import { DataTexture, RGBAIntegerFormat, RedIntegerFormat, UnsignedIntType } from 'three';
import { BrazierError } from '../../../core/errors.js';
import { release } from '../../scene/release.js';

/** Texels. Every GPU takes a texture with such sides. */
export const rowTexels = 4096;
export const mostTexels = rowTexels ** 2;
/** Changes are noted by blocks of this many texels. */
const blockTexels = 4;

/** Uploads a rectangle, whose first word is at `offset`. */
export type WriteRect = (x: number, y: number, width: number, height: number, offset: number) => void;

/** An array of words that a shader reads as a texture. It grows, and knows which parts have changed. */
export class Table {
  words = new Uint32Array(0);
  floats = new Float32Array(0);
  texture!: DataTexture;
  readonly channels: number;
  /** A bit for each block. */
  #changed = new Uint32Array(0);
  #changes = 0;

  constructor(channels: 1 | 4) {
    this.channels = channels;
    this.reserve(16);
  }

  /** If it grows, it has another texture, which three.js uploads whole. */
  reserve(texels: number): void {
    const had = this.words.length / this.channels;
    if (texels <= had) return;
    if (texels > mostTexels)
      throw new BrazierError('overLimit', 'these instances need more than 256 MB in one texture');
    const wanted = Math.min(Math.max(texels, Math.ceil(1.5 * had)), mostTexels);
    const [width, height] = [Math.min(wanted, rowTexels), Math.ceil(wanted / rowTexels)];
    const words = new Uint32Array(width * height * this.channels);
    words.set(this.words);
    if (had > 0) this.texture.dispose();
    const format = this.channels === 1 ? RedIntegerFormat : RGBAIntegerFormat;
    this.texture = new DataTexture(words, width, height, format, UnsignedIntType);
    // Earlier releases do not know it, and WebGPURenderer would misread it.
    if (release < 171) this.texture.internalFormat = this.channels === 1 ? 'R32UI' : 'RGBA32UI';
    this.texture.needsUpdate = true;
    this.texture.onUpdate = () => this.#forgetChanges();
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    this.#changed = new Uint32Array(Math.ceil((width * height) / blockTexels / 32));
    this.#changes = 0;
  }

  get hasChanged(): boolean {
    return this.#changes > 0;
  }

  /** Notes that texels have changed. */
  touch(first: number, count: number): void {
    const end = Math.ceil((first + count) / blockTexels);
    for (let block = (first / blockTexels) | 0; block < end; block = (block | 31) + 1)
      (this.#changed[block >> 5] as number) |= (-1 >>> (32 - Math.min(end - block, 32))) << block;
    this.#changes++;
  }

  /** Gives what has changed since the last call. */
  takeChanges(write: WriteRect): void {
    // A call costs about as much as copying 4 KB, which matters once there are thousands.
    const gap = this.#changes > 4096 ? 64 : 1;
    const changed = this.#changed;
    let [first, end] = [0, -Infinity];
    for (let word = 0; word < changed.length; word++) {
      if (changed[word] === 0xffffffff && end === 32 * word) end += 32;
      else
        for (let bits = changed[word] as number; bits !== 0; bits &= bits - 1) {
          const block = 32 * word + 31 - Math.clz32(bits & -bits);
          if (block > end + gap) {
            this.#span(first * blockTexels, end * blockTexels, write);
            first = block;
          }
          end = block + 1;
        }
    }
    this.#span(first * blockTexels, end * blockTexels, write);
    this.#forgetChanges();
  }

  #forgetChanges(): void {
    this.#changed.fill(0);
    this.#changes = 0;
  }

  /** Gives a run of texels as up to three rectangles. */
  #span(first: number, end: number, write: WriteRect): void {
    const last = Math.min(end, this.words.length / this.channels);
    for (let at = first; at < last;) {
      const x = at % rowTexels;
      const width = Math.min(last - at, rowTexels - x);
      const height = width === rowTexels ? Math.floor((last - at) / rowTexels) : 1;
      write(x, (at - x) / rowTexels, width, height, at * this.channels);
      at += width * height;
    }
  }
}

/** A table whose blocks are handed out. No block has the address 0. */
export class Pool extends Table {
  #end = blockTexels;
  readonly #spare = new Map<number, number[]>();

  constructor() {
    super(4);
  }

  /** It is zeroed, and noted as changed. */
  allot(texels: number): number {
    let address = this.#spare.get(texels)?.pop();
    if (address === undefined) {
      this.reserve(this.#end + texels);
      address = (this.#end += texels) - texels;
    }
    this.words.fill(0, 4 * address, 4 * (address + texels));
    this.touch(address, texels);
    return address;
  }

  giveBack(address: number, texels: number): void {
    const spare = this.#spare.get(texels) ?? [];
    spare.push(address);
    this.#spare.set(texels, spare);
  }
}

/** Writes the upper three rows of a matrix, a row to a texel. */
export function writeRows(floats: Float32Array, at: number, elements: ArrayLike<number>): void {
  for (let column = 0; column < 4; column++)
    for (let row = 0; row < 3; row++) floats[at + 4 * row + column] = elements[4 * column + row] as number;
}

export function readRows(floats: Float32Array, at: number, elements: number[]): void {
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) elements[4 * column + row] = floats[at + 4 * row + column] as number;
    elements[4 * column + 3] = column === 3 ? 1 : 0;
  }
}

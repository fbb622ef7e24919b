// The files and images of one load, which the engine reads through its imports.
import { BrazierError } from '../core/errors.js';
import type { Memory } from '../engine/memory.js';
import type { Image } from '../generated/types.js';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Null if there is no such file. An error is thrown only when the engine reads the file, as it would be natively. */
export type FetchedFile = Bytes | BrazierError | null;

/** An image or a compressed mesh. */
export interface Encoded {
  bytes: Bytes;
  /** As `EncodedPart` in src/formats/common/dependencies.h. An image has none. */
  attributes: number[];
}

export interface DecodedImage {
  bytes: Bytes;
  /** Null if it is damaged. One that is "white" was not decoded, and the engine makes it so. */
  image: Image | 'white' | null;
}

export const sameBytes = (a: Bytes, b: Bytes): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** As `Decoded` in src/io/image/browser/image_codecs.cpp. */
const verdicts = { damaged: 0, whole: 1, notTried: 2, white: 3 };
const notDecoded: Image = { width: 0, height: 0, rgba: new Uint8Array() };

export class Files {
  static readonly none = new Files();

  readonly fetched = new Map<string, FetchedFile>();
  images: DecodedImage[] = [];
  /** Empty, or the limit that the files pass. Then some may not have been fetched, and no image is decoded. */
  passedLimit = '';
  #found = notDecoded;

  read(memory: Memory, pathAt: number, sizeAt: number): number {
    const path = memory.text(pathAt);
    const file = this.fetched.get(path);
    if (file instanceof BrazierError) throw file;
    if (file === undefined && this.passedLimit) throw new BrazierError('badFile', `${path}: ${this.passedLimit}`);
    if (!file) return 0;
    const address = memory.allocate(file.length);
    memory.bytes.set(file, address);
    memory.setWord(sizeAt, file.length);
    return address;
  }

  findDecoded(memory: Memory, bytesAt: number, count: number, sizeAt: number): number {
    const bytes = memory.span(bytesAt, count);
    const known = this.images.find((each) => sameBytes(each.bytes, bytes));
    if (!known && !this.passedLimit) throw new Error("an image was not among its file's dependencies");
    if (!known) return verdicts.notTried;
    if (known.image === null) return verdicts.damaged;
    if (known.image === 'white') return verdicts.white;
    this.#found = known.image;
    memory.words(sizeAt, 2).set([this.#found.width, this.#found.height]);
    return verdicts.whole;
  }

  copyPixels(memory: Memory, rgbaAt: number): void {
    memory.bytes.set(this.#found.rgba, rgbaAt);
  }
}

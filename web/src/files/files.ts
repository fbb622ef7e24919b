// The engine reads files at once, and a browser cannot. So it checks a file, which shows what that needs; those files
// are fetched and decoded; and so on, until a check needs nothing more.
import type { Link } from '../engine/link.js';
import type { Memory } from '../engine/memory.js';
import { BrazierError, messageOf } from '../errors.js';
import type { Image } from '../generated/types.js';
import { decodeImage } from './images.js';
import { type FileContent, type LoadOptions, type ReadFile, type Source, locate } from './source.js';

type Bytes = Uint8Array<ArrayBuffer>;

export interface DecodedImage {
  bytes: Bytes;
  /** Undefined until it has been decoded, and null if it is damaged. */
  image?: Image | null;
}

export interface FileOptions extends LoadOptions {
  /** Those that an earlier load decoded. A load that succeeds leaves its own in their place. */
  images?: DecodedImage[];
}

/** The header of a PNG of one pixel. It stands for an image that is still to come, so that one check finds them all. */
const standInFile = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, ...new Uint8Array(15), 1, 0, 0, 0, 1);
const notYetDecoded: Image = { width: 0, height: 0, rgba: new Uint8Array() };

async function bytesOf(content: FileContent): Promise<Bytes> {
  // Text takes no turn of the event loop, so an editor's change can show in the very next frame.
  if (typeof content === 'string') return new TextEncoder().encode(content);
  return new Uint8Array(await new Blob([content]).arrayBuffer());
}

/** What one load has read. */
export class Files {
  static readonly none = new Files(() => undefined);

  /** The images that the engine has asked for. */
  readonly used = new Set<DecodedImage>();
  readonly #read: ReadFile;
  readonly #files = new Map<string, Bytes | null>();
  readonly #images: DecodedImage[];
  readonly #wanted = new Set<string>();
  #found = notYetDecoded;

  constructor(read: ReadFile, images: DecodedImage[] = []) {
    this.#images = [...images, { bytes: standInFile, image: notYetDecoded }];
    this.#read = read;
  }

  read(memory: Memory, pathAt: number, sizeAt: number): number {
    const path = memory.text(pathAt);
    let bytes = this.#files.get(path);
    if (bytes === undefined) {
      this.#wanted.add(path);
      if (/\.(png|jpe?g|webp)$/i.test(path)) bytes = standInFile;
    }
    if (!bytes) return 0;
    const address = memory.allocate(bytes.length);
    memory.bytes.set(bytes, address);
    memory.setWord(sizeAt, bytes.length);
    return address;
  }

  findDecoded(memory: Memory, bytesAt: number, count: number, sizeAt: number): boolean {
    const bytes = memory.span(bytesAt, count);
    const known = this.#images.find(
      (each) => each.bytes.length === count && each.bytes.every((byte, at) => byte === bytes[at]),
    );
    if (known) this.used.add(known);
    else this.#images.push({ bytes: bytes.slice() });
    this.#found = known?.image ?? notYetDecoded;
    memory.words(sizeAt, 2).set([this.#found.width, this.#found.height]);
    return known?.image !== null;
  }

  copyPixels(memory: Memory, rgbaAt: number): void {
    memory.bytes.set(this.#found.rgba, rgbaAt);
  }

  /** Gets what the latest check lacked. False if that was nothing. */
  async complete(device: GPUDevice | undefined): Promise<boolean> {
    const paths = [...this.#wanted];
    const images = this.#images.filter(({ image }) => image === undefined);
    this.#wanted.clear();
    await Promise.all([
      ...paths.map(async (path) => this.#files.set(path, await this.#fetch(path))),
      ...images.map(async (each) => (each.image = await decodeImage(each.bytes, device))),
    ]);
    return paths.length + images.length > 0;
  }

  async #fetch(path: string): Promise<Bytes | null> {
    try {
      const content = await this.#read(path);
      return content === undefined || content === null ? null : await bytesOf(content);
    } catch (cause) {
      throw new BrazierError('badFile', `${path}: cannot read it: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Runs `check`, which must change nothing, until it has all its files. Then runs `use`. */
export async function withFiles<T>(
  link: Link,
  source: Source,
  { images, ...options }: FileOptions,
  check: (path: string) => unknown,
  use: (path: string) => T,
): Promise<T> {
  const { path, read } = locate(source, options);
  const files = new Files(read, images);
  const run = <Result>(action: (path: string) => Result): Result => {
    link.files = files;
    try {
      return action(path);
    } finally {
      link.files = Files.none;
    }
  };
  do {
    try {
      run(check);
    } catch (error) {
      if (!(error instanceof BrazierError)) throw error; // Ours come again, unless a file mends them.
    }
  } while (await files.complete(link.gpu?.device));
  const result = run(use);
  images?.splice(0, images.length, ...files.used);
  return result;
}

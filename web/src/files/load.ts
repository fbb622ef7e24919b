// The engine reads files and decodes images at once, and a browser cannot. So the engine first lists what a load needs.
// That is fetched and decoded side by side, and then the load runs.
import { BrazierError, messageOf } from '../core/errors.js';
import type { Link } from '../engine/link.js';
import { MeshDecoding } from './decoders.js';
import { DependencyScan, type FileRole } from './dependency_scan.js';
import { type Bytes, type DecodedImage, type Encoded, type FetchedFile, Files, sameBytes } from './files.js';
import { canDecodeImages, decodeInBrowser, decodeWith, isKtx2, transcodeWith } from './images.js';
import { type LoadOptions, type Location, type ReadFile, type Source, locate } from './source.js';

export interface FileOptions extends LoadOptions {
  /** Those that an earlier load decoded. A load that succeeds leaves its own in their place. */
  decoded?: DecodedImage[];
  /** The names of the images that the load will have in memory. */
  given?: string[];
  /** That of a source that has been parsed. */
  text?: string;
}

/** It bounds how much more arrives once the files have passed a limit. */
const maxFetchesAtOnce = 32;

async function fetchFile(path: string, read: ReadFile): Promise<FetchedFile> {
  try {
    const content = await read(path);
    if (content === undefined || content === null) return null;
    // Text takes no turn of the event loop, so an editor's change can show in the very next frame.
    if (typeof content === 'string') return new TextEncoder().encode(content);
    return new Uint8Array(await new Blob([content]).arrayBuffer());
  } catch (cause) {
    return new BrazierError('badFile', `${path}: cannot read it: ${messageOf(cause)}`, { cause });
  }
}

/** Fetches each file that the scan lists into `files`, once. Returns the distinct images and meshes in them. */
async function fetchAll(link: Link, scan: DependencyScan, read: ReadFile, files: Files): Promise<Encoded[]> {
  const fetches = new Map<string, Promise<FetchedFile>>();
  const pending = new Map<number, Promise<[number, string, FetchedFile]>>();
  const encoded: Encoded[] = [];
  for (let next = 0; ;) {
    while (pending.size < maxFetchesAtOnce) {
      const path = scan.path(next);
      if (path === undefined) break;
      const number = next++;
      const fetching = fetches.get(path) ?? fetchFile(path, read);
      fetches.set(path, fetching);
      pending.set(
        number,
        fetching.then((file) => [number, path, file]),
      );
    }
    if (pending.size === 0) return encoded;

    const [number, path, file] = await Promise.race(pending.values());
    pending.delete(number);
    files.fetched.set(path, file);
    for (const each of file instanceof Uint8Array ? link.enter(() => scan.scan(number, file)) : []) {
      const known = encoded.find(({ bytes }) => sameBytes(bytes, each.bytes));
      if (known) known.attributes.push(...each.attributes);
      else encoded.push(each);
    }
  }
}

function decodeImage(bytes: Bytes, link: Link): Promise<DecodedImage['image']> | 'white' {
  const hasWorld = (link.world as Link['world'] | undefined) !== undefined;
  if (link.decoders.ktx2 && isKtx2(bytes)) return transcodeWith(link.decoders.ktx2, bytes);
  if (link.decodeImage) return decodeWith(link.decodeImage, bytes);
  if (link.decodeImage === false) return 'white';
  if (canDecodeImages()) return decodeInBrowser(bytes, hasWorld);
  link.decodeImage = false; // So that it warns once.
  if (hasWorld)
    link.log('images cannot be decoded here, so they are white; give the option decodeImage a function, or false');
  return 'white';
}

/** The engine lets a path from the root pass, which only the page's own files may use. */
function confined({ path: own, read }: Location): ReadFile {
  const folder = own.slice(0, own.lastIndexOf('/') + 1);
  return (path) => {
    if (path === own || !path.startsWith('/') || (folder !== '' && path.startsWith(folder))) return read(path);
    throw new Error(`it is outside the asset folder, ${folder || './'}; move it there, or name a wider asset folder`);
  };
}

/** Gets all that `source` needs, and then runs `load`, during which the engine can read it. */
export async function withFiles<T>(
  link: Link,
  source: Source,
  role: FileRole,
  { decoded: earlier, given = [], text, ...options }: FileOptions,
  load: (path: string) => T,
): Promise<T> {
  const location = locate(source, options, text);
  const { path } = location;
  const read = link.bounds.hasRoot && !location.isOwn ? confined(location) : location.read;
  const files = new Files();
  const scan = new DependencyScan(link, path, role);
  let encoded: Encoded[];
  try {
    for (const name of given) scan.noteGiven(name);
    encoded = await fetchAll(link, scan, read, files);
    files.passedLimit = scan.passedLimit;
  } finally {
    scan.dispose();
  }

  const decode = async ({ bytes }: Encoded): Promise<DecodedImage> =>
    earlier?.find((each) => sameBytes(each.bytes, bytes)) ?? {
      bytes,
      image: await decodeImage(bytes, link),
    };
  const isImage = ({ attributes }: Encoded) => attributes.length === 0;
  const meshes = new MeshDecoding(link.decoders, link.memory);
  [files.images] = await Promise.all([
    Promise.all(files.passedLimit ? [] : encoded.filter(isImage).map(decode)),
    meshes.prepare(
      path,
      encoded.filter((each) => !isImage(each)),
      files.passedLimit,
    ),
  ]);

  link.files = files;
  link.imports.models = meshes.imports;
  try {
    const result = load(path);
    earlier?.splice(0, earlier.length, ...files.images);
    return result;
  } finally {
    link.files = Files.none;
    link.imports.models = undefined;
  }
}

// Where a file, and the files that it names, come from.
import { BrazierError, messageOf, refuse } from '../core/errors.js';
import { disk } from './disk.js';

/** A built-in's name, a URL, a path in Node.js, a file that was dropped or fetched, or JSON that has been parsed. */
export type Source = string | URL | Blob | object;

export type FileContent = string | Blob | BufferSource;

/** A file's content, as from an archive, or nothing if there is no such file. */
export type ReadFile = (path: string) => FileContent | null | undefined | Promise<FileContent | null | undefined>;

export interface LoadOptions {
  /** In place of `fetch`. It is asked for the path that you gave, and for those that the file names, joined to it. */
  readFile?: ReadFile;
  /** For a Blob or an object: its name in errors, and the place beside which the files that it names are. */
  path?: string;
}

export interface AssetOptions {
  /** A file may name only what is in this folder or below it. Default: the folder of the file that you name. */
  assetFolder?: string | URL;
}

/** @internal The path by which the engine knows a source, and how to read it and its neighbours. */
export interface Location {
  path: string;
  read: ReadFile;
  /** It is the page's own, and so may name any file of the page's server by a path that begins with "/". */
  isOwn?: boolean;
}

const hasNoFolder = (name: string): boolean => !/[./\\]/.test(name);

async function download(url: URL): Promise<FileContent | undefined> {
  if (url.protocol === 'file:' && disk) return disk.read(url);
  const response = await fetch(url);
  // Many servers answer for a missing file with their front page.
  const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
  if (response.status === 404 || isPage) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

function decodedPath(url: URL): string {
  try {
    return decodeURIComponent(url.pathname);
  } catch {
    return url.pathname;
  }
}

function resolve(address: string | URL): URL {
  try {
    if (disk && typeof address === 'string' && !/^[a-z][a-z\d+.-]+:/i.test(address)) return disk.urlOf(address);
    return new URL(
      address,
      (globalThis as { document?: Document }).document?.baseURI ?? (disk ? undefined : location.href),
    );
  } catch (cause) {
    throw new BrazierError('badFile', `${String(address)}: ${messageOf(cause)}`, { cause });
  }
}

/** The files that it names come from its own origin, and from nowhere else. */
function onServer(url: URL): Location {
  if (!url.pathname.startsWith('/')) {
    // A bundler makes a data URL of a small file.
    const isOwn = url.protocol === 'data:' && !disk;
    const read = (path: string) => (isOwn && path.startsWith('/') ? onServer(resolve('/')).read(path) : undefined);
    return holding({ path: 'file.json', read, isOwn }, () => download(url));
  }
  const own = decodedPath(url);
  const read = (path: string) => {
    if (path === own) return download(url);
    if (!path.startsWith('/')) return undefined;
    const beside = new URL(url);
    beside.search = '';
    beside.pathname = path.split('/').map(encodeURIComponent).join('/');
    return download(beside);
  };
  return { path: own, read, isOwn: !disk && url.origin === location.origin };
}

function holding({ path, read, isOwn }: Location, content: () => ReturnType<ReadFile>): Location {
  return { path, isOwn, read: (wanted) => (wanted === path ? content() : read(wanted)) };
}

const isBytes = (source: unknown): source is FileContent =>
  source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source);

/** @internal Whether it is JSON that has been parsed, or an effect in code. */
export const isParsed = (source: unknown): source is object =>
  typeof source === 'object' &&
  source !== null &&
  !isBytes(source) &&
  !(source instanceof URL || source instanceof Promise);

/** @internal Where files may lie, as the engine is told. */
export interface Bounds {
  assetFolder?: string;
  /** Whether a path that begins with "/" may lead out of the asset folder. */
  hasRoot?: boolean;
}

/** @internal */
export function boundsOf({ assetFolder, readFile }: AssetOptions & LoadOptions): Bounds {
  if (assetFolder === undefined) return { hasRoot: !disk && !readFile };
  return { assetFolder: readFile && typeof assetFolder === 'string' ? assetFolder : decodedPath(resolve(assetFolder)) };
}

/** @internal `text` is that of a source that has been parsed. */
export function locate(source: Source, { readFile, path, ...others }: LoadOptions, text?: string): Location {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new BrazierError(
      'badArgument',
      `the options of a load have no "${unknown}"; they have readFile, path, and for an effect, images`,
    );
  if (source instanceof URL && readFile) return { path: decodedPath(source), read: readFile };
  if (typeof source === 'string' && readFile) return { path: source, read: readFile };
  if (typeof source === 'string' && hasNoFolder(source)) return { path: source, read: () => undefined };
  if (typeof source === 'string' || source instanceof URL) return onServer(resolve(source));
  if (!isBytes(source) && !isParsed(source)) refuse('what is loaded', 'a name, a URL, a Blob or parsed JSON', source);
  const content = isBytes(source) ? source : (text ?? JSON.stringify(source, null, 2));
  const given = path ?? (source instanceof File ? source.name : 'file.json');
  const name = hasNoFolder(given) ? `./${given}` : given;
  const place: Location = readFile
    ? { path: name, read: readFile }
    : onServer(resolve(path ?? encodeURIComponent(name)));
  return holding({ ...place, isOwn: place.isOwn === true && !isBytes(source) }, () => content);
}

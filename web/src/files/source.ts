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
  if (!url.pathname.startsWith('/')) return holding({ path: 'file.json', read: () => undefined }, () => download(url));
  const own = decodedPath(url);
  const read = (path: string) => {
    if (path === own) return download(url);
    if (!path.startsWith('/')) return undefined;
    const beside = new URL(url);
    beside.search = '';
    beside.pathname = path.split('/').map(encodeURIComponent).join('/');
    return download(beside);
  };
  return { path: own, read };
}

function holding({ path, read }: Location, content: () => ReturnType<ReadFile>): Location {
  return { path, read: (wanted) => (wanted === path ? content() : read(wanted)) };
}

/** @internal As the engine knows it. */
export function assetPath({ assetFolder, readFile }: AssetOptions & LoadOptions): string | undefined {
  if (assetFolder === undefined || (readFile && typeof assetFolder === 'string')) return assetFolder;
  return decodedPath(resolve(assetFolder));
}

/** @internal */
export function locate(source: Source, { readFile, path, ...others }: LoadOptions): Location {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new BrazierError('badArgument', `the options of a load have no "${unknown}"; they have readFile, path`);
  if (source instanceof URL && readFile) return { path: decodedPath(source), read: readFile };
  if (typeof source === 'string' && readFile) return { path: source, read: readFile };
  if (typeof source === 'string' && hasNoFolder(source)) return { path: source, read: () => undefined };
  if (typeof source === 'string' || source instanceof URL) return onServer(resolve(source));
  if (typeof source !== 'object' || (source as unknown) === null || source instanceof Promise) {
    refuse('what is loaded', 'a name, a URL, a Blob or parsed JSON', source);
  }
  const isBytes = source instanceof Blob || source instanceof ArrayBuffer || ArrayBuffer.isView(source);
  const content = isBytes ? (source as FileContent) : JSON.stringify(source, null, 2);
  const given = path ?? (source instanceof File ? source.name : 'file.json');
  const name = hasNoFolder(given) ? `./${given}` : given;
  return holding(
    readFile ? { path: name, read: readFile } : onServer(resolve(path ?? encodeURIComponent(name))),
    () => content,
  );
}

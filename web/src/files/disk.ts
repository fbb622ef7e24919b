// Files in Node.js. Its modules are asked for as it runs, so that no bundler for a browser sees them.

/** What we use of them. */
interface Modules {
  'node:fs/promises': { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  'node:url': { pathToFileURL(path: string): URL };
}

interface Platform {
  location?: unknown;
  process?: { getBuiltinModule?: <Name extends keyof Modules>(name: Name) => Modules[Name] };
}

const { location, process } = globalThis as Platform;
const builtin = location === undefined ? process?.getBuiltinModule : undefined;

/** @internal Undefined in a page or a worker. */
export const disk = builtin && {
  urlOf: (path: string): URL => builtin('node:url').pathToFileURL(path),

  /** Undefined if there is no such file. */
  async read(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
    try {
      return await builtin('node:fs/promises').readFile(url);
    } catch (error) {
      if ((error as { code?: string }).code === 'ENOENT') return undefined;
      throw error;
    }
  },
};

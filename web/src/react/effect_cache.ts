import { Flattened } from '../files/definition.js';
import { isParsed } from '../files/source.js';
import type { Effect, Source } from '../index.js';
import type { Brazier } from '../three/index.js';
import { Resource } from './resource.js';

/** Effects that no component uses are kept for the next, up to so many. */
const mostIdle = 32;

const keys = new WeakMap<object, string>();
let objects = 0;

/** A definition goes by what it holds, since one that is written in a component is a new object in each render. */
function keyOf(source: unknown, isImage = false): string {
  if (typeof source !== 'object' || source === null || source instanceof URL) return String(source);
  let key = keys.get(source);
  if (key !== undefined) return key;
  const flattened = !isImage && isParsed(source) ? new Flattened(source) : undefined;
  const images = [...(flattened?.images.values() ?? [])].map((image) => keyOf(image, true));
  keys.set(source, (key = flattened ? [flattened.text, ...flattened.mistakes, ...images].join() : `#${objects++}`));
  return key;
}

export interface CachedEffect {
  resource: Resource<Effect>;
  /** For as long as a component is mounted. It returns what ends that. */
  hold: () => () => void;
}

/** The effects that components have asked for, each loaded once. */
export class EffectCache {
  readonly #brazier: Promise<Brazier>;
  readonly #entries = new Map<string, CachedEffect>();
  /** From the longest idle. */
  readonly #idle = new Set<string>();

  constructor(brazier: Promise<Brazier>) {
    this.#brazier = brazier;
  }

  get(source: Source): CachedEffect {
    const key = keyOf(source);
    let entry = this.#entries.get(key);
    if (entry) return entry;
    let users = 0;
    const loading = this.#brazier.then((brazier) => brazier.load(source));
    entry = {
      resource: new Resource(loading, () => this.#entries.get(key) === entry && this.#entries.delete(key)),
      hold: () => {
        users++;
        this.#idle.delete(key);
        return () => {
          if (--users === 0) this.#retire(key);
        };
      },
    };
    this.#entries.set(key, entry);
    return entry;
  }

  #retire(key: string): void {
    this.#idle.add(key);
    // Later, since what has just been unmounted may be about to be mounted again.
    setTimeout(() => {
      for (const oldest of [...this.#idle].slice(0, -mostIdle)) {
        this.#entries.get(oldest)?.resource.value?.dispose();
        this.#entries.delete(oldest);
        this.#idle.delete(oldest);
      }
    });
  }
}

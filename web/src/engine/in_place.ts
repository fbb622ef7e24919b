// Reading a result over the last one, so that a call in every frame makes next to no garbage.
import { Handle } from '../core/handle.js';
import type { Codec } from './codecs.js';
import type { Link } from './link.js';
import type { Memory } from './memory.js';

type Flat = NonNullable<Codec['flat']>;

/** A typed array over a list in the engine's memory. It is made anew only if the list, or that memory, has moved. */
class Window {
  address = 0;
  bytes = 0;
  readonly #memory: Memory;
  readonly #flat: Flat;
  #array: InstanceType<Flat> | undefined;

  constructor(memory: Memory, flat: Flat) {
    this.#memory = memory;
    this.#flat = flat;
  }

  get array(): ArrayBufferView {
    const { buffer } = this.#memory.bytes;
    const old = this.#array;
    if (old?.buffer === buffer && old.byteOffset === this.address && old.byteLength === this.bytes) return old;
    return (this.#array = new this.#flat(buffer, this.address, this.bytes / this.#flat.BYTES_PER_ELEMENT));
  }
}

/** Keeps one value up to date with what is at an address. */
export type Reader = (at: number) => unknown;

function listReader(item: Codec, link: Link): Reader {
  const readers: Reader[] = [];
  const items: unknown[] = [];
  return (at) => {
    const address = link.memory.word(at);
    const count = link.memory.word(at + 4);
    for (let number = 0; number < count; number++)
      items[number] = (readers[number] ??= readerOf(item, link))(address + number * item.size);
    items.length = count;
    return items;
  };
}

function structReader(fields: NonNullable<Codec['fields']>, link: Link): Reader {
  const value: Record<string, unknown> = {};
  const steps = [...fields].map(([key, { codec, offset }]): ((at: number) => void) => {
    const { item } = codec;
    if (!item?.flat) {
      const read = readerOf(codec, link);
      return (at) => {
        value[key] = read(at + offset);
      };
    }
    const window = new Window(link.memory, item.flat);
    Object.defineProperty(value, key, { enumerable: true, get: () => window.array });
    return (at) => {
      window.bytes = link.memory.word(at + offset + 4) * item.size;
      window.address = window.bytes > 0 ? link.memory.word(at + offset) : 0;
    };
  });
  return (at) => {
    for (const step of steps) step(at);
    return value;
  };
}

/** Objects and arrays are the same ones each time. A struct's lists of numbers are views, and not copies. */
export function readerOf(codec: Codec, link: Link): Reader {
  if (codec.fields) return structReader(codec.fields, link);
  if (codec.item) return listReader(codec.item, link);
  let last: unknown;
  return (at) => {
    const isSame = last instanceof Handle && last.id === link.memory.view.getBigUint64(at, true);
    return isSame ? last : (last = codec.read(link, at));
  };
}

// Writing JavaScript's values as the C API's types, and reading them back.
import { BrazierError, refuse } from '../core/errors.js';
import { plainColor } from '../core/values.js';
import { layouts } from '../generated/abi.js';
import { nativeFunction, snakeCase } from './engine.js';
import type { Link } from './link.js';
import { enumCodec, handleCodec, scalars } from './scalars.js';

interface FlatArray extends ArrayBufferView {
  readonly length: number;
  set(values: never): void;
  slice(): unknown;
}

export interface Codec {
  size: number;
  align: number;
  /** The typed array that can stand for a list of these. */
  flat?: { BYTES_PER_ELEMENT: number; new (buffer: ArrayBuffer, offset: number, length: number): FlatArray };
  /** As an argument, if it is no struct. */
  pass?: (value: unknown, name: string, link: Link) => number | bigint;
  /** For a struct. */
  fields?: ReadonlyMap<string, { codec: Codec; offset: number }>;
  /** For a list. */
  item?: Codec;
  /** Writes its defaults. */
  reset?: (link: Link, at: number) => void;
  write(link: Link, at: number, value: unknown, name: string): void;
  read(link: Link, at: number): unknown;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const isList = (value: unknown): value is ArrayLike<unknown> => isObject(value) && typeof value.length === 'number';

/** Puts a value in scratch memory, and returns its address. */
export function place(codec: Codec, link: Link, value: unknown, name: string): number {
  const at = link.memory.scratch(codec.size);
  codec.reset?.(link, at);
  codec.write(link, at, value, name);
  return at;
}

function isFlat(item: Codec, values: ArrayLike<unknown>): boolean {
  if (item.flat === undefined) return false;
  if (values instanceof item.flat || (item.flat === Uint8Array && values instanceof Uint8ClampedArray)) return true;
  if (item.flat !== Float32Array) return false;
  // In a plain array of colours, a number is a hex code.
  return ArrayBuffer.isView(values) || (item !== codecOf('Color') && typeof values[0] === 'number');
}

/** Puts a list in scratch memory, and returns its address and its number of items. */
export function placeList(item: Codec, link: Link, values: unknown, name: string): [number, number] {
  if (!isList(values)) refuse(name, 'an array', values);
  if (item.flat && isFlat(item, values)) {
    const parts = item.size / item.flat.BYTES_PER_ELEMENT;
    if (values.length % parts !== 0) {
      throw new BrazierError('badArgument', `${name} has ${values.length} numbers, which is no multiple of ${parts}`);
    }
    const at = link.memory.scratch((values.length / parts) * item.size);
    new item.flat(link.memory.bytes.buffer, at, values.length).set(values as never);
    return [at, values.length / parts];
  }
  const at = link.memory.scratch(values.length * item.size);
  const itemName = `an item of ${name}`;
  for (let number = 0; number < values.length; number++) {
    item.reset?.(link, at + number * item.size);
    item.write(link, at + number * item.size, values[number], itemName);
  }
  return [at, values.length];
}

function readItems(item: Codec, link: Link, at: number, count: number): unknown[] {
  return Array.from({ length: count }, (_, number) => item.read(link, at + number * item.size));
}

function listCodec(item: Codec): Codec {
  return {
    size: 8,
    align: 4,
    item,
    write(link, at, value, name) {
      const list = placeList(item, link, value, name);
      link.memory.words(at, 2).set(list);
    },
    read(link, at) {
      const [address, count] = [link.memory.word(at), link.memory.word(at + 4)];
      if (!item.flat) return readItems(item, link, address, count);
      return new item.flat(
        link.memory.bytes.buffer,
        address,
        (count * item.size) / item.flat.BYTES_PER_ELEMENT,
      ).slice();
    },
  };
}

/** A matrix needs all its numbers. Other arrays may be short. */
function arrayCodec(item: Codec, count: number): Codec {
  return {
    size: item.size * count,
    align: item.align,
    write(link, at, value, name) {
      if (!isList(value) || value.length > count || (item.pass && value.length < count)) {
        refuse(name, `an array of ${item.pass ? '' : 'at most '}${count}`, value);
      }
      for (let number = 0; number < value.length; number++)
        item.write(link, at + number * item.size, value[number], name);
    },
    read: (link, at) => readItems(item, link, at, count),
  };
}

function optionalCodec(item: Codec): Codec {
  const pass = (value: unknown, name: string, link: Link) => (value === undefined ? 0 : place(item, link, value, name));
  return {
    size: 4,
    align: 4,
    pass,
    write(link, at, value, name) {
      link.memory.setWord(at, pass(value, name, link));
    },
    read: (link, at) => (link.memory.word(at) === 0 ? undefined : item.read(link, link.memory.word(at))),
  };
}

/** A list of these is read as one typed array. */
const flatStructs: Record<string, Codec['flat']> = {
  DrawRecord: Uint32Array,
  ListInstance: Float32Array,
  ListLight: Float32Array,
};

function structCodec(type: string, declared: [string, string][]): Codec {
  let size = 0;
  let align = 1;
  const roundedUp = (to: number) => Math.ceil(size / to) * to;
  const fields = new Map(
    declared.map(([key, fieldType]) => {
      const codec = codecOf(fieldType);
      const offset = roundedUp(codec.align);
      size = offset + codec.size;
      align = Math.max(align, codec.align);
      return [key, { codec, offset }];
    }),
  );
  size = roundedUp(align);
  const defaults = `default_${snakeCase(type)}`;
  let writeDefaults: ((at: number) => unknown) | null | undefined;
  return {
    size,
    align,
    fields,
    flat: flatStructs[type],
    reset(link, at) {
      if (writeDefaults === undefined) writeDefaults = nativeFunction(link.engine, defaults) ?? null;
      if (writeDefaults) writeDefaults(at);
      else link.memory.bytes.fill(0, at, at + size);
    },
    write(link, at, value, name) {
      if (!isObject(value) || Symbol.iterator in value || value instanceof Promise)
        refuse(name, 'a plain object', value);
      for (const key in value) {
        const field = fields.get(key);
        if (!field)
          throw new BrazierError('badArgument', `${name} has no "${key}"; it has ${[...fields.keys()].join(', ')}`);
        if (value[key] !== undefined) field.codec.write(link, at + field.offset, value[key], key);
      }
    },
    read(link, at) {
      const value: Record<string, unknown> = {};
      for (const [key, { codec, offset }] of fields) value[key] = codec.read(link, at + offset);
      return value;
    },
  };
}

/** An array or an object. A colour may lack its alpha, and a scale may be one number. */
function vectorCodec(keys: string[], struct: Codec): Codec {
  const isColor = keys[0] === 'r';
  const wanted = isColor ? 'a colour' : `[${keys.join(', ')}] or { ${keys.join(', ')} }`;
  return {
    ...struct,
    flat: Float32Array,
    reset: undefined,
    write(link, at, given, name) {
      let value = isColor ? plainColor(given, name) : given;
      if (typeof value === 'number' && (name === 'scale' || name === 'size')) value = [value, value, value];
      if (!isObject(value)) refuse(name, wanted, given);
      const listed = isList(value);
      if (listed && (value.length as number) > keys.length) refuse(name, wanted, given);
      for (let part = 0; part < keys.length; part++) {
        const number = value[listed ? part : (keys[part] as string)] ?? (isColor && part === 3 ? 1 : undefined);
        if (typeof number !== 'number') refuse(name, wanted, given);
        link.memory.view.setFloat32(at + 4 * part, number, true);
      }
    },
  };
}

function valueCodec(struct: Codec): Codec {
  return {
    ...struct,
    write(link, at, value, name) {
      const key = typeof value === 'number' ? 'number' : isObject(value) && 'x' in value ? 'vector' : 'color';
      struct.write(link, at, { [key]: value ?? null }, name);
    },
    read(link, at) {
      const { number, color, vector } = struct.read(link, at) as Record<string, unknown>;
      return color ?? vector ?? number;
    },
  };
}

function makeCodec(type: string): Codec {
  if (type.endsWith('?')) return optionalCodec(codecOf(type.slice(0, -1)));
  const [base = '', count] = type.split('[');
  if (count !== undefined) return arrayCodec(codecOf(base), parseInt(count));
  const { fields, members, item } = layouts[type] ?? {};
  if (item !== undefined) return listCodec(codecOf(item));
  if (members) return enumCodec(members);
  if (!fields) return scalars[type] ?? handleCodec(type);
  const struct = structCodec(type, fields);
  if (type === 'Value') return valueCodec(struct);
  return /^(Vec.|Quat|Color)$/.test(type)
    ? vectorCodec(
        fields.map(([key]) => key),
        struct,
      )
    : struct;
}

const made = new Map<string, Codec>();

export function codecOf(type: string): Codec {
  let codec = made.get(type);
  if (!codec) made.set(type, (codec = makeCodec(type)));
  return codec;
}

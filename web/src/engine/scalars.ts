// Values that WebAssembly passes as one number.
import { BrazierError, refuse } from '../core/errors.js';
import { Handle } from '../core/handle.js';
import type { Codec } from './codecs.js';
import type { Link } from './link.js';

type Wire = number | bigint;

const slots = {
  u8: [
    1,
    Uint8Array,
    (view, at) => view.getUint8(at),
    (view, at, wire) => {
      view.setUint8(at, wire as number);
    },
  ],
  i32: [
    4,
    Int32Array,
    (view, at) => view.getInt32(at, true),
    (view, at, wire) => {
      view.setInt32(at, wire as number, true);
    },
  ],
  u32: [
    4,
    Uint32Array,
    (view, at) => view.getUint32(at, true),
    (view, at, wire) => {
      view.setUint32(at, wire as number, true);
    },
  ],
  u64: [
    8,
    BigUint64Array,
    (view, at) => view.getBigUint64(at, true),
    (view, at, wire) => {
      view.setBigUint64(at, wire as bigint, true);
    },
  ],
  f32: [
    4,
    Float32Array,
    (view, at) => view.getFloat32(at, true),
    (view, at, wire) => {
      view.setFloat32(at, wire as number, true);
    },
  ],
  f64: [
    8,
    Float64Array,
    (view, at) => view.getFloat64(at, true),
    (view, at, wire) => {
      view.setFloat64(at, wire as number, true);
    },
  ],
} satisfies Record<
  string,
  [number, Codec['flat'], (view: DataView, at: number) => Wire, (view: DataView, at: number, wire: Wire) => void]
>;

function scalar(
  slot: keyof typeof slots,
  pass: (value: unknown, name: string, link: Link) => Wire,
  revive?: (wire: Wire, link: Link) => unknown,
): Codec {
  const [size, flat, get, set] = slots[slot];
  return {
    size,
    align: size,
    flat: revive ? undefined : flat,
    pass,
    write(link, at, value, name) {
      const wire = pass(value, name, link);
      set(link.memory.view, at, wire);
    },
    read: (link, at) => (revive ? revive(get(link.memory.view, at), link) : get(link.memory.view, at)),
  };
}

export function real(value: unknown, name: string): number {
  return typeof value === 'number' ? value : refuse(name, 'a number', value);
}

function whole(least: number, most: number) {
  return (value: unknown, name: string): number => {
    // JavaScript's bit operators give signed numbers.
    const number = name === 'layers' || name === 'seed' ? unsigned(real(value, name)) : real(value, name);
    return Number.isInteger(number) && number >= least && number <= most
      ? number
      : refuse(name, `a whole number from ${least} to ${most}`, value);
  };
}

const unsigned = (number: number): number => (number === (number | 0) ? number >>> 0 : number);
const exactWhole = whole(0, Number.MAX_SAFE_INTEGER);
const isWide = (value: unknown): value is bigint => typeof value === 'bigint' && value === BigInt.asUintN(64, value);

/** All but an event's key are read back as numbers, from which a larger bigint would lose bits. */
function wide(value: unknown, name: string): bigint {
  if (!isWide(value)) return BigInt(exactWhole(value, name));
  return name === 'event' ? value : BigInt(exactWhole(Number(value), name));
}

function text(value: unknown, name: string, link: Link): number {
  if (typeof value !== 'string' || value.includes('\0')) refuse(name, 'a string with no NUL in it', value);
  return link.memory.scratchText(value);
}

const gpuObject = (type: 'GPUCommandEncoder' | 'GPUTextureView'): Codec =>
  scalar('u32', (value, name, link) =>
    value instanceof globalThis[type] ? link.lend(value) : refuse(name, `a ${type}`, value),
  );

export const scalars: Partial<Record<string, Codec>> = {
  bool: scalar(
    'u8',
    (value, name) => (typeof value === 'boolean' ? Number(value) : refuse(name, 'true or false', value)),
    Boolean,
  ),
  u8: scalar('u8', whole(0, 255)),
  i32: scalar('i32', whole(-(2 ** 31), 2 ** 31 - 1)),
  u32: scalar('u32', whole(0, 2 ** 32 - 1)),
  u64: scalar('u64', wide, Number),
  f32: scalar('f32', real),
  f64: scalar('f64', real),
  pointer: scalar('u32', real),
  text: scalar('u32', text, (address, link) => link.memory.text(Number(address))),
  GPUCommandEncoder: gpuObject('GPUCommandEncoder'),
  GPUTextureView: gpuObject('GPUTextureView'),
};

export function enumCodec(members: string[]): Codec {
  const pass = (value: unknown, name: string): number => {
    const number = members.indexOf(value as string);
    return number >= 0 ? number : refuse(name, `one of "${members.join('", "')}"`, value);
  };
  return scalar('u32', pass, (number) => members[Number(number)]);
}

export function handleCodec(kind: string): Codec {
  const wanted = `${/^[EI]/.test(kind) ? 'an' : 'a'} ${kind}`;
  if (kind === 'Instance' || kind === 'Tween') {
    return scalar('u64', (value, name) => (isWide(value) ? value : refuse(name, wanted, value)));
  }
  const pass = (value: unknown, name: string, link: Link): bigint => {
    if (value === null) return 0n;
    if (value instanceof Promise) throw new BrazierError('badArgument', `${name} is a promise; await it first`);
    if (!(value instanceof Handle) || value.kind !== kind) refuse(name, wanted, value);
    if (value.link !== link) throw new BrazierError('badArgument', `${name} belongs to another world`);
    return value.id;
  };
  return scalar('u64', pass, (id, link) => link.revive(kind, id as bigint));
}

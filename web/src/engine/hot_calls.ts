// Calls that a game makes for hundreds of plays in every frame. They skip the marshaller, and make no garbage. Each returns
// undefined for what it cannot take, or if the engine refuses, and the ordinary call then says why.
import type { Quat, Vec3 } from '../core/values.js';
import { type Codec, codecOf } from './codecs.js';
import { type Engine, nativeFunction } from './engine.js';
import type { Link } from './link.js';

type Native = NonNullable<ReturnType<typeof nativeFunction>>;

/** A position, a rotation and a scale. */
const poseBytes = 40;
/** Parameters' names stay in the engine's memory, up to so many. */
const mostNames = 1024;

const isObject = (value: unknown): value is Partial<Record<string, unknown>> =>
  typeof value === 'object' && value !== null;
const isVector = (value: unknown): value is Vec3 =>
  isObject(value) && typeof value.x === 'number' && typeof value.y === 'number' && typeof value.z === 'number';

export function writeVector(view: DataView, at: number, { x, y, z }: Vec3): void {
  view.setFloat32(at, x, true);
  view.setFloat32(at + 4, y, true);
  view.setFloat32(at + 8, z, true);
}

/** An object or an array, of three numbers or of a quaternion's four. It returns false for anything else. */
function writeParts(view: DataView, at: number, value: unknown, count: 3 | 4): boolean {
  if (Array.isArray(value)) {
    for (let part = 0; part < count; part++) {
      const number: unknown = value[part];
      if (typeof number !== 'number') return false;
      view.setFloat32(at + 4 * part, number, true);
    }
    return value.length === count;
  }
  if (!isVector(value)) return false;
  writeVector(view, at, value);
  if (count === 3) return true;
  const { w } = value as Partial<Quat>;
  view.setFloat32(at + 12, w ?? NaN, true);
  return typeof w === 'number';
}

export class HotCalls {
  readonly #engine: Engine;
  readonly #places: Record<'world_move' | 'world_teleport', Record<'plain' | 'scaled', Native>>;
  readonly #play: Native;
  readonly #set: Native;
  readonly #fields: NonNullable<Codec['fields']>;
  readonly #pose: number;
  /** A BrazierValue that is a number. */
  readonly #value: number;
  /** A BrazierPlayOptions. One with the defaults follows it. */
  readonly #options: number;
  readonly #optionsBytes: number;
  readonly #names = new Map<string, number>();

  constructor(engine: Engine) {
    const native = (name: string) => nativeFunction(engine, name) as Native;
    const both = (name: string) => ({ plain: native(name), scaled: native(`${name}_scaled`) });
    const [value, options] = [codecOf('Value'), codecOf('PlayOptions')];
    this.#engine = engine;
    this.#places = { world_move: both('world_move'), world_teleport: both('world_teleport') };
    this.#play = native('world_play');
    this.#set = native('world_set');
    this.#fields = options.fields ?? new Map();
    this.#optionsBytes = options.size;
    this.#pose = engine.memory.allocate(poseBytes + 2 * options.size + value.size);
    this.#options = this.#pose + poseBytes;
    this.#value = this.#options + 2 * options.size;
    native('default_play_options')(this.#options + options.size);
    engine.memory.bytes.fill(0, this.#value, this.#value + value.size);
  }

  /** It takes a position, a quaternion, and options that are one number or boolean. It returns the play's id. */
  start(link: Link, effect: bigint, options: object): bigint | undefined {
    const engine = this.#engine;
    if (engine.caller) return undefined;
    const { memory } = engine;
    const [world, at] = [link.world.pointer, this.#options];
    memory.bytes.copyWithin(at, at + this.#optionsBytes, at + 2 * this.#optionsBytes);
    engine.caller = link;
    try {
      for (const key in options) if (!this.#writeOption(link, key, options[key as never])) return undefined;
      return this.#play(world, effect, at, 0, 0, this.#pose) < 0
        ? undefined
        : memory.view.getBigUint64(this.#pose, true);
    } finally {
      link.leave();
    }
  }

  place(
    link: Link,
    how: 'world_move' | 'world_teleport',
    play: bigint,
    position: unknown,
    rotation: unknown,
    scale: unknown,
  ): boolean | undefined {
    const { memory, caller } = this.#engine;
    const { view } = memory;
    const at = this.#pose;
    if (caller || !writeParts(view, at, position, 3)) return undefined;
    if (rotation !== undefined && !writeParts(view, at + 12, rotation, 4)) return undefined;
    if (typeof scale === 'number') view.setFloat32(at + 28, scale, true);
    else if (scale !== undefined && !writeParts(view, at + 28, scale, 3)) return undefined;
    const native = typeof scale === 'object' ? this.#places[how].scaled : this.#places[how].plain;
    const world = link.world.pointer;
    this.#engine.caller = link;
    return this.#end(
      link,
      native(world, play, at, rotation === undefined ? 0 : at + 12, scale === undefined ? 0 : at + 28),
    );
  }

  /** `name` is that of a parameter that takes a number. */
  set(link: Link, play: bigint, name: string, value: number): boolean | undefined {
    const { memory, caller } = this.#engine;
    let address = this.#names.get(name);
    if (caller || (address === undefined && this.#names.size === mostNames)) return undefined;
    if (address === undefined) {
      const bytes = new TextEncoder().encode(`${name}\0`);
      this.#names.set(name, (address = memory.allocate(bytes.length)));
      memory.bytes.set(bytes, address);
    }
    memory.view.setFloat32(this.#value, value, true);
    const world = link.world.pointer;
    this.#engine.caller = link;
    return this.#end(link, this.#set(world, play, address, this.#value));
  }

  #writeOption(link: Link, key: string, value: unknown): boolean {
    const field = this.#fields.get(key);
    if (!field) return key === 'parameters' && value === undefined;
    const at = this.#options + field.offset;
    if (typeof value === 'object') {
      const { view } = link.memory;
      return key === 'position' ? writeParts(view, at, value, 3) : key === 'rotation' && writeParts(view, at, value, 4);
    }
    if (value !== undefined) field.codec.write(link, at, value, key);
    return true;
  }

  #end(link: Link, status: number): boolean | undefined {
    link.leave();
    return status < 0 ? undefined : status === 0;
  }
}

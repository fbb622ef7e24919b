import type { BufferGeometry, Object3D } from 'three';
import { BrazierError } from '../../core/errors.js';
import { cannot } from './refusals.js';
import type { Key, Role, Scribe, Xyzw } from './scribe.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Games read it as three.quarks types it.
export type Json = Record<string, any>;

/** The methods through which three.quarks would run a game's own code. */
const hooks = ['initialize', 'update', 'frameUpdate', 'startGen', 'genValue', 'genColor'];
const builtIn = new WeakSet<object>();

function copied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copied);
  if (typeof value !== 'object' || value === null) return value;
  if ('isObject3D' in value || 'isBufferGeometry' in value || 'emitter' in value) return value;
  if ('clone' in value) return (value as Part).clone();
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copied(part)]));
}

/** A generator, a shape or a behaviour. It is only a description: the engine runs it. */
export abstract class Part {
  /** @internal */
  abstract describe(to: Scribe): void;

  toJSON(): Json {
    const writer = new JsonWriter();
    this.describe(writer);
    return writer.json;
  }

  /** It shares any geometry or sub-emitter. */
  clone(): this {
    const copy = Object.create(Object.getPrototypeOf(this) as object) as this;
    for (const [key, value] of Object.entries(this)) Reflect.set(copy, key, copied(value));
    return copy;
  }
}

/** @internal Notes that the engine knows what these classes do. */
export function declareBuiltIn(...classes: { prototype: Part }[]): void {
  for (const { prototype } of classes) builtIn.add(prototype);
}

/** @internal Throws unless it is a built-in part, or of a subclass that runs no code on particles. */
export function vet(part: unknown, role: Role, key: Key): Part {
  const place = typeof key === 'string' ? ` as ${key}` : '';
  if (typeof part !== 'object' || part === null)
    throw new BrazierError(
      'badArgument',
      `three.quarks needs a ${role}${place}, such as a ConstantValue, and not ${String(part)}`,
    );
  let base: object | null = part;
  while (base && !builtIn.has(base)) base = Object.getPrototypeOf(base) as object | null;
  const name = part.constructor === Object ? ((part as Json).type as string | undefined) : part.constructor.name;
  const thing = `the ${role} ${name ?? 'that is given'}${place}`;
  if (!base) cannot(`${thing}, which is not one of its own (if it is from "quarks.core", alias that too)`, role);
  const own = hooks.find((hook) => Reflect.get(part, hook) !== Reflect.get(base, hook));
  if (own !== undefined) cannot(`${thing}, which has its own ${own}()`, role);
  return part as Part;
}

/** @internal Writes three.quarks's JSON. */
export class JsonWriter implements Scribe {
  readonly json: Json = {};
  /** Those that it has named. */
  readonly geometries = new Set<BufferGeometry>();
  protected readonly keys: Key[] = [];
  readonly #open: Json[] = [this.json];

  number(key: Key, value: number): void {
    this.put(key, value);
  }

  choice(key: Key, value: string | number | boolean | undefined): void {
    if (value !== undefined) this.put(key, value);
  }

  color(key: Key, { x, y, z, w = 1 }: Xyzw, hasAlpha: boolean): void {
    this.put(key, { r: x, g: y, b: z, ...(hasAlpha && { a: w }) });
  }

  part(key: Key, value: unknown, role: Role): void {
    this.open(key);
    vet(value, role, key).describe(this);
    this.close();
  }

  emitter(key: Key, value: Object3D | undefined): void {
    this.put(key, value?.uuid ?? '');
  }

  geometry(key: Key, value: BufferGeometry | undefined): void {
    if (value) this.geometries.add(value);
    this.put(key, value?.uuid ?? '');
  }

  open(key: Key, length?: number): void {
    const inner = length === undefined ? {} : [];
    this.put(key, inner);
    this.#open.push(inner);
    this.keys.push(key);
  }

  close(): void {
    this.#open.pop();
    this.keys.pop();
  }

  put(key: Key, value: unknown): void {
    (this.#open.at(-1) as Json)[key] = value;
  }
}

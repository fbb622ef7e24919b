// An effect that is an object, as the text and the images that the engine reads.
import { type GeometryLike, type ImageSource, flippedUvs, trianglesOf } from '../core/assets.js';
import { BrazierError } from '../core/errors.js';
import type { Color, Vec3 } from '../core/values.js';
import type { EffectDefinition } from '../generated/effect_format.js';

/** @internal On an effect file that brazier/vite has imported: the addresses of its images, by the names that it has. */
export const bundledImages = Symbol.for('brazier.images');
/** @internal On what brazier/vite reloads: a set of functions to call when it has changed. */
export const hotListeners = Symbol.for('brazier.listeners');

/** An effect in code. Its mistakes are thrown together when it is loaded. */
export function defineEffect(definition: EffectDefinition): EffectDefinition {
  return { format: 'brazier-effect', version: 1, ...definition };
}

/** As a file's. */
const mostNesting = 200;

const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  [Object.prototype, null].includes(Object.getPrototypeOf(value) as null);

/** @internal It shares the textures, geometries and other objects of classes. */
export function copyOf<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (!isPlain(value)) return value;
  return { ...value, ...Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyOf(part)])) };
}

const isImage = (value: object): value is ImageSource =>
  'isTexture' in value ||
  'rgba' in value ||
  value instanceof Blob ||
  value instanceof URL ||
  (!isPlain(value) && 'width' in value && !('x' in value));

const rowsOf = (flat: Float32Array | undefined, width: number) =>
  flat && Array.from({ length: flat.length / width }, (_, row) => [...flat.subarray(row * width, (row + 1) * width)]);

const encoded = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** @internal */
export class Flattened {
  readonly text: string;
  readonly images = new Map<string, ImageSource | string>();
  /** Those that the engine will not see. */
  readonly mistakes: string[] = [];
  readonly #isLinear: boolean;
  /** It is no three.quarks export, whose vectors are objects. */
  readonly #isOurs: boolean;

  constructor(definition: object) {
    const { colorSpace, [bundledImages]: bundled } = definition as { colorSpace?: string; [bundledImages]?: object };
    this.#isLinear = colorSpace === 'linear';
    this.#isOurs = 'emitters' in definition;
    for (const [name, address] of Object.entries(bundled ?? {})) this.images.set(name, address as string);
    this.text = JSON.stringify(this.#plain(definition, []), null, 2);
  }

  #plain(value: unknown, keys: (string | number)[]): unknown {
    if (typeof value === 'bigint' || typeof value === 'symbol')
      return this.#note(keys, `this cannot be a ${typeof value}`);
    if (typeof value === 'function')
      return this.#note(keys, 'this cannot be a function; write a formula in quotes, such as "1 - t"');
    if (typeof value !== 'object' || value === null) return value;
    if (keys.length > mostNesting) throw new BrazierError('badFile', `${pathOf(keys.slice(0, 6))}: this holds itself`);
    if (value instanceof Promise) return this.#note(keys, 'this is a promise; await it first');
    if (Array.isArray(value)) return value.map((item, place) => this.#plain(item, [...keys, place]));
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
    if (isImage(value)) {
      const name = [...this.images].find(([, image]) => image === value)?.[0] ?? pathOf(keys);
      this.images.set(name, value);
      return name;
    }
    if ('isBufferGeometry' in value) return this.#mesh(value as unknown as GeometryLike, keys.at(-1) === 'shape');
    if ('isColor' in value) return this.#color(value);
    if ('isVector3' in value || (this.#isOurs && Object.keys(value).sort().join() === 'x,y,z')) {
      const { x, y, z } = value as Vec3;
      return [x, y, z];
    }
    if ('toJSON' in value) return value;
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, this.#plain(part, [...keys, key])]));
  }

  /** A number stands in for it, so that the engine can go on to the other mistakes. */
  #note(keys: (string | number)[], cause: string): number | undefined {
    this.mistakes.push(`${pathOf(keys)}: ${cause}`);
    return typeof keys.at(-1) === 'number' ? 1 : undefined;
  }

  #color(color: object): number[] {
    const { getRGB } = color as { getRGB?: (target: object, colorSpace: string) => Color };
    const { r, g, b } = (this.#isLinear ? undefined : getRGB?.call(color, {}, 'srgb')) ?? (color as Color);
    return [r, g, b];
  }

  #mesh(geometry: GeometryLike, isSurface: boolean): object {
    const { positions, indices, normals, uvs, colors } = trianglesOf(geometry);
    const surface = { positions: rowsOf(positions, 3), indices: [...indices] };
    if (isSurface) return { type: 'mesh', ...surface };
    const own = colors?.map((level, at) => (this.#isLinear || at % 4 === 3 ? level : encoded(level)));
    return {
      type: 'triangles',
      ...surface,
      normals: rowsOf(normals, 3),
      uvs: rowsOf(flippedUvs(uvs), 2),
      colors: rowsOf(own, 4),
    };
  }
}

/** @internal Such as "emitters[0].life". */
export function pathOf(keys: (string | number)[]): string {
  return keys.map((key, at) => (typeof key === 'number' ? `[${key}]` : at === 0 ? key : `.${key}`)).join('');
}

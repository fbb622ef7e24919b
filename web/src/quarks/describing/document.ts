// A system and its sub-emitters as a three.quarks export, for the engine's importer.
import type { Object3D } from 'three';
import { BrazierError } from '../../core/errors.js';
import { pathOf } from '../../files/definition.js';
import type { EffectSource, NamedImage } from '../../generated/types.js';
import type { ParticleSystem } from '../particle_system.js';
import { type Json, JsonWriter } from '../parts/part.js';
import type { Key, Xyzw } from '../parts/scribe.js';
import { jsonOfGeometry, pixelsOf } from './assets.js';
import { type Look, mapOf } from './look.js';
import type { Scaling } from './reading.js';

/** The values that a parameter's effect is made for. A colour has none. */
export type Range = [least: number, most: number] | undefined;

/** A game may give Infinity to mean for ever. */
const largest = 2 ** 30;

export const withinReach = (value: number): number => Math.min(Math.max(value, -largest), largest);

/** A parameter is named for the slot that it has in a Reading. */
export const nameOfSlot = (slot: number): string => `p${slot}`;

/** It counts slots as a Reading does. */
export class SystemDocument extends JsonWriter {
  /** For each slot, the first of its number or colour. */
  readonly firstSlots: number[] = [];
  readonly #paths: string[] = [];
  readonly #systems: ParticleSystem[];
  readonly #images: NamedImage[] = [];
  readonly #tables = { materials: [] as Json[], textures: [] as Json[], images: [] as Json[] };

  /** It throws for a number that is none. */
  constructor(systems: ParticleSystem[], looks: Look[], { isCarried, size, proportions }: Scaling) {
    super();
    this.#systems = systems;
    this.open('brazier');
    this.number(isCarried ? 'scale' : 'growth', size);
    this.close();
    this.open('object');
    this.open('scale', 3);
    proportions.forEach((share, axis) => this.number(axis, share));
    this.close();
    this.#describeNode(0, looks);
    this.open('children', systems.length - 1);
    for (let place = 1; place < systems.length; place++) {
      this.open(place - 1);
      this.#describeNode(place, looks);
      this.close();
    }
  }

  /** `live` are the slots that should be parameters. */
  sourceWith(live: ReadonlyMap<number, Range>): EffectSource {
    const requests = [...live].map(([slot, range]) => [
      nameOfSlot(slot),
      { at: this.#paths[slot], min: range?.[0], max: range?.[1] },
    ]);
    const brazier = { ...(this.json.brazier as Json), live: Object.fromEntries(requests) as Json };
    const geometries = [...this.geometries].map(jsonOfGeometry);
    const name = this.#systems[0]?.emitter.name;
    return {
      path: name ? `the ParticleSystem "${name}"` : 'a ParticleSystem',
      text: JSON.stringify({ ...this.json, ...this.#tables, geometries, brazier }),
      images: this.#images,
    };
  }

  override number(key: Key, value: number): void {
    this.#noteSlots(key, [value]);
    super.number(key, withinReach(value));
  }

  override color(key: Key, color: Xyzw, hasAlpha: boolean): void {
    this.#noteSlots(key, [color.x, color.y, color.z, hasAlpha ? (color.w ?? 1) : 1]);
    super.color(key, color, hasAlpha);
  }

  override emitter(key: Key, value: Object3D | undefined): void {
    if (value) this.put(key, String(this.#systems.findIndex(({ emitter }) => emitter === value)));
  }

  #noteSlots(key: Key, values: unknown[]): void {
    const path = pathOf([...this.keys, key]);
    const first = this.firstSlots.length;
    for (const value of values) {
      if (Number.isNaN(Number(value))) {
        const wanted = values.length > 1 ? 'a Vector4 of numbers' : 'a number';
        throw new BrazierError(
          'badArgument',
          `a ParticleSystem's ${path.replace(/^object.ps./, '')} must be ${wanted}, and has ${String(value)}`,
        );
      }
      this.#paths.push(path);
      this.firstSlots.push(first);
    }
  }

  /** Its place among the systems is its name, and the uuid of all that it has. */
  #describeNode(place: number, looks: Look[]): void {
    const system = this.#systems[place] as ParticleSystem;
    const { fields, material, texture, visible } = looks[place] as Look;
    const uuid = String(place);
    for (const [key, value] of Object.entries({ type: 'ParticleEmitter', uuid, name: uuid, visible }))
      this.put(key, value);
    this.open('ps');
    system.describe(this);
    // A sub-emitter that also emits by itself has a play of its own for that.
    for (const [key, value] of Object.entries({ ...fields, material: uuid, onlyUsedByOther: place > 0 }))
      this.put(key, value);
    this.geometry('instancingGeometry', system.instancingGeometry);
    this.close();

    const map = mapOf(system.material);
    this.#tables.materials.push({ uuid, ...material, map: map && uuid });
    if (!map) return;
    const { width, height, rgba } = pixelsOf(map);
    this.#tables.textures.push({ uuid, ...texture, image: uuid });
    this.#tables.images.push({ uuid, url: uuid });
    this.#images.push({ name: uuid, width, height, bytes: rgba });
  }
}

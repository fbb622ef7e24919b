import type { BufferAttribute, BufferGeometry, Object3D } from 'three';
import type { ParticleEmitter } from '../particle_emitter.js';
import type { ParticleSystem } from '../particle_system.js';
import { Part, vet } from '../parts/part.js';
import type { Key, Listener, Reporter, Role, Scribe, Xyzw } from '../parts/scribe.js';
import { ReportingGenerator } from '../parts/values.js';
import { keyOfGeometry } from './assets.js';

/** How big a system's node is. Either the play has that scale, or the description must. */
export interface Scaling {
  isCarried: boolean;
  size: number;
  /** For each axis, over its size. */
  proportions: [number, number, number];
}

/** All that decides the births of a system and its sub-emitters, as two flat lists. Each reading is made over the last. */
export class Reading implements Scribe, Listener {
  /** Each has a slot, which is its place here. A colour has four. */
  readonly numbers: number[] = [];
  /** The slots that have changed. Its user empties this. */
  readonly changed: number[] = [];
  /** The system, and then its sub-emitters. */
  readonly systems: ParticleSystem[] = [];
  readonly #choices: unknown[] = [];
  readonly #owners: (Reporter | undefined)[] = [];
  #numberCount = 0;
  #choiceCount = 0;
  #systemCount = 0;
  #hasNewForm = false;

  /** The same for all systems that differ only in their numbers. */
  get form(): string {
    return this.#choices
      .map((choice) => (typeof choice === 'object' ? keyOfGeometry(choice as BufferGeometry) : JSON.stringify(choice)))
      .join();
  }

  /** Returns whether anything but numbers has changed. */
  take(system: ParticleSystem, { isCarried, size, proportions }: Scaling): boolean {
    const { systems, numbers } = this;
    this.#numberCount = this.#choiceCount = 0;
    this.#hasNewForm = false;
    systems[0] = system;
    this.#systemCount = 1;
    this.choice('', isCarried);
    this.number('', size);
    this.number('', proportions[0]);
    this.number('', proportions[1]);
    this.number('', proportions[2]);
    for (let at = 0; at < this.#systemCount; at++) (systems[at] as ParticleSystem).describe(this);
    // Any difference in the lists' lengths comes of a different choice.
    if (!(this.#hasNewForm as boolean)) return false;
    numbers.length = this.#owners.length = this.#numberCount;
    this.#choices.length = this.#choiceCount;
    systems.length = this.#systemCount;
    return true;
  }

  number(_: Key, value: number, owner?: Reporter): void {
    const slot = this.#numberCount++;
    this.#owners[slot] = owner;
    this.#put(slot, value);
  }

  hear(slot: number, value: number, from: Reporter): void {
    if (this.#owners[slot] === from) this.#put(slot, value);
  }

  choice(_: Key, value: unknown): void {
    const place = this.#choiceCount++;
    if (this.#choices[place] === value) return;
    this.#choices[place] = value;
    this.#hasNewForm = true;
  }

  color(key: Key, color: Xyzw, hasAlpha: boolean): void {
    this.number(key, color.x);
    this.number(key, color.y);
    this.number(key, color.z);
    this.number(key, hasAlpha ? (color.w ?? 1) : 1);
  }

  part(key: Key, value: unknown, role: Role): void {
    // From the first difference on, a part may be a new one.
    const part = !this.#hasNewForm && value instanceof Part ? value : vet(value, role, key);
    if (part instanceof ReportingGenerator) part.reportTo(this, this.#numberCount);
    part.describe(this);
  }

  emitter(key: Key, value: Object3D | undefined): void {
    const system = (value as ParticleEmitter | undefined)?.system;
    let place = system ? this.systems.indexOf(system) : -1;
    if (system && (place < 0 || place >= this.#systemCount)) this.systems[(place = this.#systemCount++)] = system;
    if (system) system.isSubEmitter = true;
    this.choice(key, place);
  }

  geometry(key: Key, value: BufferGeometry | undefined): void {
    this.choice(key, value);
    this.choice(key, (value?.attributes.position as BufferAttribute | undefined)?.version);
  }

  open(key: Key, length?: number): void {
    if (length !== undefined) this.choice(key, length);
  }

  close(): void {
    // The lists are flat.
  }

  #put(slot: number, value: number): void {
    if (Object.is(this.numbers[slot], value)) return;
    this.numbers[slot] = value;
    if (!this.changed.includes(slot)) this.changed.push(slot);
  }
}

import type { Layers, Texture } from 'three';
import { stampOf } from '../../files/textures.js';
import { mapOf } from '../describing/look.js';
import type { ParticleSystem } from '../particle_system.js';
import { sharedEdits } from '../parts/values.js';

/** One that has changed unannounced is read in each of so many more updates. */
const updatesSuspected = 120;

/**
 * Says when a system is worth reading again. Nothing tells of a change to a vector or an array that a game has kept hold
 * of, so systems also take turns at being read.
 */
export class Watch {
  /** The system's own, as of the latest look. */
  layers: Layers;
  readonly #system: ParticleSystem;
  #edition = -1;
  #switches = -1;
  #duration = 0;
  #suspicion = 0;
  #lookEdition = -1;
  /** The textures, and their stamps. */
  #maps: Texture[] = [];
  #stamps: number[] = [];

  constructor(system: ParticleSystem) {
    this.#system = system;
    this.layers = system.layers;
  }

  /** Whether the births of these may have changed since it was last asked. */
  takeBirths(systems: ParticleSystem[], hasTurn: boolean): boolean {
    const { looping, prewarm, worldSpace, duration, edition: own } = this.#system;
    const switches = Number(looping) + 2 * Number(prewarm) + 4 * Number(worldSpace);
    let edition = own + sharedEdits.count;
    for (let place = 1; place < systems.length; place++) edition += (systems[place] as ParticleSystem).edition;
    const isSame = edition === this.#edition && switches === this.#switches && duration === this.#duration;
    this.#edition = edition;
    this.#switches = switches;
    this.#duration = duration;
    return !isSame || hasTurn || (this.#suspicion > 0 && this.#suspicion-- > 0);
  }

  /** A reading has found a change that nothing told of. */
  suspect(): void {
    this.#suspicion = updatesSuspected;
  }

  /** Likewise for their looks. As in three.quarks, a material is read only when its system is told to. */
  takeLooks(systems: ParticleSystem[], isForced: boolean): boolean {
    let edition = this.#system.lookEdition;
    for (let place = 1; place < systems.length; place++) {
      const { lookEdition, emitter } = systems[place] as ParticleSystem;
      edition += lookEdition + (emitter.visible ? 0.5 ** place : 0);
    }
    let isSame = edition === this.#lookEdition && !isForced;
    for (let place = 0; place < this.#maps.length && isSame; place++) {
      const map = this.#maps[place] as Texture;
      isSame = map.version === this.#stamps[place] || stampOf(map) === this.#stamps[place];
    }
    if (isSame) return false;
    this.#lookEdition = edition;
    this.#maps = systems.flatMap(({ material }) => mapOf(material) ?? []);
    this.#stamps = this.#maps.map(stampOf);
    this.layers = this.#system.layers;
    return true;
  }
}

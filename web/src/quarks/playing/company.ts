import type { Object3D } from 'three';
import { createWorldNow } from '../../cpu.js';
import type { ParticleEvent, World } from '../../index.js';
import type { ParticleSystem } from '../particle_system.js';
import { Performer, type Run } from './performer.js';
import { Screen } from './screen.js';
import { Variants } from './variants.js';

/** three.quarks has no way to dispose of a renderer, so games do not. */
const abandoned = new FinalizationRegistry<World>((world) => world.dispose());

/** The world of one `BatchedRenderer`, and the performers of its systems. */
export class Company {
  readonly world = createWorldNow({});
  readonly screen: Screen;
  readonly performers = new Map<ParticleSystem, Performer>();
  readonly #variants = new Variants(this.world);

  constructor(home: Object3D) {
    this.screen = new Screen(home, this.world);
    abandoned.register(this, this.world);
  }

  add(system: ParticleSystem): Performer {
    const performer = this.performers.get(system) ?? new Performer(system, this.#variants);
    this.performers.set(system, performer);
    return performer;
  }

  delete(system: ParticleSystem): void {
    this.performers.get(system)?.clear();
    this.performers.delete(system);
  }

  /** Those that may have a system's particles. A sub-emitter's are in its parents' runs. */
  runsWith(system: ParticleSystem): Run[] {
    const all = system.isSubEmitter ? [...this.performers.values()] : [this.performers.get(system)];
    return all.flatMap((performer) => performer?.runs.filter(({ systems }) => systems.includes(system)) ?? []);
  }

  /** Since the last call, each with its system. */
  takeDeaths(): [ParticleSystem, ParticleEvent][] {
    const events = this.world.events();
    if (events.length === 0) return [];
    const runs = new Map([...this.performers.values()].flatMap((each) => each.runs.map((run) => [run.play.id, run])));
    return events.flatMap((event): [ParticleSystem, ParticleEvent][] => {
      const run = runs.get(event.play.id);
      const system = run?.systems[run.variant.systems[event.emitter] as number];
      return system ? [[system, event]] : [];
    });
  }

  dispose(): void {
    this.screen.dispose();
    this.world.dispose();
  }
}

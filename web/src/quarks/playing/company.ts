import type { Object3D } from 'three';
import { createWorldNow } from '../../cpu.js';
import type { ParticleEvent, World } from '../../index.js';
import type { ParticleSystem } from '../particle_system.js';
import { Performer, type Run, lag, slack } from './performer.js';
import { Screen } from './screen.js';
import { Variants } from './variants.js';

/** three.quarks has no way to dispose of a renderer, so games do not. */
const abandoned = new FinalizationRegistry<World>((world) => world.dispose());

interface Death {
  system: ParticleSystem;
  event: ParticleEvent;
  /** On the world's clock. The particle is drawn, and counted, until then. */
  due: number;
}

/** The world of one `BatchedRenderer`, and the performers of its systems. */
export class Company {
  readonly world = createWorldNow({});
  readonly screen: Screen;
  readonly performers = new Map<ParticleSystem, Performer>();
  readonly #variants = new Variants(this.world);
  #deaths: Death[] = [];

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
    this.dropDeaths(system);
  }

  /** Those that may have a system's particles. A sub-emitter's are in its parents' runs. */
  runsWith(system: ParticleSystem): Run[] {
    const all = system.isSubEmitter ? [...this.performers.values()] : [this.performers.get(system)];
    return all.flatMap((performer) => performer?.runs.filter(({ systems }) => systems.includes(system)) ?? []);
  }

  hasUntoldDeaths(system?: ParticleSystem): boolean {
    return this.#deaths.some((death) => !system || death.system === system);
  }

  /** For a system whose particles vanish. */
  dropDeaths(system: ParticleSystem): void {
    if (this.#deaths.length > 0) this.#deaths = this.#deaths.filter((death) => death.system !== system);
  }

  /** Tells systems of the particles that have gone. A listener may drop the rest. */
  tellOfDeaths(): void {
    const { time } = this.world;
    const events = this.world.events();
    const performers = events.length > 0 ? [...this.performers.values()] : [];
    const runs = new Map(performers.flatMap((each) => each.runs.map((run) => [run.play.id, run])));
    for (const event of events) {
      const run = runs.get(event.play.id);
      const system = run?.systems[run.variant.systems[event.emitter] as number];
      if (system) this.#deaths.push({ system, event, due: time + lag - slack });
    }
    for (let death = this.#deaths[0]; death && death.due <= time; death = this.#deaths[0]) {
      this.#deaths.shift();
      death.system.tellOfDeath(death.event);
    }
  }

  dispose(): void {
    this.screen.dispose();
    this.world.dispose();
  }
}

import type { Play } from '../../index.js';
import { type Look, lookOf } from '../describing/look.js';
import { Reading } from '../describing/reading.js';
import type { ParticleSystem } from '../particle_system.js';
import { Odometer } from './odometer.js';
import { Placement } from './placement.js';
import type { Variant } from './variant.js';
import type { Request, Variants } from './variants.js';
import { Watch } from './watch.js';

/** A play, and what it plays. */
export interface Run {
  play: Play;
  variant: Variant;
  /** The system and its sub-emitters, as they were when it began. */
  systems: ParticleSystem[];
}

/** An imported effect's clock leaves out the extra step that three.quarks gives a new system. */
export const lag = 1 / 60;
/** The engine rounds to microseconds, which must not leave a clock just short of a step. */
export const slack = 3e-6;
const highestOrder = 63;
/** Updates between two counts of a system that waits for its last particle. */
const updatesPerCount = 4;

/** Keeps their order, if not every difference. Small whole numbers stay as they are. */
function orderOf(renderOrder: number): number {
  const size = Math.abs(renderOrder) || 0;
  const order = Math.min(Math.ceil(size <= 32 ? size : 32 + 2 * Math.log2(size / 32)), highestOrder);
  return renderOrder < 0 ? -order : order;
}

/**
 * Keeps one system's plays in step with it. A change goes to a parameter if the effect has one. Otherwise the play stops
 * gently and another takes over, so that either way only later births differ.
 */
export class Performer {
  readonly system: ParticleSystem;
  /** Oldest first. Only the last can still give birth. */
  readonly runs: Run[] = [];
  readonly #variants: Variants;
  readonly #reading = new Reading();
  readonly #placement = new Placement();
  readonly #odometer = new Odometer();
  readonly #watch: Watch;
  #looks: Look[] = [];
  /** The run that gives birth. */
  #current: Run | undefined;
  /** The reading has changed in more than numbers since the latest run began. */
  #hasNewForm = true;
  /** The reading was refused, and has not changed since. */
  #hasFailed = false;
  #layers = 1;
  #order = 0;
  #isPaused = false;
  #waits = 0;
  /** Of its plays' clocks. After a short first step it is less, so that a burst shows at once. */
  #lag = lag;

  constructor(system: ParticleSystem, variants: Variants) {
    this.system = system;
    this.#variants = variants;
    this.#watch = new Watch(system);
  }

  /** Whether no particle is left. It may say so a few updates late. */
  get isOver(): boolean {
    if (this.runs.length === 0 || this.#waits++ % updatesPerCount !== 0) return this.runs.length === 0;
    return this.runs.every(({ play }) => play.countParticles().every((count) => count === 0));
  }

  /** Has its plays take the place, visibility and look that the system has now. With `hasTurn`, all of it is read. */
  follow(hasTurn: boolean): void {
    const { system, runs } = this;
    const { emitter, paused } = system;
    const placement = this.#placement;
    const reading = this.#reading;
    const isDue = this.#watch.takeBirths(reading.systems, hasTurn);
    if (isDue) placement.setKind(system.isCarried, system.feelsScale);
    const hasMoved = placement.take(emitter.matrixWorld);
    if (this.#odometer.perMetre > 0) this.#odometer.take(placement.position);
    if (isDue || placement.hasResized) this.#read();
    if (runs.length > (this.#current ? 1 : 0)) this.#dropEnded();
    if (this.#watch.takeLooks(reading.systems, this.#looks.length === 0)) this.#restyle();
    const layers = emitter.visible && !placement.isVoid ? this.#watch.layers.mask >>> 0 : 0;
    for (const { play } of runs) {
      if (hasMoved) play.move(placement.position, placement.rotation, placement.scale);
      if (layers !== this.#layers) play.setLayers(layers);
      if (paused !== this.#isPaused) play.pause(paused);
    }
    this.#layers = layers;
    this.#isPaused = paused;
  }

  /** Has it give birth as the system now says, whose clock reads `time` before a step of `delta`. */
  emit(time: number, delta: number, catchUp: boolean): void {
    const current = this.#current;
    const { changed, numbers } = this.#reading;
    if (!this.#hasNewForm && changed.length === 0 && (current || this.#hasFailed)) return;
    if (current && !this.#hasNewForm && changed.every((slot) => current.variant.takes(slot, numbers))) {
      current.variant.set(current.play, changed, numbers);
      if (this.#odometer.perMetre > 0) this.#odometer.perMetre = this.system.birthsPerMetre;
      changed.length = 0;
      return;
    }
    this.#read(); // A document is written from the system itself, so the reading must not be behind.
    if (this.#looks.length === 0) this.#restyle();
    const moving = current && !this.#hasNewForm ? [...changed] : [];
    const isFresh = catchUp && this.runs.length === 0;
    const { looping, duration } = this.system;
    if (isFresh) this.#lag = Math.min(lag, time + delta) - slack;
    const odometer = this.#odometer;
    if (!current || !(odometer.perMetre > 0)) odometer.reset(this.#placement.position);
    odometer.perMetre = this.system.birthsPerMetre;
    this.endEmission();
    changed.length = 0;
    this.#hasNewForm = false;
    this.#hasFailed = true;
    this.#begin(time - this.#lag + (!isFresh && looping && time < this.#lag ? duration : 0), isFresh, moving);
    this.#hasFailed = false;
  }

  /** Its particles live on. */
  endEmission(): void {
    this.#current?.play.stop('gently');
    this.#current = undefined;
  }

  /** For an emission that ends by itself, and may still have bursts to fire. */
  letEnd(): void {
    this.#current = undefined;
  }

  /** Its particles vanish. */
  clear(): void {
    for (const run of this.runs.splice(0)) this.#end(run);
    this.#current = undefined;
    this.#hasFailed = false;
    this.#waits = 0;
  }

  get #request(): Request {
    return { reading: this.#reading, looks: this.#looks, scaling: this.#placement };
  }

  #read(): void {
    const reading = this.#reading;
    const [told, wasNew] = [reading.changed.length, reading.systems.length === 0];
    const hasNewForm = reading.take(this.system, this.#placement);
    if (!wasNew && (hasNewForm || reading.changed.length > told)) this.#watch.suspect();
    if (!hasNewForm) return;
    this.#hasNewForm = true;
    this.#looks = []; // It may have other sub-emitters.
  }

  #begin(time: number, catchUp: boolean, moving: number[]): void {
    const { position, rotation, scale } = this.#placement;
    const { numbers, systems } = this.#reading;
    const variant = this.#variants.acquire({ ...this.#request, moving });
    try {
      const parameters = variant.parametersOf(numbers);
      const goesOn = this.#odometer.perMetre > 0;
      const play = variant.effect.play({
        position: goesOn ? this.#odometer.start : position,
        rotation,
        scale,
        time,
        catchUp,
        parameters,
        layers: this.#layers,
        order: this.#order,
      });
      if (goesOn) play.move(position, rotation, scale);
      this.runs.push((this.#current = { play, variant, systems: [...systems] }));
    } catch (error) {
      this.#variants.release(variant);
      throw error;
    }
  }

  /** The latest play goes on in the new look. If its births have changed too, only the next one has it. */
  #restyle(): void {
    if (this.runs.length > 0) this.#read();
    this.#looks = this.#reading.systems.map((system) => lookOf(system, this.system));
    this.#order = orderOf(this.system.renderOrder);
    this.#hasFailed = false;
    for (const { play } of this.runs) play.setOrder(this.#order);
    const run = this.runs.at(-1);
    const { changed, numbers } = this.#reading;
    if (!run || this.#hasNewForm || !changed.every((slot) => run.variant.takes(slot, numbers))) return;
    const old = run.variant;
    run.variant = this.#variants.acquire({ ...this.#request, like: old });
    if (run.variant !== old) run.play.setEffect(run.variant.effect);
    this.#variants.release(old);
  }

  #dropEnded(): void {
    const { runs } = this;
    while (runs[0] && runs[0] !== this.#current && runs[0].play.finished) this.#end(runs.shift() as Run);
  }

  #end({ play, variant }: Run): void {
    play.stop();
    this.#variants.release(variant);
  }
}

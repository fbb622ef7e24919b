import { BrazierError, messageOf, refuse } from './core/errors.js';
import { Handle } from './core/handle.js';
import {
  type MatrixLike,
  type Placing,
  type RotationLike,
  decompose,
  isMatrix,
  plainPlacing,
  plainRotation,
} from './core/placing.js';
import { type ScaleLike, hasAxes, splitScale } from './core/scale.js';
import { type ValueLike, type Vec3Like, plainColor } from './core/values.js';
import { EffectOrigin } from './effect_origin.js';
import { defineEffect } from './files/definition.js';
import type { EffectOptions } from './files/effect_files.js';
import { type Source, isParsed } from './files/source.js';
import type { EffectDefinition } from './generated/effect_format.js';
import type * as raw from './generated/types.js';

export interface PlayOptions extends Omit<raw.PlayOptions, keyof Placing | 'axisScale'>, Placing {
  /** Values for the parameters that the effect's file declares. */
  parameters?: Readonly<Record<string, ValueLike | undefined>>;
}

const noOptions = {};
const isPlain = (options: unknown) => typeof options === 'object' && options !== null && !('length' in options);

/** A loaded file or definition. */
export class Effect extends Handle {
  /** @internal */
  readonly kind = 'Effect';

  /** Its name, duration, emitters, parameters and warnings. */
  get info(): raw.EffectInfo {
    return this.link.call('world_info', this.link.world.pointer, this);
  }

  /** To fire and forget, drop the result: a play that does not loop frees itself. */
  play(options: PlayOptions = noOptions): Play {
    const { link } = this;
    link.onChange?.();
    const id = isPlain(options) ? link.hot.start(link, this.id, options) : undefined;
    if (id !== undefined) return new Play(link, id);

    const { parameters = {}, ...others } = options;
    const values: raw.Parameter[] = [];
    for (const name in parameters) {
      const value = parameters[name];
      if (value !== undefined) values.push({ name, value: this.valueFor(name, value) });
    }
    try {
      return link.call('world_play', link.world.pointer, this, splitScale(plainPlacing(others)), values);
    } catch (error) {
      const key = /^options has no "(\w+)"/.exec(messageOf(error))?.[1];
      if (!key || !this.info.parameters.some(({ name }) => name === key)) throw error;
      throw new BrazierError('badArgument', `"${key}" is a parameter of the effect; put it in the option parameters`);
    }
  }

  /** Its plays go on from the same instant, in the new form. On an error the old form stays, and the latest call wins. */
  async reload(source: Source, options?: EffectOptions): Promise<void> {
    await this.#origin.load(source, options);
    this.#origin.listenTo(source);
  }

  /**
   * Changes it as it plays, as `reload` does, but with the images and options that it has. Give it a whole definition, or
   * a function that edits a copy of the present one, or returns another.
   */
  async update(change: EffectDefinition | ((draft: EffectDefinition) => unknown)): Promise<void> {
    const origin = this.#origin;
    let definition = typeof change === 'function' ? origin.draft() : change;
    const result = typeof change === 'function' ? change(definition) : undefined;
    if ('emitters' in Object(result)) definition = result as EffectDefinition;
    if (!isParsed(definition)) refuse('an update', 'a definition or a function', definition);
    await origin.load('object' in definition ? definition : defineEffect(definition), origin.options);
  }

  /** Stops its plays at once. */
  dispose(): void {
    const { origins } = this.link.world;
    origins.get(this.id)?.dispose();
    origins.delete(this.id);
    this.release((world) => this.link.call('world_unload', world, this));
  }

  /** @internal A number is a hex code if the parameter is a colour, and an array is a vector if it is one. */
  valueFor(name: string, value: ValueLike): ValueLike {
    const initial = (this.#origin.parameters ??= this.info.parameters).find((each) => each.name === name)?.initial;
    if (typeof initial !== 'object') return value;
    if ('r' in initial) return typeof value === 'number' ? (plainColor(value, name) as ValueLike) : value;
    if (typeof value !== 'object' || !('length' in value)) return value;
    const [x, y, z, more] = Array.from(value);
    return x === undefined || y === undefined || z === undefined || more !== undefined
      ? refuse(name, '[x, y, z] or { x, y, z }', value)
      : { x, y, z };
  }

  get #origin(): EffectOrigin {
    const { origins } = this.link.world;
    let origin = origins.get(this.id);
    if (!origin) origins.set(this.id, (origin = new EffectOrigin(this.link, this)));
    return origin;
  }
}

/** One running copy of an effect. Plays end by themselves, so a call on one that has does nothing and returns false. */
export class Play extends Handle {
  /** @internal */
  readonly kind = 'Play';
  /** The parameters that have taken a number. */
  #numbers: string[] | undefined;
  #isHidden = false;
  #isVeiled = false;

  /** True once no particle is left or to come. */
  get finished(): boolean {
    return this.link.world.disposed || this.link.call('world_finished', this.link.world.pointer, this);
  }

  /** Travels there during the next update, with births spread along the way. A `Matrix4` gives all three. */
  move(position: Vec3Like | MatrixLike, rotation?: RotationLike, scale?: ScaleLike): boolean {
    return this.#place('world_move', position, rotation, scale);
  }

  /** Is there at once, with no births between the two places. */
  teleport(position: Vec3Like | MatrixLike, rotation?: RotationLike, scale?: ScaleLike): boolean {
    return this.#place('world_teleport', position, rotation, scale);
  }

  /** Living particles change their looks at once, and keep the motion that they were born with. */
  set(parameter: string, value: ValueLike): boolean {
    const { link } = this;
    const isQuick = typeof value === 'number' && this.#numbers?.includes(parameter) === true;
    const found = isQuick ? link.hot.set(link, this.id, parameter, value) : undefined;
    if (found !== undefined) return found;
    const effect = this.inspect()?.effect;
    if (!effect) return false;
    const plain = effect.valueFor(parameter, value);
    link.call('world_set', link.world.pointer, this, parameter, plain);
    if (typeof plain === 'number' && !isQuick) (this.#numbers ??= []).push(parameter);
    return true;
  }

  /** Bends a surface that has joints. Each has 16 numbers: a `Matrix4`'s, from the mesh's space to the play's. */
  setJoints(matrices: ArrayLike<number>): boolean {
    return this.link.call('world_set_joints', this.link.world.pointer, this, matrices);
  }

  /** Stops its clock, or with false lets it go on. It is still drawn. */
  pause(paused = true): boolean {
    return this.link.call('world_pause', this.link.world.pointer, this, paused);
  }

  /** A hidden play draws and lights nothing. It goes on in time, and its events still come. */
  hide(hidden = true): boolean {
    this.#isHidden = hidden;
    return this.link.call('world_hide', this.link.world.pointer, this, hidden || this.#isVeiled);
  }

  /** @internal Hides it along with what it is on, and keeps what the game has asked for. */
  veil(veiled: boolean): void {
    if (veiled === this.#isVeiled) return;
    this.#isVeiled = veiled;
    this.hide(this.#isHidden);
  }

  /** Only views whose `playLayers` have one of these bits show it. Its lights shine in all. */
  setLayers(mask: number): boolean {
    return this.link.call('world_set_layers', this.link.world.pointer, this, mask);
  }

  /** A play with a higher one is drawn over those with a lower, whatever their depths: -63 to 63. */
  setOrder(order: number): boolean {
    return this.link.call('world_set_order', this.link.world.pointer, this, order);
  }

  /** It goes on from the same instant as a play of another effect, with the values of the parameters that both have. */
  setEffect(effect: Effect): boolean {
    return this.link.call('world_set_effect', this.link.world.pointer, this, effect);
  }

  /** Seconds of the play for each second of the world: 0 to 1,000. */
  setSpeed(speed: number): boolean {
    return this.link.call('world_set_speed', this.link.world.pointer, this, speed);
  }

  /** Shows the play as if it had always had its present place and parameters. Undoes a gentle stop. */
  seek(time: number): boolean {
    return this.link.call('world_seek', this.link.world.pointer, this, time);
  }

  /** Ends it: at once, or gently so that its particles live out their lives, or with a fade. */
  stop(how: raw.Stop = 'now'): boolean {
    return !this.link.world.disposed && this.link.call('world_stop', this.link.world.pointer, this, how);
  }

  /** Fades it to nothing in so many seconds of the world's time, and then ends it. Of two fades, the sooner end wins. */
  fadeOut(seconds: number): boolean {
    return !this.link.world.disposed && this.link.call('world_fade_out', this.link.world.pointer, this, seconds);
  }

  /** Undefined once it has ended. */
  inspect(): raw.PlayReport | undefined {
    return this.link.call('world_inspect_play', this.link.world.pointer, this);
  }

  /** How many are alive, for each emitter of its effect. It needs the CPU back end, and costs about as much as drawing them. */
  countParticles(): Uint32Array {
    return this.link.call('world_count_particles', this.link.world.cpuPointer, this).living;
  }

  /** Its living particles. It needs the CPU back end. */
  readParticles(): raw.Particle[] {
    return this.link.call('world_read_play_particles', this.link.world.cpuPointer, this);
  }

  #place(
    how: 'world_move' | 'world_teleport',
    position: Vec3Like | MatrixLike,
    rotation?: RotationLike,
    scale?: ScaleLike,
  ): boolean {
    const found = this.link.hot.place(this.link, how, this.id, position, rotation, scale);
    if (found !== undefined) return found;
    if (isMatrix(position)) ({ position, rotation, scale } = decompose(position));
    const { pointer } = this.link.world;
    return hasAxes(scale)
      ? this.link.call(`${how}_scaled`, pointer, this, position, plainRotation(rotation), scale)
      : this.link.call(how, pointer, this, position, plainRotation(rotation), scale);
  }
}

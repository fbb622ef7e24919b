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
import type { DecodedImage } from './files/files.js';
import type { LoadOptions, Source } from './files/source.js';
import type * as raw from './generated/types.js';

export interface PlayOptions extends Omit<raw.PlayOptions, keyof Placing | 'axisScale'>, Placing {
  /** Values for the parameters that the effect's file declares. */
  parameters?: Readonly<Record<string, ValueLike | undefined>>;
}

/** @internal What all the objects that name one effect share. */
export interface EffectNotes {
  /** The names of its colour parameters. */
  colors?: string[];
  /** Those of the latest reload, so that tuning a number need not wait for them to be decoded again. */
  images: DecodedImage[];
  reloadsBegun: number;
  reloadShown: number;
}

/** A loaded file. */
export class Effect extends Handle {
  /** @internal */
  readonly kind = 'Effect';

  get info(): raw.EffectInfo {
    return this.link.call('world_info', this.link.world.pointer, this);
  }

  /** To fire and forget, drop the result: a play that does not loop frees itself. */
  play({ parameters = {}, ...options }: PlayOptions = {}): Play {
    const values: raw.Parameter[] = [];
    for (const name in parameters) {
      const value = parameters[name];
      if (value !== undefined) values.push({ name, value: this.valueFor(name, value) });
    }
    return this.link.call('world_play', this.link.world.pointer, this, splitScale(plainPlacing(options)), values);
  }

  /** Its plays go on from the same instant, in the new form. On an error the old form stays, and the latest call wins. */
  async reload(source: Source, options?: LoadOptions): Promise<void> {
    const { world } = this.link;
    const notes = this.#notes;
    const request = ++notes.reloadsBegun;
    await world.withFiles(source, 'effect', { ...options, images: notes.images }, (path) => {
      if (request < notes.reloadShown) return;
      notes.colors = undefined;
      this.link.call('world_reload', world.pointer, this, path);
      notes.reloadShown = request;
    });
  }

  /** Stops its plays at once. */
  dispose(): void {
    this.link.world.effectNotes.delete(this.id);
    this.release((world) => this.link.call('world_unload', world, this));
  }

  /** @internal A number is a hex code if the parameter is a colour. */
  valueFor(name: string, value: ValueLike): ValueLike {
    if (typeof value !== 'number') return value;
    const colors = (this.#notes.colors ??= this.info.parameters
      .filter(({ initial }) => typeof initial !== 'number')
      .map((each) => each.name));
    return colors.includes(name) ? (plainColor(value, name) as ValueLike) : value;
  }

  get #notes(): EffectNotes {
    const all = this.link.world.effectNotes;
    let notes = all.get(this.id);
    if (!notes) all.set(this.id, (notes = { images: [], reloadsBegun: 0, reloadShown: 0 }));
    return notes;
  }
}

/** One running copy of an effect. Plays end by themselves, so a call on one that has does nothing and returns false. */
export class Play extends Handle {
  /** @internal */
  readonly kind = 'Play';
  #effect: Effect | undefined;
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
    if (this.finished && !this.inspect()) return false;
    this.#effect ??= this.inspect()?.effect;
    return this.link.call(
      'world_set',
      this.link.world.pointer,
      this,
      parameter,
      this.#effect?.valueFor(parameter, value) ?? value,
    );
  }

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

  /** Seconds of the play for each second of the world: 0 to 1,000. */
  setSpeed(speed: number): boolean {
    return this.link.call('world_set_speed', this.link.world.pointer, this, speed);
  }

  /** Shows the play as if it had always had its present place and parameters. Undoes a gentle stop. */
  seek(time: number): boolean {
    return this.link.call('world_seek', this.link.world.pointer, this, time);
  }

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

  #place(
    how: 'world_move' | 'world_teleport',
    position: Vec3Like | MatrixLike,
    rotation?: RotationLike,
    scale?: ScaleLike,
  ): boolean {
    if (isMatrix(position)) ({ position, rotation, scale } = decompose(position));
    const { pointer } = this.link.world;
    return hasAxes(scale)
      ? this.link.call(`${how}_scaled`, pointer, this, position, plainRotation(rotation), scale)
      : this.link.call(how, pointer, this, position, plainRotation(rotation), scale);
  }
}

import { type BufferGeometry, Layers, Matrix4 } from 'three';
import { refuse } from '../core/errors.js';
import { obstacleIn } from '../files/textures.js';
import type { ParticleEvent } from '../index.js';
import type { BatchedRenderer } from './batched_renderer.js';
import { ParticleEmitter, type SerializationOptions } from './particle_emitter.js';
import { Vector3 } from './parts/maths.js';
import { type Json, JsonWriter } from './parts/part.js';
import { cannot } from './parts/refusals.js';
import { RenderMode } from './parts/render_mode.js';
import { ConstantValue } from './parts/values.js';
import { AxisAngleGenerator } from './parts/vectors.js';
import { type Particle, deadParticleOf, guarded, particleOf } from './playing/particles.js';
import type { Performer } from './playing/performer.js';
import { type LoadedAssets, jsonOf, parametersOf } from './system_json.js';
import { type ParticleSystemParameters, SystemSettings, defaultTrailLength, quad } from './system_settings.js';

export type ParticleSystemEventType = 'emitEnd' | 'destroy' | 'particleDied';

export interface ParticleSystemEvent {
  type: ParticleSystemEventType;
  particleSystem: ParticleSystem;
  particle?: Particle;
}

type Listener = (event: ParticleSystemEvent) => void;

/** One kind of particle, and the clock of its emission. */
export class ParticleSystem extends SystemSettings {
  readonly emitter: ParticleEmitter = new ParticleEmitter(this);
  paused = false;
  /** The one that it was last added to. */
  _renderer: BatchedRenderer | undefined;
  /** @internal Some system has begun it. */
  isSubEmitter = false;
  /** @internal */
  reportsDeaths = false;
  /** @internal As in BatchedRenderer. */
  readonly __v_skip = true;
  /** Once its emission has ended, it is disposed of when its last particle has died. */
  markForDestroy = false;
  #performer: Performer | undefined;
  #listeners: Partial<Record<ParticleSystemEventType, Listener[]>> = {};
  #time = 0;
  #emitEnded = false;
  #isNew = true;
  /** Its next play has the particles that it would have had by now. */
  #catchesUp = true;
  /** What `particles` last gave, until anything changes. */
  #particles: { at: number; list: readonly Particle[] } | undefined;

  constructor(parameters: ParticleSystemParameters);
  /** As before three.quarks 0.10. */
  constructor(renderer: BatchedRenderer, parameters: ParticleSystemParameters);
  constructor(first: ParticleSystemParameters | BatchedRenderer, second?: ParticleSystemParameters) {
    super(second ?? first);
    if (this.update !== ParticleSystem.prototype.update) cannot('a ParticleSystem with its own update()', 'update');
    this.describe(new JsonWriter()); // It throws for what cannot be carried over.
    const obstacle = this.texture && obstacleIn(this.texture);
    if (obstacle) refuse("a ParticleSystem's texture", `one whose pixels can be read, since ${obstacle}`, this.texture);
    if (second) (first as BatchedRenderer | undefined)?.addSystem(this);
  }

  static fromJSON(json: Json, assets: LoadedAssets): ParticleSystem {
    return new ParticleSystem(parametersOf(json, assets));
  }

  /** Seconds into its cycle. */
  get time(): number {
    return this.#time;
  }

  /** The particles that are alive stay. */
  set time(time: number) {
    if (time === this.#time) return;
    this.#performer?.endEmission();
    this.#time = time;
    this.#catchesUp = time === 0;
  }

  get emitEnded(): boolean {
    return this.#emitEnded;
  }

  set emitEnded(hasEnded: boolean) {
    if (hasEnded === this.#emitEnded) return;
    this.#performer?.endEmission();
    this.#emitEnded = hasEnded;
    this.#catchesUp = this.#time === 0;
  }

  /** It has only its `time`. */
  get emissionState(): { time: number } {
    return new Proxy(
      { time: 0 },
      {
        get: (_, key) => {
          if (typeof key === 'string' && /^(burst|waitEmiting|travelDistance|isBursting|previousWorldPos)/.test(key))
            cannot(`emissionState.${key}`, 'emission');
          return key === 'time' ? this.time : undefined;
        },
        set: (_, key, time: number) =>
          key === 'time' ? Reflect.set(this, key, time) : cannot(`writing to emissionState.${String(key)}`, 'emission'),
      },
    );
  }

  /** How many are alive. They are counted when you ask. */
  get particleNum(): number {
    let sum = 0;
    for (const { play, variant, systems } of this._renderer?.company.runsWith(this) ?? []) {
      play
        .countParticles()
        .forEach((count, emitter) => (sum += systems[variant.systems[emitter] as number] === this ? count : 0));
    }
    return sum;
  }

  /** It can be set to 0, which has them all vanish. */
  set particleNum(count: number) {
    if (count !== 0) cannot('setting particleNum to anything but 0', 'emission');
    this.#clear();
    this.#catchesUp = this.#time === 0;
  }

  /** Copies of those that are alive. Writing to one throws. */
  get particles(): readonly Particle[] {
    const company = this._renderer?.company;
    const at = company?.world.time ?? 0;
    if (this.#particles?.at === at) return this.#particles.list;
    const toLocal = this.#toLocal;
    const scale = 1 / toLocal.getMaxScaleOnAxis();
    const all = (company?.runsWith(this) ?? []).flatMap(({ play, variant, systems }) =>
      play.readParticles().filter(({ emitter }) => systems[variant.systems[emitter] as number] === this),
    );
    const list = guarded(
      all.map((particle) => particleOf(particle, toLocal, scale)),
      'particles',
    );
    this.#particles = { at, list };
    return list;
  }

  set particles(_: readonly Particle[]) {
    cannot('assigning particles', 'particle');
  }

  get instancingGeometry(): BufferGeometry {
    return this.rendererSettings.instancingGeometry;
  }

  /** It restarts the system. */
  set instancingGeometry(geometry: BufferGeometry) {
    this.restart();
    this.rendererSettings.instancingGeometry = geometry;
    this.neededToUpdateRender = true;
  }

  get renderMode(): RenderMode {
    return this.rendererSettings.renderMode;
  }

  /** It puts back the settings that belong to a mode. To or from a trail, it restarts the system. */
  set renderMode(mode: RenderMode) {
    const before = this.renderMode;
    if (mode === before) return;
    if (before === RenderMode.Mesh) this.startRotation = new ConstantValue(0);
    if (mode === RenderMode.Mesh)
      this.startRotation = new AxisAngleGenerator(new Vector3(0, 1, 0), new ConstantValue(0));
    else if (mode !== RenderMode.Trail) this.rendererSettings.instancingGeometry = quad();
    this.rendererEmitterSettings = {
      ...(mode === RenderMode.Trail && {
        startLength: new ConstantValue(defaultTrailLength),
        followLocalOrigin: false,
      }),
      ...(mode === RenderMode.StretchedBillBoard && { speedFactor: 0, lengthFactor: 2 }),
    };
    this.rendererSettings.renderMode = mode;
    this.neededToUpdateRender = true;
    if (mode === RenderMode.Trail || before === RenderMode.Trail) this.restart();
  }

  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  /** Its particles vanish, and it begins again. */
  restart(): void {
    this.#clear();
    this.#time = 0;
    this.#catchesUp = true;
    this.paused = this.#emitEnded = this.markForDestroy = false;
  }

  /** Its particles vanish, and it waits at its beginning for `play`. */
  stop(): void {
    this.restart();
    this.pause();
  }

  /** No more are born. With `autoDestroy`, it is disposed of once the last has died. */
  endEmit(): void {
    this.emitEnded = true;
    this.markForDestroy ||= this.autoDestroy;
    this.#fire('emitEnd');
  }

  /** Takes it from its renderer, and its emitter from the scene. */
  dispose(): void {
    this._renderer?.deleteSystem(this);
    this.emitter.removeFromParent();
    this.#fire('destroy');
  }

  update(): never {
    return cannot('a call of ParticleSystem.update()', 'update');
  }

  emit(): never {
    return cannot('a call of ParticleSystem.emit()', 'emission');
  }

  /** It shares the material, the geometry and any sub-emitters. As in three.quarks, it is not prewarmed. */
  clone(): ParticleSystem {
    const { autoDestroy, looping, duration, onlyUsedByOther, worldSpace, rendererEmitterSettings: settings } = this;
    return new ParticleSystem({
      ...this.rendererSettings,
      ...{ autoDestroy, looping, duration, onlyUsedByOther, worldSpace },
      layers: Object.assign(new Layers(), { mask: this.layers.mask }),
      shape: this.emitterShape.clone(),
      startLife: this.startLife.clone(),
      startSpeed: this.startSpeed.clone(),
      startRotation: this.startRotation.clone(),
      startSize: this.startSize.clone(),
      startColor: this.startColor.clone(),
      startTileIndex: this.startTileIndex.clone(),
      emissionOverTime: this.emissionOverTime.clone(),
      emissionOverDistance: this.emissionOverDistance.clone(),
      emissionBursts: this.emissionBursts.map((burst) => ({ ...burst })),
      behaviors: this.behaviors.map((behavior) => behavior.clone()),
      rendererEmitterSettings: {
        ...settings,
        ...(settings.startLength && { startLength: settings.startLength.clone() }),
      },
    });
  }

  toJSON(meta?: Json | string, options: SerializationOptions = {}): Json {
    return jsonOf(this, typeof meta === 'object' ? meta : undefined, options);
  }

  addEventListener(type: ParticleSystemEventType, listener: Listener): void {
    this.#setListeners(type, [...(this.#listeners[type] ?? []), listener]);
  }

  removeEventListener(type: ParticleSystemEventType, listener: Listener): void {
    const listeners = this.#listeners[type] ?? [];
    const place = listeners.indexOf(listener);
    this.#setListeners(
      type,
      listeners.filter((_, each) => each !== place),
    );
  }

  removeAllEventListeners(type: ParticleSystemEventType): void {
    this.#setListeners(type, []);
  }

  /** @internal It plays in one renderer at a time. */
  join(renderer: BatchedRenderer): void {
    if (this._renderer !== renderer) this._renderer?.deleteSystem(this);
    this._renderer = renderer;
    this.#performer = renderer.company.add(this);
  }

  /** @internal */
  leave(): void {
    this._renderer?.company.delete(this);
    this.#performer = this.#particles = undefined;
  }

  /** @internal One update of its renderer's. Its emitter's matrix is up to date. */
  step(delta: number, isInScene: boolean, hasTurn: boolean): void {
    const performer = this.#performer as Performer;
    if (!isInScene && !this.paused) {
      this.dispose();
      return;
    }
    performer.follow(hasTurn);
    if (this.paused) return;
    if (this.onlyUsedByOther) performer.endEmission();
    const isDone = this.#emitEnded && this.markForDestroy && performer.isOver;
    if (isDone && !this._renderer?.company.hasUntoldDeaths(this)) this.dispose();
    if (this.onlyUsedByOther || (this.#emitEnded && performer.runs.length === 0)) {
      this.#catchesUp = this.#time === 0;
      return;
    }
    // three.quarks steps a new system twice.
    if (this.#isNew) this.#time += delta;
    this.#isNew = false;
    if (this.looping && this.#time > this.duration) this.#time = this.duration > 0 ? this.#time % this.duration : 0;
    const time = this.#time;
    this.#time += delta;
    if (this.#emitEnded) return;
    performer.emit(time, delta, this.#catchesUp);
    this.#catchesUp = true;
    if (this.looping || time <= this.duration) return;
    performer.letEnd();
    this.endEmit();
  }

  /** @internal */
  tellOfDeath(death: ParticleEvent): void {
    this.#fire('particleDied', deadParticleOf(death, this.#toLocal));
  }

  get #toLocal(): Matrix4 {
    return this.worldSpace || this.onlyUsedByOther ? new Matrix4() : this.emitter.matrixWorld.clone().invert();
  }

  #clear(): void {
    this.#performer?.clear();
    if (this.#performer) this._renderer?.company.dropDeaths(this);
    this.#particles = undefined;
  }

  #setListeners(type: ParticleSystemEventType, listeners: Listener[]): void {
    this.#listeners[type] = listeners;
    if (type !== 'particleDied') return;
    this.reportsDeaths = listeners.length > 0;
    this.neededToUpdateRender = true;
  }

  #fire(type: ParticleSystemEventType, particle?: Particle): void {
    for (const listener of this.#listeners[type] ?? [])
      listener({ type, particleSystem: this, ...(particle && { particle }) });
  }
}

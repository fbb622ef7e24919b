import { type AnimationAction, type AnimationClip, AnimationMixer, Group, LoopOnce, type Object3D } from 'three';
import { ParticleEmitter, toRootJSON } from './particle_emitter.js';
import type { Json } from './parts/part.js';

/** A stretch of a prefab's timeline, in which a system emits or a clip plays. */
export interface AnimationData {
  startTime: number;
  duration: number;
  type: 'ps' | 'three';
  target: Object3D;
  loop: boolean;
  clip?: AnimationClip;
  mixer?: AnimationMixer;
  action?: AnimationAction;
}

type SavedAnimation = Pick<AnimationData, 'startTime' | 'duration' | 'type' | 'loop'> & {
  targetUUID: string;
  clipUUID?: string;
};

const beforeStart = -0.00001;

const systemOf = ({ type, target }: AnimationData) =>
  type === 'ps' && target instanceof ParticleEmitter ? target.system : undefined;

/** A group with a timeline that starts its systems and plays its clips. */
export class QuarksPrefab extends Group {
  override readonly type = 'QuarksPrefab';
  animationData: AnimationData[] = [];
  isPlaying = false;
  currentTime = beforeStart;
  timeScale = 1;
  duration = 0;
  readonly #mixers = new Map<Object3D, AnimationMixer>();
  #unresolved: SavedAnimation[] = [];
  /** Milliseconds, at the latest update that was given no step. */
  #lastUpdate: number | undefined;

  /** Call `resolveReferences` once it has its children. */
  static fromJSON(json: Json): QuarksPrefab {
    const prefab = new QuarksPrefab();
    prefab.#unresolved = [...((json.animationData as SavedAnimation[] | undefined) ?? [])];
    return prefab;
  }

  addThreeAnimation(
    target: Object3D,
    clip: AnimationClip,
    startTime = 0,
    duration = clip.duration,
    loop = false,
  ): AnimationData {
    const mixer = this.#mixers.get(target) ?? new AnimationMixer(target);
    this.#mixers.set(target, mixer);
    const action = mixer.clipAction(clip);
    if (!loop) action.setLoop(LoopOnce, 1).clampWhenFinished = true;
    return this.#add({ startTime, duration, type: 'three', loop, target, clip, mixer, action });
  }

  /** With no duration, it takes the system's. */
  addParticleSystemAnimation(emitter: ParticleEmitter, startTime = 0, duration = 0, loop = false): AnimationData {
    const data = this.#add({
      startTime,
      duration: duration > 0 ? duration : emitter.system.duration,
      type: 'ps',
      loop,
      target: emitter,
    });
    this.pause();
    return data;
  }

  removeAnimation(index: number): void {
    this.animationData.splice(index, 1);
    this.#measure();
  }

  getDuration(): number {
    return this.duration;
  }

  play(): void {
    this.isPlaying = true;
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.#lastUpdate = undefined;
    for (const data of this.animationData) {
      systemOf(data)?.pause();
      if (data.action?.isRunning()) data.action.paused = true;
    }
  }

  stop(): void {
    this.pause();
    this.currentTime = beforeStart;
    for (const data of this.animationData) {
      systemOf(data)?.stop();
      data.action?.reset();
    }
  }

  /** With no step, it takes the time since the last update. It stops at the end of its timeline. */
  update(forceDelta?: number): void {
    if (!this.isPlaying) return;
    const now = performance.now();
    const delta = forceDelta ?? (now - (this.#lastUpdate ?? now)) / 1000;
    const before = this.currentTime;
    this.#lastUpdate = now;
    this.currentTime += delta * this.timeScale;
    if (this.currentTime > this.duration) this.stop();
    const playing = new Set<AnimationMixer>();
    for (const data of this.animationData) {
      const { startTime, duration, action, mixer } = data;
      if (this.currentTime < startTime) continue;
      const isOver = this.currentTime > startTime + duration;
      if (isOver) systemOf(data)?.endEmit();
      else if (before < startTime) this.#begin(data);
      if (action) action.paused = isOver;
      if (action && mixer && !isOver) playing.add(action.play().getMixer());
    }
    for (const mixer of playing) mixer.update(delta);
  }

  setTime(time: number): void {
    const before = this.currentTime;
    this.currentTime = time;
    for (const data of this.animationData) {
      const { startTime, duration, action } = data;
      const holds = (instant: number) => instant >= startTime && instant < startTime + duration;
      action?.reset();
      if (!holds(time)) {
        systemOf(data)?.endEmit();
      } else if (action) {
        action.time = time - startTime;
        action.play().getMixer().update(0);
        action.paused = !this.isPlaying;
      } else if (!holds(before)) {
        this.#begin(data);
      }
    }
  }

  /** Finds the objects and clips that its file names. */
  resolveReferences(root: Object3D): void {
    for (const { type, targetUUID, clipUUID, startTime, duration, loop } of this.#unresolved.splice(0)) {
      const target = root.getObjectByProperty('uuid', targetUUID);
      const clip = target?.animations.find(({ uuid }) => uuid === clipUUID);
      if (target && type === 'three' && clip) this.addThreeAnimation(target, clip, startTime, duration, loop);
      if (target instanceof ParticleEmitter && type === 'ps')
        this.addParticleSystemAnimation(target, startTime, duration, loop);
    }
  }

  override toJSON(meta?: Json | string): ReturnType<Group['toJSON']> {
    if (typeof meta !== 'object') return toRootJSON((own) => this.toJSON(own)) as ReturnType<Group['toJSON']>;
    const json = super.toJSON(meta as Parameters<Group['toJSON']>[0]);
    const animationData = this.animationData.map(
      ({ startTime, duration, type, target, clip, loop }): SavedAnimation => ({
        startTime,
        duration,
        type,
        loop,
        targetUUID: target.uuid,
        clipUUID: clip?.uuid,
      }),
    );
    Object.assign(json.object, { animationData });
    return json;
  }

  #begin(data: AnimationData): void {
    systemOf(data)?.restart();
    data.action?.reset();
  }

  #add(data: AnimationData): AnimationData {
    this.animationData.push(data);
    this.#measure();
    return data;
  }

  #measure(): void {
    this.duration = Math.max(0, ...this.animationData.map(({ startTime, duration }) => startTime + duration));
  }
}

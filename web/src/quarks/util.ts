import type { Object3D } from 'three';
import type { BatchedRenderer } from './batched_renderer.js';
import { ParticleEmitter } from './particle_emitter.js';

function runOnAllParticleEmitters(object: Object3D, action: (emitter: ParticleEmitter) => void): void {
  const emitters: ParticleEmitter[] = []; // First, since the action may take one from its parent.
  object.traverse((each) => each instanceof ParticleEmitter && emitters.push(each));
  for (const emitter of emitters) action(emitter);
}

const onAll = (method: 'play' | 'pause' | 'stop' | 'restart' | 'endEmit') => (object: Object3D) =>
  runOnAllParticleEmitters(object, ({ system }) => system[method]());

/** Each acts on all the systems in and under an object. */
export const QuarksUtil = {
  runOnAllParticleEmitters,
  addToBatchRenderer: (object: Object3D, renderer: BatchedRenderer): void =>
    runOnAllParticleEmitters(object, ({ system }) => renderer.addSystem(system)),
  setAutoDestroy: (object: Object3D, value: boolean): void =>
    runOnAllParticleEmitters(object, ({ system }) => (system.autoDestroy = value)),
  play: onAll('play'),
  pause: onAll('pause'),
  stop: onAll('stop'),
  restart: onAll('restart'),
  endEmit: onAll('endEmit'),
};

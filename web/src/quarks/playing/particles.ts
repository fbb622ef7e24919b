// What a game may read of a system's particles. They are worked out when it asks, so they cannot be written to.
import type { Matrix4 } from 'three';
import type { Particle as EngineParticle, ParticleEvent } from '../../index.js';
import { DEG2RAD, Vector3, Vector4 } from '../parts/maths.js';
import { cannot } from '../parts/refusals.js';

/** In the system's own space. */
export interface Particle {
  readonly position: Vector3;
  readonly size: Vector3;
  readonly color: InstanceType<typeof Vector4>;
  readonly rotation: number;
  readonly uvTile: number;
  readonly age: number;
  readonly life: number;
  readonly died: boolean;
  /** Only a particle that has died has it. */
  readonly velocity: Vector3;
}

/** three.quarks ages a particle in the step of its birth. */
const firstStep = 1 / 60;
const fields = ['position', 'velocity', 'size', 'color', 'rotation', 'uvTile', 'age', 'life'];
const unknown = ['startSpeed', 'startSize', 'startColor', 'speedModifier', 'angularVelocity', 'previous', 'memory'];

/** It throws for any write within `value`, and for a read of what three.quarks has and it lacks. */
export function guarded<Value extends object>(value: Value, name: string): Value {
  const nameOf = (key: string | symbol) =>
    /^\d+$/.test(String(key)) ? `${name}[${String(key)}]` : `${name}.${String(key)}`;
  const refuseWrite = (_: Value, key: string | symbol) => cannot(`writing to ${nameOf(key)}`, 'particle');
  return new Proxy(value, {
    set: refuseWrite,
    deleteProperty: refuseWrite,
    get(target, key) {
      const part: unknown = Reflect.get(target, key);
      const isLacking = 'died' in target && part === undefined && [...fields, ...unknown].includes(key as string);
      if (isLacking) cannot(`reading ${nameOf(key)}`, 'particle');
      return typeof part === 'object' && part !== null ? guarded(part, nameOf(key)) : part;
    },
  });
}

/** `toLocal` and `scale` undo the emitter's transform, for a system that is not in world space. */
export function particleOf(particle: EngineParticle, toLocal: Matrix4, scale: number): Particle {
  const { position, size, color, rotation, frame, age, life } = particle;
  return {
    position: new Vector3().copy(position).applyMatrix4(toLocal),
    size: new Vector3().copy(size).divideScalar(scale),
    color: new Vector4(color.r, color.g, color.b, color.a),
    rotation: rotation * DEG2RAD,
    uvTile: frame,
    age: age + firstStep,
    life,
    died: false,
  } as Particle;
}

export function deadParticleOf({ position, velocity }: ParticleEvent, toLocal: Matrix4): Particle {
  const place = new Vector3().copy(position).applyMatrix4(toLocal);
  const ahead = new Vector3().addVectors(position, velocity).applyMatrix4(toLocal);
  return guarded({ position: place, velocity: ahead.sub(place), died: true } as Particle, 'particle');
}

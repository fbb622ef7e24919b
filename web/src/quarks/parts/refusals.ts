// What cannot be carried over. All of it runs a game's JavaScript on each particle, or reaches into three.quarks's buffers.
import { BrazierError } from '../../core/errors.js';

const anEffect = 'an effect made with defineEffect from "brazier/three"';

/** @internal */
export const replacements = {
  behavior: `use the built-in behaviours, or formulas in ${anEffect}`,
  generator: `use a ConstantValue, IntervalValue, PiecewiseBezier or Gradient, or a formula in ${anEffect}`,
  shape: `use a MeshSurfaceEmitter, or the "offset" of ${anEffect}`,
  particle: `set the system's fields, add a built-in behaviour, or use formulas in ${anEffect}`,
  emission: 'add a burst and call restart(), or clone the emitter and give the clone autoDestroy',
  update: "call the BatchedRenderer's update, and change systems before it",
  collision: `use the "collision" of ${anEffect}, which has planes, spheres and boxes`,
  sequence: `use a MeshSurfaceEmitter of the figure, or an "offset" over "index" in ${anEffect}`,
  batch: 'add systems to a BatchedRenderer, which draws them all',
};

/** @internal */
export function cannot(thing: string, instead: keyof typeof replacements): never {
  throw new BrazierError('badArgument', `brazier/quarks cannot carry over ${thing}; ${replacements[instead]}`);
}

/** A class that throws when one is made, or a function that throws when it is called. */
export interface Unsupported {
  new (...values: unknown[]): never;
  (...values: unknown[]): never;
}

/** It has a prototype, so that a game's subclass throws only when it is used. */
function unsupported(name: string, instead: keyof typeof replacements): Unsupported {
  function refuse(): never {
    return cannot(name, instead);
  }
  return Object.assign(refuse, { fromJSON: refuse }) as unknown as Unsupported;
}

export const ApplyCollision = unsupported('ApplyCollision', 'collision');
export const setPhysicsResolver = unsupported('setPhysicsResolver', 'collision');
export const getPhysicsResolver = unsupported('getPhysicsResolver', 'collision');
export const ApplySequences = unsupported('ApplySequences', 'sequence');
export const TextureSequencer = unsupported('TextureSequencer', 'sequence');
export const SequencerFromJSON = unsupported('SequencerFromJSON', 'sequence');
export const getValueFromEmitterMode = unsupported('getValueFromEmitterMode', 'shape');
export const VFXBatch = unsupported('VFXBatch', 'batch');
export const SpriteBatch = unsupported('SpriteBatch', 'batch');
export const TrailBatch = unsupported('TrailBatch', 'batch');
export const NodeParticle = unsupported('NodeParticle', 'particle');
export const SpriteParticle = unsupported('SpriteParticle', 'particle');
export const TrailParticle = unsupported('TrailParticle', 'particle');
export const RecordState = unsupported('RecordState', 'particle');

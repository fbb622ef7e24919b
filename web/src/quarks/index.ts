// "brazier/quarks": the exports of three.quarks, for a game that aliases that package to this one. Each system is described
// to the engine's importer, and played by the CPU back end.
export { BatchedParticleRenderer, BatchedRenderer } from './batched_renderer.js';
export { QuarksLoader } from './loader.js';
export * from './materials.js';
export { ParticleEmitter, type SerializationOptions } from './particle_emitter.js';
export { ParticleSystem, type ParticleSystemEvent, type ParticleSystemEventType } from './particle_system.js';
export type { ParticleSystem as IParticleSystem } from './particle_system.js';
export type { Behavior } from './parts/behavior.js';
export {
  ColorGeneratorFromJSON,
  ColorRange,
  ConstantColor,
  Gradient,
  RandomColor,
  RandomColorBetweenGradient,
} from './parts/colors.js';
export type { ColorGenerator, FunctionColorGenerator } from './parts/colors.js';
export * from './parts/forces.js';
export * from './parts/looks.js';
export * from './parts/maths.js';
export type { Json as FunctionJSON } from './parts/part.js';
export {
  ApplyCollision,
  ApplySequences,
  NodeParticle,
  RecordState,
  SequencerFromJSON,
  SpriteBatch,
  SpriteParticle,
  TextureSequencer,
  TrailBatch,
  TrailParticle,
  VFXBatch,
  getPhysicsResolver,
  getValueFromEmitterMode,
  setPhysicsResolver,
} from './parts/refusals.js';
export * from './parts/registry.js';
export { RenderMode } from './parts/render_mode.js';
export {
  CircleEmitter,
  ConeEmitter,
  DonutEmitter,
  EmitterMode,
  type EmitterShape,
  GridEmitter,
  HemisphereEmitter,
  type JsonMetaData,
  MeshSurfaceEmitter,
  PointEmitter,
  RectangleEmitter,
  SphereEmitter,
} from './parts/shapes.js';
export * from './parts/sub_emitter.js';
export {
  Bezier,
  ConstantValue,
  IntervalValue,
  PiecewiseBezier,
  PiecewiseFunction,
  ValueGeneratorFromJSON,
} from './parts/values.js';
export type { FunctionValueGenerator, GeneratorMemory, ValueGenerator } from './parts/values.js';
export * from './parts/vectors.js';
export type { Particle } from './playing/particles.js';
export { QuarksPrefab } from './prefab.js';
export type {
  BurstParameters,
  ParticleSystemParameters,
  RendererEmitterSettings,
  VFXBatchSettings,
} from './system_settings.js';
export { QuarksUtil } from './util.js';

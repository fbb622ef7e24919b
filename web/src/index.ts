// Brazier: game effects and repeated scenery on WebGPU. Units are metres and seconds, and Y is up.
export { BrazierError } from './core/errors.js';
export { defineEffect } from './files/definition.js';
export {
  builtinEffects,
  builtinScenes,
  checkEffect,
  checkScene,
  convertEffect,
  kindOf,
  memoryInUse,
} from './inspect.js';
export { createStage } from './stage.js';
export { createWorld } from './world.js';

export type { Effect, Play, PlayOptions } from './effect.js';
export type { ErrorCode } from './core/errors.js';
export type { ColorObject, GeometryLike, ImageSource, Pixels, TextureLike } from './core/assets.js';
export type { EffectOptions } from './files/effect_files.js';
export type * from './generated/effect_format.js';
export type { Decoders } from './files/decoders.js';
export type { DecodeImage } from './files/images.js';
export type { AssetOptions, FileContent, LoadOptions, ReadFile, Source } from './files/source.js';
export type {
  Activity,
  Backend,
  Box,
  BudgetReport,
  Camera,
  CameraLike,
  ClipEnd,
  ClipInfo,
  ClipOptions,
  ClipState,
  ColorFormat,
  ColorSpace,
  Cue,
  CueKind,
  DepthFog,
  DepthFormat,
  DetailLevel,
  DrawCommand,
  DrawList,
  DrawOptions,
  EffectInfo,
  EmitterInfo,
  Environment,
  Finish,
  Flicker,
  Fog,
  FrameBudget,
  Hit,
  Image,
  ImageLike,
  InputKind,
  Inspection,
  PassReport,
  InstanceArrays,
  InstanceChange,
  InstanceData,
  InstanceDataLike,
  JointOffset,
  JointPose,
  LightData,
  ListBatch,
  ListBlend,
  ListLight,
  ListShader,
  ListSpotLight,
  ListSurface,
  ListView,
  MaterialData,
  MeshData,
  MeshDataLike,
  MeshOptions,
  ModelOptions,
  Occlusion,
  Outcome,
  ParameterInfo,
  Particle,
  ParticleEvent,
  ParticleEventKind,
  PickOptions,
  PlayReport,
  Quake,
  Raster,
  Ray,
  RegistryEntry,
  RegistryEventKind,
  SceneCamera,
  SceneInfo,
  SceneryOptions,
  ShaderLanguage,
  ShaderText,
  Sky,
  Statistics,
  Stone,
  Stop,
  Sun,
  TargetFormat,
  Texture,
  TextureChanges,
  TexturePatch,
  Tier,
  TileFloorOptions,
  TileState,
  Tones,
  Transform,
  Tuning,
  TuningLike,
  TweenData,
  TweenEnd,
  UvRect,
  View,
  Viewpoint,
  ViewpointLike,
  Viewport,
  Wave,
  Wrap,
} from './generated/types.js';
export type { Instance, Tween } from './core/handle.js';
export type { EulerLike, MatrixLike, Placing, RotationLike } from './core/placing.js';
export type { ScaleLike } from './core/scale.js';
export type { CheckOptions } from './inspect.js';
export type { Placement, Registry, RegistryEvent } from './registry.js';
export type { Light, Material, Mesh } from './resources.js';
export type { Scene, SceneOptions } from './scene.js';
export type { Instances, Scenery } from './scenery.js';
export type { Shapes } from './shapes.js';
export type { Canvas, Stage, StageOptions } from './stage.js';
export type { TileFloor } from './tile_floor.js';
export type {
  Color,
  ColorLike,
  Quat,
  QuatLike,
  Value,
  ValueLike,
  Vec2,
  Vec2Like,
  Vec3,
  Vec3Like,
} from './core/values.js';
export type { HostOptions, World, WorldOptions } from './world.js';

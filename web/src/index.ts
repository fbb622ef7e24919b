// Brazier: game effects and repeated scenery on WebGPU. Units are metres and seconds, and Y is up.
export { BrazierError } from './errors.js';
export { builtins, checkEffect, checkScene, convertEffect, kindOf, memoryInUse } from './inspect.js';
export { createStage } from './stage.js';
export { createWorld } from './world.js';

export type { Effect, Play, PlayOptions } from './effect.js';
export type { ErrorCode } from './errors.js';
export type { FileContent, LoadOptions, ReadFile, Source } from './files/source.js';
export type * from './generated/types.js';
export type { Instance, Tween } from './handle.js';
export type { Registry } from './registry.js';
export type { Light, Material, Mesh } from './resources.js';
export type { Scene, SceneOptions } from './scene.js';
export type { Instances, Scenery } from './scenery.js';
export type { Shapes } from './shapes.js';
export type { Stage, StageOptions } from './stage.js';
export type { TileFloor } from './tile_floor.js';
export type { Color, ColorLike, Quat, QuatLike, Value, ValueLike, Vec2, Vec2Like, Vec3, Vec3Like } from './values.js';
export type { World, WorldOptions } from './world.js';

// Brazier inside three.js, with either of its renderers.
import type { WorldOptions } from '../index.js';
import { Brazier } from './brazier.js';
import { type Renderer, setUp } from './set_up.js';

export { Brazier, type Renderer };
export { defineEffect } from '../files/definition.js';
export type { PlayOnOptions } from './brazier.js';
export type { Batch, BatchOptions } from './instances/batch.js';
export type { ClipOptions, ClipState } from './instances/data/clips.js';
export type { Easing } from './instances/data/easing.js';
export type { Ids } from './instances/data/records.js';
export type { TweenOptions } from './instances/data/tweens.js';
export type { InstanceEvents } from './instances/events.js';
export type { InstancedMesh } from './instances/instanced_mesh.js';
export type { InstancedModel, Model } from './instances/instanced_model.js';
export type { InstanceValue, Instances } from './instances/instances.js';
export type { TileFloor, TileFloorOptions } from './instances/tile_floor.js';
export type { AttachOptions } from './scene/attachment.js';
export { type GeometryOptions, meshDataOf } from './scene/geometry.js';

export interface BrazierOptions extends WorldOptions {
  /** How many point lights carry the effects' light to your materials: 4 by default, and 0 for none. */
  lights?: number;
}

/** Takes a `WebGLRenderer` from r147 on, or a `WebGPURenderer` from r171 on. */
export async function createBrazier(
  renderer: Renderer,
  { lights = 4, ...options }: BrazierOptions = {},
): Promise<Brazier> {
  const brazier = new Brazier(...(await setUp(renderer, options)));
  try {
    brazier.lights = lights;
  } catch (error) {
    brazier.dispose();
    throw error;
  }
  return brazier;
}

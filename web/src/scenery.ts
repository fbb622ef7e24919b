import type { Instance, Tween } from './core/handle.js';
import type { Vec2Like } from './core/values.js';
import type { Play } from './effect.js';
import type { Link } from './engine/link.js';
import type { LoadOptions, Source } from './files/source.js';
import type * as raw from './generated/types.js';
import type { Light, Material, Mesh } from './resources.js';
import { TileFloor } from './tile_floor.js';

export type Instances = Instance | readonly Instance[] | BigUint64Array;

const listOf = (instances: Instances) => (typeof instances === 'bigint' ? [instances] : instances);

/** A world's instances, materials and lights. Instances of one mesh share a draw. */
export class Scenery {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link) {
    this.#link = link;
  }

  get #world(): number {
    return this.#link.world.pointer;
  }

  /** Makes a material for instances to use. */
  addMaterial(data?: raw.MaterialData): Material {
    return this.#link.call('scenery_add_material', this.#world, data);
  }

  /** A .gltf or .glb file as one mesh, with the model's materials as its own. */
  loadModel(source: Source, { simplify, ...options }: LoadOptions & raw.ModelOptions = {}): Promise<Mesh> {
    const link = this.#link;
    return link.world.withFiles(source, 'model', options, (path) =>
      link.call('scenery_load_model', this.#world, link.modelLoader, path, { simplify }),
    );
  }

  /** What to draw for a batch of a draw list. It never changes, so keep it by the mesh's id, the level and the part. */
  triangles({ mesh, level = 0, part = -1 }: { mesh: Mesh; level?: number; part?: number }): raw.MeshData {
    return this.#link.call('scenery_triangles', this.#world, mesh, level, part);
  }

  /** Adds one instance, and returns its handle. */
  add(data: raw.InstanceDataLike): Instance {
    return this.#link.call('scenery_add', this.#world, data);
  }

  /** As many as the arrays have items. Each is a copy of `common`, with its own item of each array. */
  addEach(common: raw.InstanceDataLike, arrays: raw.InstanceArrays): BigUint64Array {
    return this.#link.call('scenery_add_each', this.#world, common, arrays);
  }

  /** Removes one instance or many. Their handles go stale. */
  remove(instances: Instances): void {
    this.#link.call('scenery_remove', this.#world, listOf(instances));
  }

  /** The same change to each. */
  set(instances: Instances, change: raw.InstanceChange): void {
    this.#link.call('scenery_set', this.#world, listOf(instances), change);
  }

  /** Each takes its own item of each array. */
  setEach(instances: Instances, arrays: raw.InstanceArrays): void {
    this.#link.call('scenery_set_each', this.#world, listOf(instances), arrays);
  }

  /** As it is now, part-way through any tween. Undefined if it has been removed. */
  get(instance: Instance): raw.InstanceData | undefined {
    return this.#link.call('scenery_get', this.#world, instance);
  }

  /** They share one record, so each costs 20 bytes of upload, once. */
  tween(instances: Instances, data: raw.TweenData): Tween {
    return this.#link.call('scenery_tween', this.#world, listOf(instances), data);
  }

  /** One-way tweens stay where they are, and pulses go back to rest. */
  stopTweens(instances: Instances): void {
    this.#link.call('scenery_stop_tweens', this.#world, listOf(instances));
  }

  /** Takes each instance that has reached the end of a tween since the last call. */
  endedTweens(): raw.TweenEnd[] {
    return this.#link.call('scenery_ended_tweens', this.#world);
  }

  /** Those of a model, in its order. Any other mesh has none. */
  clips(mesh: Mesh): raw.ClipInfo[] {
    return this.#link.call('scenery_clips', this.#world, mesh);
  }

  /** The names of a model's nodes, parents first. */
  joints(mesh: Mesh): string[] {
    return this.#link.call('scenery_joints', this.#world, mesh);
  }

  /** Each plays the clip of this name that its own mesh has, from the start. The first use of a clip bakes it. */
  playClip(instances: Instances, name: string, options?: raw.ClipOptions): void {
    this.#link.call('scenery_play_clip', this.#world, listOf(instances), name, options);
  }

  /** Each goes on from where it is. One that has ended runs again only if it is turned back. */
  setClipSpeed(instances: Instances, speed: number): void {
    this.#link.call('scenery_set_clip_speed', this.#world, listOf(instances), speed);
  }

  /** They return to the pose at rest, over `fade` seconds. */
  stopClips(instances: Instances, fade = 0): void {
    this.#link.call('scenery_stop_clips', this.#world, listOf(instances), fade);
  }

  /** The latest that it was given. Undefined if it has none, or has been removed. */
  clip(instance: Instance): raw.ClipState | undefined {
    return this.#link.call('scenery_clip', this.#world, instance);
  }

  /** Takes each instance that has reached the end of a clip since the last call. A clip that loops has no end. */
  endedClips(): raw.ClipEnd[] {
    return this.#link.call('scenery_ended_clips', this.#world);
  }

  /** Where any node of its model is now, in the world. */
  joint(instance: Instance, name: string): raw.JointPose {
    return this.#link.call('scenery_joint', this.#world, instance, name);
  }

  /** From now on, its position, rotation and scale are those of a place on `host`. */
  attach(follower: Instance | Play, host: Instance, offset?: raw.JointOffset): void {
    if (typeof follower === 'bigint') this.#link.call('scenery_attach', this.#world, follower, host, offset);
    else this.#link.call('scenery_attach_play', this.#world, follower, host, offset);
  }

  /** It stays where it is. It need not be attached. */
  detach(follower: Instance | Play): void {
    if (typeof follower === 'bigint') this.#link.call('scenery_detach', this.#world, follower);
    else this.#link.call('scenery_detach_play', this.#world, follower);
  }

  /** The nearest surface that the ray meets, at full detail and as it is now. It never waits for the GPU. */
  pick({ origin, direction }: Required<raw.Ray>, options?: raw.PickOptions): raw.Hit | undefined {
    return this.#link.call('scenery_pick', this.#world, { origin, direction }, options);
  }

  /** The same through a pixel, counted from the target's top left corner. */
  pickPixel(
    camera: raw.CameraLike,
    viewport: raw.Viewport,
    pixel: Vec2Like,
    options?: raw.PickOptions,
  ): raw.Hit | undefined {
    return this.#link.call('scenery_pick_pixel', this.#world, camera, viewport, pixel, options);
  }

  /** Holds every visible instance, perhaps with room to spare. Undefined if there are none. */
  bounds(): raw.Box | undefined {
    return this.#link.call('scenery_bounds', this.#world);
  }

  /** At most 16,384. */
  addLight(data?: raw.LightData): Light {
    return this.#link.call('scenery_add_light', this.#world, data);
  }

  /** Replaces all of it: what is not given goes back to its default. */
  setEnvironment(environment: raw.Environment): void {
    this.#link.call('scenery_set_environment', this.#world, environment);
  }

  /** Removes every instance and light. Meshes, materials and the environment stay. */
  clear(): void {
    this.#link.call('scenery_clear', this.#world);
  }

  /** Lays a floor of tiles that can fall away. */
  createTileFloor(options?: raw.TileFloorOptions): TileFloor {
    return new TileFloor(this.#link, this.#link.call('tile_floor_create', this.#world, options), this.#link.world);
  }
}

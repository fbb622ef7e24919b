import { type BufferGeometry, type Camera, Group, type Material, type Object3D, type Scene } from 'three';
import { refuse } from '../core/errors.js';
import type * as brazier from '../index.js';
import { Batch, type BatchOptions } from './instances/batch.js';
import { Clock } from './instances/data/clock.js';
import { InstancedMesh } from './instances/instanced_mesh.js';
import { InstancedModel, type Model } from './instances/instanced_model.js';
import type { Home } from './instances/instances.js';
import { TileFloor, type TileFloorOptions } from './instances/tile_floor.js';
import type { AttachOptions } from './scene/attachment.js';
import { Followers } from './scene/followers.js';
import { type GeometryOptions, meshDataOf } from './scene/geometry.js';
import { LightPool } from './scene/light_pool.js';
import { rootOf } from './scene/lineage.js';
import { LoopWatch } from './scene/loop_watch.js';
import type { SceneView } from './scene/scene_view.js';
import { Survey } from './scene/survey.js';
import { ViewHook } from './scene/view_hook.js';
import { type Presenters, type Renderer, presentersFor } from './set_up.js';

export interface PlayOnOptions extends Omit<brazier.PlayOptions, 'surface'>, AttachOptions {
  /** Where it plays, in the object's own space. By default, at its origin. */
  position?: brazier.Vec3Like;
  /**
   * What the effect's mesh shapes are born on. An object gives the meshes that are visible now, as they move and bend.
   * If it is the object played on, `inheritScale` is false by default.
   */
  surface?: brazier.Mesh | Object3D;
}

/** That a world takes, in seconds. */
const longestStep = 1e9;

/** A world, as an object to add to a scene. All its places are in this object's own space, as a group's children's are. */
export class Brazier extends Group {
  /** Has the calls that concern all effects, such as budgets, the time scale and statistics. */
  readonly world: brazier.World;
  /** For each view. The colour space follows three.js's colour management unless it is set here. */
  drawOptions: brazier.DrawOptions = {};
  #presenters: Presenters;
  readonly #lights = new LightPool();
  readonly #hook = new ViewHook(this.#lights, (camera, meshes) => this.#present(camera, meshes));
  readonly #survey = new Survey();
  readonly #watch = new LoopWatch((message) => this.world.link.log(message));
  readonly #followers: Followers;
  readonly #home: Home;
  #hasToldOfScenery = false;

  /** @internal */
  constructor(world: brazier.World, presenters: Presenters) {
    super();
    this.world = world;
    this.#presenters = presenters;
    this.#followers = new Followers(this, world);
    const driver = presenters.instancing;
    this.#home = { object: this, link: world.link, driver, clock: new Clock(), chores: new Set() };
    this.name = 'Brazier';
    this.#lights.parent = this;
    this.add(this.#hook);
  }

  /** Who evaluates particles, and why. It begins with "webgpu" or "cpu". */
  get backend(): string {
    return this.#presenters.backend;
  }

  /** How many point lights carry the effects' light to your materials. A change has three.js compile those again. */
  get lights(): number {
    return this.#lights.size;
  }

  set lights(count: number) {
    this.#lights.size = count;
  }

  /**
   * Loads an effect from a built-in's name, a URL, a definition or a three.quarks export. Load it once, and play it as
   * often as you like.
   */
  load(source: brazier.Source, options?: brazier.EffectOptions): Promise<brazier.Effect> {
    return this.world.load(source, options);
  }

  /**
   * Plays an effect as if it were the object's child: it moves with it, and shows only where and when that does. While
   * the object is out of its scene, the play makes no new particles.
   */
  playOn(object: Object3D, effect: brazier.Effect, options: PlayOnOptions = {}): brazier.Play {
    if (!('isObject3D' in Object(object))) refuse('the object', 'an Object3D', object);
    if ((Object(effect) as Partial<brazier.Effect>).link !== this.world.link)
      refuse('the effect', 'one that `await brazier.load` has given', effect);
    if (!('isObject3D' in Object(options.surface)))
      return this.#followers.add(object, effect, options as brazier.PlayOptions);
    const { surface, ...others } = options;
    return this.#followers.add(object, effect, others, surface as Object3D);
  }

  /** Call after moving an object by a jump, so that its effects and its children's leave no streak. */
  jumped(object: Object3D): void {
    this.#followers.update(object);
  }

  /** Copies a geometry, for instances or as a play's surface. */
  addGeometry(
    geometry: BufferGeometry,
    { flipY, ...options }: brazier.MeshOptions & GeometryOptions = {},
  ): brazier.Mesh {
    return this.world.addMesh(meshDataOf(geometry, { flipY }), options);
  }

  /** Stands in for three.js's `InstancedMesh`, and grows as it is filled. Add it to your scene. */
  createInstancedMesh<Geometry extends BufferGeometry, Materials extends Material | Material[]>(
    geometry: Geometry,
    material: Materials,
    count = 0,
  ): InstancedMesh<Geometry, Materials> {
    return new InstancedMesh(this.#home, geometry, material, count);
  }

  /** The same for a whole model, whose instances can play its clips. The model itself need not be in the scene. */
  instance(model: Model, count = 0): InstancedModel {
    return new InstancedModel(this.#home, model, count);
  }

  /** Draws the repeated meshes below `group` as instances. They stay yours to move, hide and click. */
  batch(group: Object3D, options: BatchOptions = {}): Batch {
    return new Batch(this.#home, group, options);
  }

  /** Add it to your scene. */
  createTileFloor(options: TileFloorOptions): TileFloor {
    return new TileFloor(this.#home, options);
  }

  /** Call once a frame, after moving your objects and before rendering. */
  update(seconds: number): void {
    if (this.#hook.parent !== this) this.add(this.#hook); // The game has cleared this group.
    const [{ clock, chores }, { world }] = [this.#home, this];
    // Instances go first, so that an effect on a joint is not a frame behind it. The world refuses a bad step below.
    if (seconds >= 0 && seconds * world.timeScale <= longestStep) clock.step(seconds * world.timeScale);
    for (const chore of chores) if (!chore()) chores.delete(chore);
    this.#followers.update();
    world.update(seconds);
    this.#watch.updated(seconds, !this.parent && world.activity().plays > 0);
    this.#presenters.list.beginFrame();
    this.#presenters.compute?.beginFrame();
  }

  /** Goes on with another renderer, as after WebGPURenderer has lost its device. */
  async replaceRenderer(renderer: Renderer): Promise<void> {
    const next = await presentersFor(renderer, this.world, this.#presenters.options);
    this.#release();
    this.#presenters = next;
    this.#home.driver = next.instancing;
  }

  /** A world cannot be copied, so a copy of a scene has a plain group in its place. */
  override clone(recursive?: boolean): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group().copy(this, recursive) as this;
  }

  /** Nor can it be saved. */
  override toJSON(...[meta]: Parameters<Group['toJSON']>): ReturnType<Group['toJSON']> {
    return new Group().toJSON(meta);
  }

  /** With its world. It draws nothing after that. */
  override dispose(): void {
    if (this.world.disposed) return;
    this.visible = false;
    this.#followers.clear();
    this.#release();
    this.world.dispose();
  }

  #release(): void {
    this.#presenters.list.dispose();
    this.#presenters.compute?.dispose();
    this.#presenters.instancing.gpuLists?.dispose();
    this.#presenters.instancing.gpuLists = undefined; // Instances may still be in the scene.
  }

  #present(camera: Camera, meshes: Object3D[]): void {
    const { renderer, list, compute } = this.#presenters;
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js renders any object as a scene.
    const scene = rootOf(this) as Scene;
    // A pass for shadows, depth or normals overrides all materials, or leaves out what is transparent.
    if (this.world.disposed || scene.overrideMaterial || renderer.transparent === false) return;

    this.#followers.show();
    const activity = this.world.activity();
    this.#watch.drawn(activity.plays > 0);
    // The engine's first layer stands for this object's own.
    const playLayers = ((camera.layers.mask & ~1) | Number(this.layers.test(camera.layers))) >>> 0;
    const options = { playLayers, ...this.drawOptions };
    if (!this.layers.test(camera.layers)) options.scenery = false;
    const isStereo = renderer.xr?.isPresenting === true && 'isArrayCamera' in camera;
    const view: SceneView = {
      meshes,
      scene,
      camera,
      home: this,
      survey: this.#survey,
      lights: this.#lights,
      activity,
      options,
      isStereo,
    };
    this.#survey.take(scene, camera.layers, this.#hook, activity.plays > 0);
    this.#lights.updateMatrixWorld(true);
    this.#lights.darken();

    if (compute?.isCompiling) {
      list.prime(view);
      return;
    }
    const isShared = activity.plays + activity.instances > 0 && compute?.shares(view) === true;
    if (activity.instances > 0 && options.scenery !== false && !isShared) this.#tellOfScenery();
    const isComputed = isShared && compute.present(view);
    if (activity.plays === 0) list.prime(view);
    else if (isComputed) list.accompany(view);
    else list.present(view);
  }

  #tellOfScenery(): void {
    if (this.#hasToldOfScenery) return;
    this.#hasToldOfScenery = true;
    const cause = this.#presenters.compute
      ? 'its target, camera or scissor does not suit them'
      : `the back end is ${this.backend}`;
    this.world.link.log(`a view is drawn without Brazier's scenery, which needs compute shaders: ${cause}`);
  }
}

import { BrazierError, refuse } from './core/errors.js';
import { Owned } from './core/owned.js';
import type { Vec3Like } from './core/values.js';
import { Effect, Play } from './effect.js';
import { EffectOrigin } from './effect_origin.js';
import { type Engine, engineNow, loadEngine } from './engine/engine.js';
import { Link } from './engine/link.js';
import type { FileRole } from './files/dependency_scan.js';
import type { EffectOptions } from './files/effect_files.js';
import { type Decoders, checkDecoders } from './files/decoders.js';
import type { DecodeImage } from './files/images.js';
import { type FileOptions, withFiles } from './files/load.js';
import { type AssetOptions, type LoadOptions, type ReadFile, type Source, boundsOf } from './files/source.js';
import type * as raw from './generated/types.js';
import { Gpu, adapterName, requireWebGpu, tuningFor } from './gpu/gpu.js';
import { Registry } from './registry.js';
import { Light, Material, Mesh } from './resources.js';
import { Scene, type SceneOptions } from './scene.js';
import { Scenery } from './scenery.js';
import { Shapes } from './shapes.js';

export interface HostOptions extends AssetOptions {
  /** In place of `fetch`, for all that the world loads. */
  readFile?: ReadFile;
  /** Hears the warnings of each file that is loaded, and of the first time that a budget runs out. Default: the console. */
  log?: (message: string) => void;
  /** In place of the browser's decoders, which Node.js lacks. With false, every image is white, as suits a server. */
  decodeImage?: DecodeImage | false;
  /** The decoders for compressed glTF files. */
  decoders?: Decoders;
}

export type WorldOptions = Omit<raw.WorldOptions, 'host' | 'cpu'> & HostOptions;

const handleClasses: Record<string, typeof Effect | typeof Play | typeof Mesh | typeof Material | typeof Light> = {
  Effect,
  Play,
  Mesh,
  Material,
  Light,
};

function checkedDevice(device: GPUDevice): GPUDevice {
  requireWebGpu();
  if (!(device instanceof GPUDevice)) refuse('the device', 'a GPUDevice', device);
  // Browsers that have no compatibility mode know neither name.
  if ('maxStorageBuffersInVertexStage' in device.limits && !device.features.has('core-features-and-limits'))
    throw new BrazierError(
      'noGpu',
      'the device has only the compatibility mode of WebGPU; ask it for "core-features-and-limits", or use "brazier/cpu"',
    );
  return device;
}

/** Effects, scenery and the GPU state that draws them. Disposing of it disposes of all that it made. */
export class World extends Owned {
  /** Makes the triangles of boxes, spheres and other simple shapes, for `addMesh`. */
  readonly shapes: Shapes;
  /** @internal By the ids of their effects. */
  readonly origins = new Map<bigint, EffectOrigin>();
  /** @internal Those with textures that may change. */
  readonly watched = new Set<EffectOrigin>();
  /** @internal */
  readonly readFile: ReadFile | undefined;
  /** @internal */
  timeScale = 1;
  readonly #gpu: Gpu | undefined;
  readonly #reversedDepth: boolean;
  readonly #onDestroy: () => void;
  #scenery: Promise<Scenery> | undefined;

  /** @internal */
  constructor(
    link: Link,
    gpu: Gpu | undefined,
    pointer: number,
    { readFile, log, decodeImage, decoders, reversedDepth = false }: HostOptions & raw.TargetFormat,
    onDestroy: () => void,
  ) {
    super(link, pointer);
    link.decoders = decoders ?? {};
    this.shapes = new Shapes(link);
    this.#gpu = gpu;
    this.readFile = readFile;
    this.#reversedDepth = reversedDepth;
    this.#onDestroy = onDestroy;
    link.world = this;
    link.log = log ?? link.log;
    link.decodeImage = decodeImage;
    link.revive = (kind, id) => {
      const Class = handleClasses[kind];
      return Class && (id !== 0n || Class === Play) ? new Class(link, id) : undefined;
    };
  }

  /** It throws for a world that was made without one. */
  get device(): GPUDevice {
    return this.#requireGpu().device;
  }

  /** Who evaluates particles. */
  get backend(): 'webgpu' | 'cpu' {
    return this.link.call('world_backend', this.pointer) as 'webgpu' | 'cpu';
  }

  /** While it is, calls go on working, but `draw` records nothing and the GPU gives nothing back. */
  get deviceLost(): boolean {
    return this.link.call('world_device_lost', this.pointer);
  }

  /** Seconds that updates have added up to, after scaling. */
  get time(): number {
    return this.link.call('world_time', this.pointer);
  }

  /** What was measured on the device, or given. Save it and pass it as `tuning`, to start sooner next time. */
  get tuning(): raw.Tuning | undefined {
    return this.link.call('world_tuning', this.pointer);
  }

  /** An effect file, an effect in code or a three.quarks export, with its textures. */
  async load(source: Source, options?: EffectOptions): Promise<Effect> {
    const origin = new EffectOrigin(this.link);
    const effect = await origin.load(source, options);
    origin.listenTo(source);
    return effect;
  }

  /** A scene file, or a model to show alone. It sets the environment if the file has one. */
  async loadScene(source: Source, { readFile, path, ...options }: SceneOptions = {}): Promise<Scene> {
    const { link } = this;
    await this.scenery();
    const create = (input: string) =>
      link.call('scene_create', this.pointer, input, { ...options, modelLoader: link.modelLoader });
    return this.withFiles(source, 'scene', { readFile, path }, (input) => new Scene(link, create(input), this));
  }

  /** A PNG, JPEG or WebP file, for a material. */
  loadImage(source: Source, options?: LoadOptions): Promise<raw.Image> {
    return this.withFiles(source, 'image', options, (path) => this.link.call('load_image', path, this.link.host));
  }

  /** Copies the triangles, for instances or as a play's surface. */
  addMesh(data: raw.MeshDataLike, options?: raw.MeshOptions): Mesh {
    return this.link.call('world_add_mesh', this.pointer, data, options);
  }

  /** The first call builds every pipeline that scenery will use, so make it at start-up. With a device, the target needs depth. */
  scenery(): Promise<Scenery> {
    const prepare = () => this.link.call('scenery_prepare', this.pointer);
    return (this.#scenery ??= (this.#gpu?.build(prepare) ?? Promise.resolve().then(prepare)).then(
      () => new Scenery(this.link),
      (error: unknown) => {
        this.#scenery = undefined; // There may be memory for it next time.
        throw error;
      },
    ));
  }

  /** Makes an empty registry, which keeps plays by the game's own ids. */
  createRegistry(): Registry {
    return new Registry(this.link, this.link.call('registry_create', this.pointer), this);
  }

  /**
   * Makes all that was on the old device anew. Handles stay valid, and each play is where its time puts it. Call it
   * between frames. If it rejects, the world is as if its device were lost.
   */
  async replaceDevice(device: GPUDevice): Promise<void> {
    const { pointer } = this;
    const gpu = this.#requireGpu();
    gpu.use(checkedDevice(device));
    await gpu.build(() => this.link.call('world_replace_device', pointer, 0, adapterName(device)));
  }

  /**
   * Begins a frame, `seconds` after the last. A step back of less than a second counts as zero.
   *
   * A browser says only later that the GPU ran out of memory, so that is thrown from here, once. The device then counts
   * as lost: dispose of something, and give it to `replaceDevice` again.
   */
  update(seconds: number): void {
    this.link.call('world_update', this.pointer, seconds);
    this.#gpu?.objects.destroyRetired();
    for (const child of this.children) if (child instanceof Scene) child.update();
    for (const origin of this.watched) origin.followTextures();
    this.#gpu?.throwAnyExhaustion();
  }

  /** Records one view between your own passes. Submit `encoder` before the next update, and after at most 64 views. */
  draw(encoder: GPUCommandEncoder, view: raw.View): void {
    this.#requireGpu();
    this.link.call('world_draw', this.pointer, encoder, view);
  }

  /**
   * What one view shows, culled and sorted, for you to draw. The CPU works it out, so it needs "brazier/cpu" or "brazier/both".
   *
   * Every call gives the same objects, brought up to date, and their typed arrays are views on the engine's memory. All
   * is valid until this world's next update or list. Any call of Brazier's may move that memory, so take an array from
   * the list each time that you use it.
   */
  drawList(view: raw.ListView): raw.DrawList {
    return this.link.call('world_draw_list', this.pointer, view);
  }

  /** Every living particle of the plays that are not hidden, for tools and tests. It needs the CPU back end. */
  readParticles(): raw.Particle[] {
    return this.link.call('world_read_particles', this.cpuPointer);
  }

  /** @internal For a call that would wait for the GPU on another back end. */
  get cpuPointer(): number {
    if (!this.#gpu || this.backend === 'cpu') return this.pointer;
    throw new BrazierError('badArgument', 'only the CPU back end can read particles in a browser');
  }

  /** The matrices of a viewpoint, for `draw` and for picking. Depth runs as in the world's target. */
  camera(viewpoint: raw.ViewpointLike, aspect: number): raw.Camera {
    return this.link.call('viewpoint_camera', viewpoint, aspect, this.#reversedDepth);
  }

  /** Stops every play, and forgets their `event` keys. All that is loaded stays. */
  stopAll(how: raw.Stop = 'now'): void {
    this.link.call('world_stop_all', this.pointer, how);
  }

  /** Multiplies the time step of every update: 0 to 1,000. */
  setTimeScale(scale: number): void {
    this.link.call('world_set_time_scale', this.pointer, scale);
    this.timeScale = scale;
  }

  /** Limits the particles of all emitters that name `group`. "" is the whole world, and "blended" all that is sorted. Particles that are alive stay so. If it is raised, plays that were cut get theirs in the next update. */
  setBudget(group: string, particles: number): void {
    this.link.call('world_set_budget', this.pointer, group, particles);
  }

  /** While the game's frames take longer than `seconds`, plays show fewer particles, from the lowest priority up. */
  setFrameBudget(budget: raw.FrameBudget): void {
    this.link.call('world_set_frame_budget', this.pointer, budget);
  }

  /** How long the last frame really took, for a game whose time step does not say. Call it before `update`. */
  noteFrameTime(seconds: number): void {
    this.link.call('world_note_frame_time', this.pointer, seconds);
  }

  /** Among plays of one priority, one that is short of budget takes from those at least twice as far from here. */
  setFocus(position: Vec3Like | undefined): void {
    this.link.call('world_set_focus', this.pointer, position);
  }

  /** Metres a second. It carries the particles of emitters that have "wind". */
  setWind(velocity: Vec3Like): void {
    this.link.call('world_set_wind', this.pointer, velocity);
  }

  /** Takes all that have come back from the GPU since the last call, which they do a few frames late. Each comes once. */
  events(): raw.ParticleEvent[] {
    return this.link.call('world_events', this.pointer);
  }

  /** Takes the shakes, flashes and sounds that effects have asked for since the last call. */
  cues(): raw.Cue[] {
    return this.link.call('world_cues', this.pointer);
  }

  /** Counts of plays, particles, draws and memory, for the latest frame. */
  statistics(): raw.Statistics {
    return this.link.call('world_statistics', this.pointer);
  }

  /** What there is to draw. It takes constant time. */
  activity(): raw.Activity {
    return this.link.call('world_activity', this.pointer);
  }

  /** How far ahead of the camera each play that is not hidden stands, in any order. */
  playDepths(camera: raw.CameraLike): number[] {
    return this.link.call('world_play_depths', this.pointer, camera).metres;
  }

  /** Reports on every play, every budget and the GPU's passes. */
  inspect(): raw.Inspection {
    return this.link.call('world_inspect', this.pointer);
  }

  /** @internal */
  async withFiles<T>(source: Source, role: FileRole, options: FileOptions = {}, load: (path: string) => T): Promise<T> {
    const readFile = options.readFile ?? this.readFile;
    const made = await withFiles(this.link, source, role, { ...options, readFile }, load);
    await this.#gpu?.ready();
    return made;
  }

  /** @internal */
  protected destroy(): void {
    for (const origin of this.origins.values()) origin.dispose();
    this.#onDestroy();
    this.#gpu?.close();
  }

  #requireGpu(): Gpu {
    if (this.#gpu) return this.#gpu;
    throw new BrazierError('badArgument', 'this world was made without a device; draw its drawList instead');
  }
}

/** @internal Waits for the pipelines of the world that `make` returns, and disposes of it if any is refused. */
export async function buildWorld(gpu: Gpu, functions: raw.ShaderText | undefined, make: () => World): Promise<World> {
  let world: World | undefined;
  try {
    await gpu.build(() => (world = make()), functions);
    return world as World;
  } catch (error) {
    if (world) world.dispose();
    else gpu.close();
    throw error;
  }
}

function makeWorld(
  engine: Engine,
  gpu: Gpu | undefined,
  { readFile, assetFolder, log, decodeImage, decoders, ...options }: WorldOptions,
): World {
  checkDecoders(decoders);
  const link = new Link(engine, boundsOf({ assetFolder, readFile }), gpu);
  const pointer = gpu
    ? link.call('world_create', 0, {
        adapter: adapterName(gpu.device),
        ...options,
        tuning: tuningFor(gpu.device, options.tuning),
        host: link.host,
      })
    : link.call('world_create_without_device', { ...options, host: link.host });
  const settings = { readFile, log, decodeImage, decoders, reversedDepth: options.target?.reversedDepth };
  return new World(link, gpu, pointer, settings, () => link.call('world_destroy', pointer));
}

let hasRehearsed = false;

/**
 * A JavaScript engine compiles each function of the module when it is first called, which would cost a game's first
 * effect a frame. So a world that is thrown away calls most of them beforehand.
 */
function rehearse(engine: Engine): void {
  const world = makeWorld(engine, undefined, { backend: 'cpu' });
  for (const name of ['explosion', 'missile', 'rain']) world.link.call('world_load', world.pointer, name).play();
  const view = { camera: world.camera({ position: [0, 1, 9] }, 1), viewport: { width: 512, height: 512 } };
  for (let frame = 0; frame < 3; frame++) {
    world.update(0.5);
    world.drawList(view);
  }
  world.dispose();
  hasRehearsed = true;
}

/** @internal A world with no device, at once. */
export function createWorldNow(options: WorldOptions): World {
  const engine = engineNow();
  if (!hasRehearsed) rehearse(engine);
  return makeWorld(engine, undefined, { ...options, backend: 'cpu' });
}

/** A world that draws on your device, into your targets. It builds the pipelines of plain effects, and leaves the rest compiling. */
export function createWorld(device: GPUDevice, options?: WorldOptions): Promise<World>;
/** A world with no device, which makes draw lists. It needs no WebGPU, and runs in Node.js too. Import it from "brazier/cpu". */
export function createWorld(options: WorldOptions & { backend: 'cpu' }): Promise<World>;
export async function createWorld(first: GPUDevice | WorldOptions, options: WorldOptions = {}): Promise<World> {
  if ((first as WorldOptions | null | undefined)?.backend === 'cpu') {
    await loadEngine();
    return createWorldNow(first as WorldOptions);
  }
  const device = checkedDevice(first as GPUDevice);
  const engine = await loadEngine();
  const gpu = new Gpu(engine, device);
  return buildWorld(gpu, options.functions, () => makeWorld(engine, gpu, options));
}

// Brazier inside three.js's WebGPURenderer.
import {
  Box3,
  BufferGeometry,
  BufferAttribute,
  type Camera,
  ColorManagement,
  Group,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Scene,
  type WebGPURenderer,
} from 'three/webgpu';
import type * as brazier from '../index.js';
import { BrazierError, createWorld } from '../index.js';
import { Followers } from './followers.js';
import { type GeometryOptions, meshDataOf } from './geometry.js';
import { Internals, describeFormat } from './internals.js';

export { type GeometryOptions, meshDataOf };

/** `target` is needed only if you draw the scene into a render target unlike the renderer's own. */
export type BrazierOptions = brazier.WorldOptions;

/** It draws nothing. three.js calls it after its other opaque objects, and before its transparent ones. */
function createMarker(): Mesh<BufferGeometry, MeshBasicMaterial> {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(9), 3));
  const marker = new Mesh(geometry, new MeshBasicMaterial({ colorWrite: false, depthWrite: false }));
  geometry.boundingBox = new Box3(); // An empty one adds nothing to the scene's.
  marker.frustumCulled = false;
  marker.renderOrder = Number.MAX_SAFE_INTEGER;
  marker.layers.enableAll();
  marker.raycast = () => undefined;
  return marker;
}

/** A world, as an object to add to a scene. Its own position is ignored: all of Brazier is in world space. */
export class Brazier extends Group {
  readonly world: brazier.World;
  /** For each view. The colour space follows three.js's colour management unless it is set here. */
  drawOptions: brazier.DrawOptions = {};
  #internals: Internals;
  readonly #format: string;
  readonly #readsColor: boolean;
  readonly #log: (message: string) => void;
  readonly #marker = createMarker();
  readonly #followers: Followers;
  readonly #reported = new Set<string>();
  /** The least nesting of a view in the last frame and in this one. */
  #outermost = { before: Infinity, now: Infinity };

  /** @internal */
  constructor(world: brazier.World, internals: Internals, target: brazier.TargetFormat) {
    super();
    this.world = world;
    this.#internals = internals;
    this.#format = describeFormat(target);
    this.#readsColor = target.colorBindable === true;
    this.#log = world.link.log;
    this.#followers = new Followers(this.#log);
    this.name = 'Brazier';
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    this.#marker.onAfterRender = (renderer, scene, camera) => {
      this.#draw(renderer as unknown as WebGPURenderer, scene, camera);
    };
    this.add(this.#marker);
  }

  load(source: brazier.Source, options?: brazier.LoadOptions): Promise<brazier.Effect> {
    return this.world.load(source, options);
  }

  /**
   * Plays an effect that follows an object. It takes the object's place and its scale on each axis, and the options'
   * position, rotation and scale are relative to those. When the object leaves its scene, the play stops gently.
   */
  playOn(object: Object3D, effect: brazier.Effect, options: brazier.PlayOptions = {}): brazier.Play {
    return this.#followers.add(object, effect, options);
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

  /** Call once a frame, after moving your objects and before rendering. */
  update(seconds: number): void {
    this.#followers.update();
    this.world.update(seconds);
    this.#outermost = { before: this.#outermost.now, now: Infinity };
  }

  /** three.js cannot outlive a lost device. Make a new renderer with the same settings, and go on with this. */
  async replaceRenderer(renderer: WebGPURenderer): Promise<void> {
    this.#internals = await internalsOf(renderer);
    await this.world.replaceDevice(this.#internals.device);
  }

  /** A world cannot be copied, so a copy of a scene has an empty group in its place. */
  override clone(): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group() as this;
  }

  /** With its world. It draws nothing after that. */
  override dispose(): void {
    this.visible = false;
    this.#followers.clear();
    this.#marker.geometry.dispose();
    this.#marker.material.dispose();
    this.#marker.dispose();
    this.world.dispose();
  }

  #draw(renderer: WebGPURenderer, scene: Scene, camera: Camera): void {
    // A pass for shadows, depth or normals overrides all materials, or leaves out what is transparent.
    const isForData = Boolean(scene.overrideMaterial) || !renderer.transparent;
    if (this.world.disposed || this.#internals.isCompiling || isForData || !this.layers.test(camera.layers)) return;
    const pass = this.#internals.openPass();
    const mismatch = `its target is ${pass.format}, and Brazier was made for ${this.#format}; see the option "target"`;
    const obstacle =
      'isArrayCamera' in camera
        ? 'it has an ArrayCamera'
        : (pass.obstacle ?? (pass.format === this.#format ? undefined : mismatch));
    if (obstacle !== undefined) {
      if (!this.#reported.has(obstacle)) this.#log(`a view is drawn without effects: ${obstacle}`);
      this.#reported.add(obstacle);
      return;
    }
    const colorSpace = ColorManagement.enabled ? 'linear' : 'display';
    const { nesting } = this.#internals;
    const collides = nesting <= this.#outermost.before && nesting < this.#outermost.now;
    this.#outermost.now = Math.min(this.#outermost.now, nesting);
    const coverGlow = this.#readsColor && renderer.getClearAlpha() < 1 && !scene.background && !scene.backgroundNode;
    const options: brazier.DrawOptions = { colorSpace, collides, coverGlow, ...this.drawOptions };
    pass.interrupt((encoder, view) => {
      const matrices = { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements };
      this.world.draw(encoder, { ...view, camera: matrices, options });
    });
  }
}

function targetOf(renderer: WebGPURenderer, { directFormat }: Internals): brazier.TargetFormat {
  const { depth, stencil, reversedDepthBuffer: reversedDepth } = renderer;
  if (renderer.logarithmicDepthBuffer || (stencil && reversedDepth)) {
    const setting = renderer.logarithmicDepthBuffer
      ? 'logarithmicDepthBuffer'
      : 'stencil together with reversedDepthBuffer';
    throw new BrazierError('badArgument', `Brazier cannot draw against ${setting}; use reversedDepthBuffer alone`);
  }
  const depthFormat = stencil ? 'depth24plus-stencil8' : reversedDepth ? 'depth32float' : 'depth24plus';
  return {
    color: directFormat ?? (renderer.getOutputBufferType() === HalfFloatType ? 'rgba16float' : 'rgba8unorm'),
    depth: depth ? depthFormat : 'none',
    samples: renderer.samples >= 4 ? 4 : 1,
    reversedDepth,
    depthBindable: directFormat === undefined || !stencil,
    colorBindable: directFormat === undefined,
  };
}

async function internalsOf(renderer: WebGPURenderer): Promise<Internals> {
  if (!(renderer as Partial<WebGPURenderer> | undefined)?.isWebGPURenderer) {
    throw new BrazierError(
      'noGpu',
      'Brazier needs WebGPU: use WebGPURenderer, from "three/webgpu", and not WebGLRenderer',
    );
  }
  try {
    await renderer.init();
  } catch (cause) {
    throw new BrazierError('noGpu', 'Brazier needs WebGPU, and three.js could not start it', { cause });
  }
  return new Internals(renderer);
}

/** Set the renderer's tone mapping and colour space first. Rejects, with the code "noGpu", unless it is on WebGPU. */
export async function createBrazier(renderer: WebGPURenderer, options: BrazierOptions = {}): Promise<Brazier> {
  const internals = await internalsOf(renderer);
  const target = { ...targetOf(renderer, internals), ...options.target };
  return new Brazier(await createWorld(internals.device, { ...options, target }), internals, target);
}

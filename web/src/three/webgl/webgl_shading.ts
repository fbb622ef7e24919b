// It is imported whole, since a game that maps "three" to "three/webgpu" has no UniformsLib.
import * as THREE from 'three';
import type { DrawList } from '../../index.js';
import { setBlending } from '../list/blending.js';
import { ProvokingVertex } from '../list/provoking_vertex.js';
import {
  type CommandState,
  type DepthCurve,
  type Pass,
  type Shading,
  type Target,
  needsCover,
} from '../list/shading.js';
import { ViewUniforms } from '../list/uniforms.js';
import { release } from '../scene/release.js';
import type { SceneView } from '../scene/scene_view.js';
import { hasSignedDepth } from '../scene/viewpoint.js';
import { DepthPrepass } from './depth_prepass.js';
import { HalfTarget } from './half_target.js';
import { ListTextures } from './list_textures.js';
import { SceneCopies } from './scene_copies.js';
import {
  coverFragmentShader,
  fragmentShader,
  fullScreenVertexShader,
  upsampleFragmentShader,
  vertexShader,
} from './shaders.js';
import { currentViewport } from './target_area.js';

/** What earlier releases had, or lacked. */
interface AnyRelease {
  outputColorSpace?: string;
  outputEncoding?: number;
  physicallyCorrectLights?: boolean;
  useLegacyLights?: boolean;
  state: { buffers: { depth: { getReversed?(): boolean } } };
}

/** The value of `LinearEncoding`. */
const linearEncoding = 3000;

const unscaled = new THREE.Vector4(1, 1, 0, 0);

const uniform = <Value>(value: Value) => ({ value });

/** Draws lists in a WebGLRenderer, with one ShaderMaterial whose blending is set for each command. */
export class WebGlShading implements Shading {
  readonly rowsFromBottom = true;
  declare onLoss?: () => void;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #settings: AnyRelease;
  readonly #canvasHasDepth: boolean;
  readonly #uniforms = {
    ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]),
    brazier_view: uniform(new ViewUniforms().view),
    brazier_lights: uniform(new ViewUniforms().lights),
    brazier_looks: uniform<THREE.Texture | null>(null),
    brazier_atlas: uniform<THREE.Texture | null>(null),
    brazier_depth: uniform<THREE.Texture | null>(null),
    brazier_backdrop: uniform<THREE.Texture | null>(null),
    brazier_half: uniform<THREE.Texture | null>(null),
    brazier_half_depth: uniform<THREE.Texture | null>(null),
    brazier_to_target: uniform(unscaled),
    brazier_foremost: uniform(0),
    brazier_sun: uniform(-1),
    brazier_how: uniform(0),
  };
  /** By the names of their outputs past the first. */
  readonly #materials = new Map<string, THREE.ShaderMaterial>();
  readonly #backdrop = Object.assign(this.#makeMaterial([]), { transparent: false });
  readonly #cover = this.#makeOverlay('cover glow', coverFragmentShader);
  readonly #upsample = this.#makeOverlay('upsample', upsampleFragmentShader);
  readonly #half: HalfTarget;
  /** The half target has a picture that is yet to be laid over the game's. */
  #hasHalf = false;
  #textures: ListTextures;
  #copies: SceneCopies;
  #provoking: ProvokingVertex;
  #prepass: DepthPrepass | undefined;
  /** Of the pass that the uniforms were last sent for. */
  #stamp = 0;

  constructor(renderer: THREE.WebGLRenderer) {
    this.#renderer = renderer;
    this.#settings = renderer;
    this.#canvasHasDepth = renderer.getContext().getContextAttributes()?.depth ?? true;
    this.#textures = new ListTextures(renderer);
    this.#copies = new SceneCopies(renderer);
    this.#provoking = new ProvokingVertex(renderer.getContext());
    this.#half = new HalfTarget(renderer);
    setBlending(this.#upsample, { blend: 'premultiplied', writesDepth: false });
    this.#bindTextures();
    renderer.domElement.addEventListener('webglcontextlost', this.#onLoss);
    renderer.domElement.addEventListener('webglcontextrestored', this.#onRestoring);
  }

  get hasLegacyLights(): boolean {
    if (release < 150) return !this.#settings.physicallyCorrectLights;
    // From r155 on, asking logs a warning.
    return release < 155 && this.#settings.useLegacyLights === true;
  }

  get isUnmanaged(): boolean {
    const management = THREE.ColorManagement as { enabled: boolean; legacyMode?: boolean };
    return (release < 150 ? management.legacyMode === true : !management.enabled) && !this.#encodes;
  }

  get revision(): bigint | number {
    return this.#textures.revision;
  }

  target(view: SceneView): Target {
    const handle = this.#renderer.getRenderTarget();
    const isClear = needsCover(view, this.#renderer.getClearAlpha()) && outputsOf(handle).length === 0;
    const isShown = !handle || 'isXRRenderTarget' in handle || this.isUnmanaged;
    return {
      handle,
      view,
      hasDepth: handle?.depthBuffer ?? this.#canvasHasDepth,
      projectsDecals: this.#renderer.clippingPlanes.length === 0,
      cover: isClear ? Number(!isShown) : undefined,
    };
  }

  viewport(camera: THREE.Camera & { viewport?: THREE.Vector4 }, into: THREE.Vector4): THREE.Vector4 {
    return camera.viewport ? into.copy(camera.viewport) : currentViewport(this.#renderer, into);
  }

  depthCurve(camera: THREE.Camera & { far?: number }): DepthCurve {
    if (!hasSignedDepth(camera)) return { scale: 1, bias: 0 };
    // Some releases reverse a copy of the projection, and leave the camera's as it was.
    if (this.#isReversed) return { scale: -2, bias: 1 };
    const { logarithmicDepthBuffer } = this.#renderer.capabilities;
    const logarithm = logarithmicDepthBuffer
      ? { gain: 1, power: Math.log2((camera.far ?? 1) + 1), bias: -1 }
      : undefined;
    return { scale: 2, bias: -1, logarithm };
  }

  takeTextures(list: DrawList): void {
    this.#textures.take(list);
    this.#bindTextures();
  }

  material(_: unknown, { handle }: Target): THREE.Material {
    const outputs = outputsOf(handle as THREE.WebGLRenderTarget | null);
    const key = outputs.map((name) => `"${name}"`).join();
    let material = this.#materials.get(key);
    if (!material) this.#materials.set(key, (material = this.#makeMaterial(outputs)));
    return material;
  }

  backdropMaterial(): THREE.Material {
    return this.#backdrop;
  }

  primers(target: Target): THREE.Material[] {
    const materials = [this.material(undefined, target)];
    if (target.view.survey.hasTransmissive) materials.push(this.#backdrop);
    if (target.cover !== undefined) materials.push(this.#cover);
    if (this.upsampleMaterial(target)) materials.push(this.#upsample);
    return materials;
  }

  coverMaterial(): THREE.Material {
    return this.#cover;
  }

  upsampleMaterial({ view, handle }: Target): THREE.Material | undefined {
    const canHalve = outputsOf(handle as THREE.WebGLRenderTarget | null).length === 0;
    return view.options.halfResolution && canHalve ? this.#upsample : undefined;
  }

  beforeDraw(material: THREE.Material, command: CommandState, pass: Pass): void {
    const uniforms = this.#uniforms;
    const { scene, camera, target, stamp } = pass;
    const isMain = material !== this.#backdrop;
    const wantsHalf = isMain && command.isHalved === true;
    const depthCopy =
      isMain && target.hasDepth && (command.readsDepth || wantsHalf) ? this.#copies.take('depth', stamp) : undefined;
    let depth = depthCopy?.texture.texture ?? null;
    if (isMain && target.hasDepth && command.readsDepth)
      depth ??= (this.#prepass ??= new DepthPrepass(this.#renderer)).take(scene, camera, stamp);
    const backdrop = (isMain && command.readsColor ? this.#copies.take('color', stamp)?.texture.texture : null) ?? null;
    const isHalved = wantsHalf && (depthCopy !== undefined || !target.hasDepth);
    if (isHalved) this.#half.begin(depthCopy);
    const toTarget = isHalved ? this.#half.toTarget : unscaled;
    pass.uniforms.describeCopies(Boolean(depth), Boolean(backdrop));
    const isSame =
      stamp === this.#stamp &&
      depth === uniforms.brazier_depth.value &&
      backdrop === uniforms.brazier_backdrop.value &&
      toTarget === uniforms.brazier_to_target.value;
    if (!isSame && material instanceof THREE.ShaderMaterial) material.uniformsNeedUpdate = true;
    this.#stamp = stamp;
    uniforms.brazier_view.value = pass.uniforms.view;
    uniforms.brazier_lights.value = pass.uniforms.lights;
    uniforms.brazier_depth.value = depth;
    uniforms.brazier_backdrop.value = backdrop;
    uniforms.brazier_to_target.value = toTarget;
    uniforms.brazier_sun.value = pass.uniforms.sunShadow;
    uniforms.brazier_foremost.value = this.#isReversed ? 0.999999 : -0.999999;
    setBlending(material, command);
    this.#provoking.useFirst();
    // Before r150, three.js would draw a transparent material's two sides apart. It has been sorted by now.
    material.transparent = false;
  }

  afterDraw(material: THREE.Material): void {
    material.transparent = material !== this.#backdrop;
    this.#provoking.restore();
    this.#hasHalf = this.#half.end();
  }

  beforeUpsample(): boolean {
    this.#uniforms.brazier_half.value = this.#half.color;
    this.#uniforms.brazier_half_depth.value = this.#half.depth;
    this.#upsample.uniformsNeedUpdate = true;
    return this.#hasHalf;
  }

  beforeCover({ target, stamp }: Pass): boolean {
    const copy = this.#copies.take('color', -stamp);
    this.#uniforms.brazier_backdrop.value = copy?.texture.texture ?? null;
    this.#uniforms.brazier_how.value = target.cover ?? 0;
    this.#cover.uniformsNeedUpdate = true;
    return copy !== undefined;
  }

  beginFrame(): void {
    // The copies may be dropped, and three.js would make them again for a uniform.
    const { brazier_depth, brazier_backdrop, brazier_half, brazier_half_depth } = this.#uniforms;
    brazier_depth.value = brazier_backdrop.value = brazier_half.value = brazier_half_depth.value = null;
    this.#copies.beginFrame();
    this.#half.beginFrame();
  }

  dispose(): void {
    this.#renderer.domElement.removeEventListener('webglcontextlost', this.#onLoss);
    this.#renderer.domElement.removeEventListener('webglcontextrestored', this.#onRestoring);
    for (const material of [this.#backdrop, this.#cover, this.#upsample, ...this.#materials.values()])
      material.dispose();
    this.#onLoss();
  }

  get #isReversed(): boolean {
    return this.#settings.state.buffers.depth.getReversed?.() === true;
  }

  get #encodes(): boolean {
    const settings = this.#settings;
    return release < 152
      ? settings.outputEncoding !== linearEncoding
      : settings.outputColorSpace !== THREE.LinearSRGBColorSpace;
  }

  readonly #onLoss = (): void => {
    this.onLoss?.();
    this.#textures.dispose();
    this.#copies.dispose();
    this.#half.dispose();
    this.#prepass?.dispose();
    this.#prepass = undefined;
  };

  /** three.js has begun anew by now, since it listened first. */
  readonly #onRestoring = (): void => {
    this.#textures = new ListTextures(this.#renderer);
    this.#copies = new SceneCopies(this.#renderer);
    this.#provoking = new ProvokingVertex(this.#renderer.getContext());
    this.#bindTextures();
  };

  #bindTextures(): void {
    this.#uniforms.brazier_looks.value = this.#textures.looks.texture;
    this.#uniforms.brazier_atlas.value = this.#textures.atlas.texture;
  }

  #makeOverlay(name: string, fragmentShader: string): THREE.ShaderMaterial {
    return new THREE.ShaderMaterial({
      name: `Brazier: ${name}`,
      uniforms: this.#uniforms,
      vertexShader: fullScreenVertexShader,
      fragmentShader,
      transparent: true,
      blending: THREE.NoBlending,
      depthTest: false,
      depthWrite: false,
    });
  }

  #makeMaterial(moreOutputs: string[]): THREE.ShaderMaterial {
    const material = new THREE.ShaderMaterial({
      name: 'Brazier',
      uniforms: this.#uniforms,
      vertexShader,
      fragmentShader: fragmentShader(moreOutputs),
      side: THREE.DoubleSide,
      transparent: true,
      lights: true,
      clipping: true,
      fog: true,
    });
    setBlending(material, { blend: 'premultiplied', writesDepth: false });
    return material;
  }
}

/** The names of a target's textures past the first. Before r162 they were all in `texture`. */
function outputsOf(target: { textures?: THREE.Texture[]; texture: THREE.Texture | THREE.Texture[] } | null): string[] {
  const textures = target?.textures ?? target?.texture;
  return Array.isArray(textures) ? textures.slice(1).map(({ name }) => name) : [];
}

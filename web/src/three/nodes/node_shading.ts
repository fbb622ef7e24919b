import {
  type Camera,
  ColorManagement,
  DepthTexture,
  FramebufferTexture,
  type Light,
  type Material,
  type RenderTarget,
  Vector2,
  type Vector4,
} from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { DrawList } from '../../index.js';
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
import { isClipped } from '../scene/lineage.js';
import { release } from '../scene/release.js';
import type { SceneView } from '../scene/scene_view.js';
import { hasSignedDepth } from '../scene/viewpoint.js';
import { inGlsl, inWgsl } from './languages.js';
import { type Bindings, NodeMaterials } from './node_materials.js';
import { NodeTextures } from './node_textures.js';
import { TargetCopies } from './target_copies.js';

interface NodeTarget extends Target {
  handle: RenderTarget | null;
  copies: TargetCopies;
  samples: number;
  /** The sun, if it casts shadows. */
  caster: Light | undefined;
}

type State = Pick<CommandState, 'blend' | 'writesDepth'>;

const states: State[] = [
  { blend: 'premultiplied', writesDepth: false },
  { blend: 'premultiplied', writesDepth: true },
  { blend: 'multiply', writesDepth: false },
];
/** The value of `WebGLCoordinateSystem`. */
const webGlCoordinates = 2000;
/** From then on, three.js divides a colour by its alpha before it encodes it. */
const dividesByAlpha = release >= 185;
const mostIdleFrames = 600;

const size = new Vector2();

/** Draws lists in a WebGPURenderer, on either of its back ends, with node materials. */
export class NodeShading implements Shading {
  readonly hasLegacyLights = false;
  readonly rowsFromBottom: boolean;
  readonly #renderer: WebGPURenderer;
  readonly #provoking: ProvokingVertex | undefined;
  readonly #textures = new NodeTextures();
  readonly #bindings: Bindings;
  readonly #factory: NodeMaterials;
  readonly #materials = new Map<string, { material: Material; sun?: Light; idleFrames: number }>();
  readonly #copies = new Map<RenderTarget | null, TargetCopies>();
  readonly #cover: Material;
  readonly #blank = new FramebufferTexture(1, 1);

  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer;
    this.rowsFromBottom = renderer.coordinateSystem === webGlCoordinates;
    if (this.rowsFromBottom) this.#provoking = new ProvokingVertex(renderer.getContext() as WebGL2RenderingContext);
    const { view, lights } = new ViewUniforms();
    const { atlas, looks } = this.#textures;
    const depth = new DepthTexture(1, 1); // Until a view has its own.
    this.#bindings = { view, lights, atlas, looks, depth, backdrop: this.#blank, how: 0 };
    this.#factory = new NodeMaterials(renderer, this.rowsFromBottom ? inGlsl : inWgsl, this.#bindings);
    this.#cover = this.#factory.forCover();
  }

  get isUnmanaged(): boolean {
    return !ColorManagement.enabled;
  }

  get revision(): bigint | number {
    return this.#textures.revision;
  }

  target(view: SceneView): NodeTarget {
    const renderer = this.#renderer;
    const handle = renderer.getRenderTarget();
    const { sun } = view.survey;
    const copies = this.#copiesOf(handle);
    const isClear =
      copies.canCopy('color') && (handle?.textures.length ?? 1) === 1 && needsCover(view, renderer.getClearAlpha());
    const isShown = !handle || this.isUnmanaged;
    if (isClear && view.activity.plays > 0) copies.reserve('color');
    return {
      handle,
      view,
      hasDepth: handle?.depthBuffer ?? renderer.depth,
      projectsDecals: !renderer.logarithmicDepthBuffer && !isClipped(view.home),
      cover: isClear ? (isShown ? 0 : dividesByAlpha ? 2 : 1) : undefined,
      copies,
      samples: handle?.samples ?? renderer.samples,
      caster: renderer.shadowMap.enabled && sun?.castShadow ? sun : undefined,
    };
  }

  viewport(camera: Camera & { viewport?: Vector4 }, into: Vector4): Vector4 {
    const renderer = this.#renderer;
    const target = renderer.getRenderTarget();
    if (camera.viewport) into.copy(camera.viewport).multiplyScalar(renderer.getPixelRatio());
    else if (target) into.copy(target.viewport);
    else renderer.getViewport(into).multiplyScalar(renderer.getPixelRatio());
    if (this.rowsFromBottom) into.y = (target ?? renderer.getDrawingBufferSize(size)).height - into.y - into.w;
    return into.floor();
  }

  depthCurve(camera: Camera & { near?: number; far?: number }): DepthCurve {
    const { near = 1, far = 2 } = camera;
    const least = Math.max(near, 1e-6);
    const logarithm = this.#renderer.logarithmicDepthBuffer
      ? { gain: least, power: Math.log2(far / least), bias: 0 }
      : undefined;
    return hasSignedDepth(camera) ? { scale: 2, bias: -1, logarithm } : { scale: 1, bias: 0, logarithm };
  }

  takeTextures(list: DrawList, { copies }: NodeTarget): void {
    if (list.commands.some(({ readsDepth }) => readsDepth)) copies.reserve('depth');
    if (list.commands.some(({ readsColor }) => readsColor)) copies.reserve('color');
    this.#textures.take(list);
    this.#bindings.atlas = this.#textures.atlas;
    this.#bindings.looks = this.#textures.looks;
  }

  material(state: State, target: NodeTarget): Material {
    return this.#materialFor(state, target, target.view.activity.isLit ? target.caster : undefined);
  }

  primers(target: NodeTarget): Material[] {
    const materials = states.map((state) => this.#materialFor(state, target, undefined));
    if (target.caster)
      materials.push(...states.slice(0, 2).map((state) => this.#materialFor(state, target, target.caster)));
    return target.cover === undefined ? materials : [...materials, this.#cover];
  }

  coverMaterial(): Material {
    return this.#cover;
  }

  beforeDraw(_: Material, { readsDepth, readsColor }: CommandState, { target, uniforms, stamp }: Pass): void {
    const { copies, hasDepth } = target as NodeTarget;
    uniforms.describeCopies(
      readsDepth && hasDepth && copies.fill('depth', stamp),
      readsColor && copies.fill('color', stamp),
    );
    this.#bindings.backdrop = copies.color ?? this.#blank;
    this.#bindings.view = uniforms.view;
    this.#bindings.lights = uniforms.lights;
    this.#provoking?.useFirst();
  }

  afterDraw(): void {
    this.#provoking?.restore();
  }

  turnTo({ target }: Pass): void {
    const { copies, cover } = target as NodeTarget;
    this.#bindings.depth = copies.depth;
    this.#bindings.backdrop = copies.color ?? this.#blank;
    this.#bindings.how = cover ?? 0;
  }

  beforeCover({ target, stamp }: Pass): boolean {
    const { copies } = target as NodeTarget;
    const isFilled = copies.fill('color', -stamp);
    this.#bindings.backdrop = copies.color ?? this.#blank;
    return isFilled;
  }

  beginFrame(): void {
    for (const [target, copies] of this.#copies) {
      if (++copies.idleFrames <= mostIdleFrames) continue;
      copies.dispose();
      this.#copies.delete(target);
    }
    for (const [key, each] of this.#materials) {
      if (!each.sun || each.sun.parent || ++each.idleFrames <= mostIdleFrames) continue;
      each.material.dispose();
      this.#materials.delete(key);
    }
  }

  dispose(): void {
    for (const { material } of this.#materials.values()) material.dispose();
    for (const each of [this.#cover, this.#blank, this.#textures, ...this.#copies.values()]) each.dispose();
  }

  #copiesOf(target: RenderTarget | null): TargetCopies {
    let copies = this.#copies.get(target);
    if (!copies) this.#copies.set(target, (copies = new TargetCopies(this.#renderer, target, this.rowsFromBottom)));
    copies.idleFrames = 0;
    return copies;
  }

  /** A target's samples decide the type of its depth's copy, and so the shader. */
  #materialFor({ blend, writesDepth }: State, { samples }: NodeTarget, caster: Light | undefined): Material {
    const sun = blend === 'multiply' ? undefined : caster;
    const key = `${blend} ${Number(writesDepth)} ${Number(samples > 1)} ${sun?.id ?? ''}`;
    let known = this.#materials.get(key);
    if (!known) {
      const isReversed = (this.#renderer as Partial<WebGPURenderer>).reversedDepthBuffer === true;
      const foremost = isReversed ? 0.999999 : this.rowsFromBottom ? -0.999999 : 0.000001;
      known = { material: this.#factory.forCommands({ blend, writesDepth }, sun, foremost), sun, idleFrames: 0 };
      this.#materials.set(key, known);
    }
    known.idleFrames = 0;
    return known.material;
  }
}

import { Box3, BufferAttribute, BufferGeometry, type Color, ColorManagement, MeshBasicMaterial, Sphere } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { messageOf } from '../../core/errors.js';
import type { DepthFog, DrawOptions, TargetFormat, World } from '../../index.js';
import { isClipped } from '../scene/lineage.js';
import { OwnMesh, lastOrder } from '../scene/own_mesh.js';
import type { SceneView } from '../scene/scene_view.js';
import { Viewpoint } from '../scene/viewpoint.js';
import { Internals } from './internals.js';

export { GpuCulling } from './gpu_culling.js';
export { Internals, obstacleIn } from './internals.js';

/** Each costs passes of its own. A view that needs more is drawn from a list. */
const mostSlabs = 8;
/** More than the CPU could list in a frame. */
const mostListed = 2 ** 21;

/** What one marker has the world draw. */
interface Job {
  camera: { view: number[]; projection: number[] };
  options: DrawOptions;
}

const viewpoint = new Viewpoint();

function fogOf({ scene }: SceneView): DepthFog | undefined {
  const fog = scene.fog as { color: Color; near?: number; far?: number; density?: number } | null | undefined;
  const { unit } = viewpoint;
  return fog
    ? {
        color: fog.color,
        start: (fog.near ?? 0) / unit,
        end: (fog.far ?? 0) / unit,
        density: (fog.density ?? 0) * unit,
      }
    : undefined;
}

/** Has a world's own renderer draw between three.js's objects, by breaking into its pass at meshes that draw nothing. */
export class ComputePresenter {
  readonly #world: World;
  readonly #renderer: WebGPURenderer;
  readonly #internals: Internals;
  readonly #format: TargetFormat;
  readonly #hasFunctions: boolean;
  /** It has no area. A draw of nothing at all would leave the occlusion query of the object before it open. */
  readonly #geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(9), 3));
  readonly #opaque = new MeshBasicMaterial({ colorWrite: false, depthWrite: false, fog: false });
  readonly #transparent = new MeshBasicMaterial({
    colorWrite: false,
    depthWrite: false,
    fog: false,
    transparent: true,
  });
  /** For each nesting of views, since a mirror's is drawn within another. */
  readonly #markers: OwnMesh[][] = [];
  /** The least nesting of a view in the last frame and in this one. */
  #outermost = { before: Infinity, now: Infinity };
  #hasFailed = false;

  /** `hasFunctions` says that the game gave WGSL of its own, which no list can call. */
  constructor(world: World, renderer: WebGPURenderer, format: TargetFormat, hasFunctions: boolean) {
    this.#world = world;
    this.#renderer = renderer;
    this.#internals = new Internals(renderer);
    this.#format = format;
    this.#hasFunctions = hasFunctions;
    this.#geometry.boundingBox = new Box3(); // An empty one adds nothing to the scene's.
    this.#geometry.boundingSphere = new Sphere();
  }

  /** three.js tells objects of a view while it only compiles them too, with no pass open. */
  get isCompiling(): boolean {
    return this.#internals.isCompiling;
  }

  beginFrame(): void {
    this.#outermost = { before: this.#outermost.now, now: Infinity };
  }

  /** Whether it can draw into the view that is beginning. */
  shares({ camera }: SceneView): boolean {
    try {
      return !this.#hasFailed && !('isArrayCamera' in camera) && this.#internals.drawsInto(this.#format);
    } catch (error) {
      this.#giveUp(error);
      return false;
    }
  }

  /** Draws a shared view's scenery, and its effects too if it can do them justice. Returns whether it takes those. */
  present(view: SceneView): boolean {
    const { camera, home, activity, options } = view;
    if (!viewpoint.aim(camera, home)) return false;
    const { nesting } = this.#internals;
    const markers = (this.#markers[nesting] ??= []);
    const shared: Job['options'] = {
      colorSpace: ColorManagement.enabled ? 'linear' : 'display',
      fog: fogOf(view),
      ...options,
      coverGlow: false,
    };
    const matrices = { view: [...viewpoint.view.elements], projection: [...viewpoint.projection.elements] };
    const splits = activity.plays > 0 ? view.survey.splitsFor(viewpoint) : [];
    const slabs = this.#slabsFor(view, splits);
    // Brazier's own transparent scenery sorts among its particles only if one call draws both.
    const isWhole = slabs?.length === 1 && splits.length === 0;
    let used = 0;
    // What stands between the opaque objects and the transparent ones goes with the latter, if a pass has only those.
    const add = (isBetween: boolean, own: DrawOptions): OwnMesh => {
      const material = isBetween && this.#renderer.opaque ? this.#opaque : this.#transparent;
      const renderOrder = material === this.#opaque ? lastOrder : isBetween ? -lastOrder : 0;
      const marker = (markers[used++] ??= new OwnMesh(this.#geometry, material));
      marker.onAfterRender = (renderer) => this.#draw(renderer, { camera: matrices, options: { ...shared, ...own } });
      view.meshes.push(Object.assign(marker, { material, renderOrder }));
      return marker;
    };

    const collides = options.collides ?? (nesting <= this.#outermost.before && nesting < this.#outermost.now);
    if (slabs) this.#outermost.now = Math.min(this.#outermost.now, nesting);
    if (isWhole) {
      add(true, { collides });
      return true;
    }
    if (activity.instances > 0 && options.scenery !== false) add(true, { effects: false, collides: false });
    slabs?.forEach(([first, last], number) => {
      const slab = { playsFrom: splits[last] ?? -1e30, playsTo: number > 0 ? splits[first - 1] : 1e30 };
      add(false, { ...slab, scenery: false, collides: collides && number === 0 }).sortBetween(
        viewpoint,
        splits,
        first,
        0,
        1,
      );
    });
    return slabs !== undefined;
  }

  dispose(): void {
    for (const each of [this.#geometry, this.#opaque, this.#transparent]) each.dispose();
    for (const marker of this.#markers.flat()) marker.release();
  }

  /**
   * The runs of gaps between `splits` that are drawn at once, each as its first gap and its last, from the farthest.
   * Undefined if a list would draw the view better.
   */
  #slabsFor({ activity, home, scene, survey, options }: SceneView, splits: number[]): [number, number][] | undefined {
    if (activity.plays === 0 || options.effects === false) return [];
    const gaps = new Set<number>();
    for (const depth of splits.length > 0 ? this.#world.playDepths(viewpoint.camera) : [0]) {
      let gap = 0;
      while ((splits[gap] ?? -Infinity) > depth) gap++;
      gaps.add(gap);
    }
    const isLitByScene = activity.isLit && (survey.lights.length > 0 || Boolean(scene.environment));
    const isOblique = viewpoint.projection.elements[2] !== 0 || viewpoint.projection.elements[6] !== 0;
    const prefersList = isLitByScene || isOblique || isClipped(home) || gaps.size > mostSlabs;
    const needsGpu = activity.meetsDepth || this.#hasFunctions || activity.particles > mostListed;
    if (prefersList && !needsGpu) return undefined;

    // Each reaches to the next, so that rounding loses no play.
    const all = [...gaps].sort((a, b) => a - b);
    const firsts = all.filter((_, at) => at % Math.ceil(all.length / mostSlabs) === 0);
    return firsts.map((gap, at) => [gap, (firsts[at + 1] ?? splits.length + 1) - 1]);
  }

  #draw(renderer: unknown, { camera, options }: Job): void {
    if (renderer !== this.#renderer || this.#hasFailed || this.#world.disposed) return;
    try {
      this.#internals.interrupt((encoder, view) => this.#world.draw(encoder, { ...view, camera, options }));
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      this.#giveUp(error);
    }
  }

  /** A later release of three.js may have changed what a member means. */
  #giveUp(error: unknown): void {
    this.#hasFailed = true;
    this.#world.link.log(`three.js's passes cannot be shared, so the CPU takes over the effects: ${messageOf(error)}`);
  }
}

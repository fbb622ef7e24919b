import { Box3, type Camera, Group, LessEqualDepth, type Material, type Object3D, Sphere } from 'three';
import { rootOf } from '../../scene/lineage.js';
import { release } from '../../scene/release.js';
import { CameraListener } from '../../scene/view_hook.js';
import { type Content, type Driver, type Part, type Setting, geometryOf, isShadowPass, materialOf } from './content.js';
import type { Draw } from './draw.js';
import { CpuList, type List, lateRuns } from './list.js';
import { Sight } from './sight.js';

/** A camera's list is freed after so many updates without a view. */
const idleUpdates = 120;

/** The GPU culls from so many instances on, and finds hidden ones from so many triangles on. For fewer it would cost more. */
const [leastForGpu, leastToOcclude] = [512, 250_000];

interface View {
  list: List;
  isOnGpu: boolean;
  idle: number;
}

const sight = new Sight();
const box = new Box3();
const sphere = new Sphere();

/** Whether it stays within its bounds, and shows nothing where something nearer has been drawn. */
function canBeHidden(
  material: Material & {
    displacementMap?: unknown;
    positionNode?: unknown;
    vertexNode?: unknown;
    transmission?: number;
  },
): boolean {
  const { transparent, transmission, depthTest, depthFunc, stencilWrite, displacementMap, positionNode, vertexNode } =
    material;
  const isPlain = [transparent, transmission, stencilWrite, displacementMap, positionNode, vertexNode].every(
    (each) => !each,
  );
  return isPlain && depthTest && depthFunc === LessEqualDepth;
}

/** Holds the meshes that draw a set of instances, and finds for each camera which instances those are. */
export class Presenter extends CameraListener {
  declare children: Draw[];
  readonly #content: Content;
  readonly #setting: Setting;
  readonly #draws = new Map<Part, Map<number, Draw>>();
  readonly #views = new Map<Camera | undefined, View>();
  /** What the draws were made for. */
  #made: { driver?: Driver; stride?: number } = {};
  /** The last camera that was no shadow's. Shadows take its levels of detail. */
  #viewer: Camera | undefined;
  /** The last `ArrayCamera`, whose list serves each of its cameras. */
  #array: (Camera & { cameras?: Camera[] }) | undefined;
  /** Whether it has draws for late runs. */
  #occludes = false;

  constructor(content: Content, setting: Setting) {
    super((camera) => this.#gather(camera));
    this.#content = content;
    this.#setting = setting;
    this.matrixAutoUpdate = false;
  }

  /** A renderer's `compile` finds the meshes by this. */
  override traverse(visit: (object: Object3D) => unknown): void {
    this.arrange();
    for (const draw of this.children.filter((each) => each.leader === each)) visit(draw);
  }

  override clone(): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group() as Object3D as this;
  }

  override toJSON(...[meta]: Parameters<Group['toJSON']>): ReturnType<CameraListener['toJSON']> {
    return new Group().toJSON(meta) as ReturnType<CameraListener['toJSON']>;
  }

  /** Makes a draw for each material of each part of each level, and again for mirrored instances. */
  arrange(): void {
    const [content, { driver, clock }] = [this.#content, this.#setting];
    const { records, trees } = content.population;
    if (this.#made.driver !== driver || this.#made.stride !== records.stride) this.release();
    this.#made = { driver, stride: records.stride };
    const { children } = this;
    let count = 0;
    const add = (part: Part, run: number, group?: number) => {
      const own = this.#draws.get(part) ?? new Map<number, Draw>();
      const key = 2 * lateRuns * (group ?? -1) + run;
      let draw = own.get(key);
      if (!draw) {
        draw = driver.newDraw({ content, clock, part, group, run, listFor: this.#listFor });
        this.#draws.set(part, own.set(key, draw));
        const isLike = ({ place }: Draw) =>
          place.part.source === part.source && place.part.material === part.material && place.group === group;
        draw.leader = children.find(isLike)?.leader ?? draw;
        draw.parent = this;
        draw.updateMatrixWorld(true);
      }
      children[count++] = draw;
    };
    content.levels.forEach(({ parts }, level) => {
      const early = trees[1].size > 0 ? [2 * level, 2 * level + 1] : [2 * level];
      for (const run of this.#occludes ? [...early, ...early.map((each) => each + lateRuns)] : early) {
        for (const part of parts) {
          const material = materialOf(part);
          if (!Array.isArray(material)) add(part, run);
          else geometryOf(part).groups.forEach((each, at) => material[each.materialIndex ?? 0] && add(part, run, at));
        }
      }
    });
    children.length = count;
  }

  /** Frees all that it has on the GPU, which it would make anew. */
  release(): void {
    for (const own of this.#draws.values()) for (const draw of own.values()) draw.release();
    for (const { list } of this.#views.values()) list.dispose();
    this.#draws.clear();
    this.#views.clear();
    this.children.length = 0;
  }

  #gather(camera: Camera): void {
    const [content, { driver }] = [this.#content, this.#setting];
    const { owner, population } = content;
    if (this.#viewer && isShadowPass(rootOf(this))) return;
    content.settle();
    this.#occludes = this.#isWorthOccluding();
    this.arrange();
    driver.upload(population.records.table);
    driver.upload(population.records.pool);
    this.#viewer = camera;
    if ('isArrayCamera' in camera) this.#array = camera;
    for (const draw of this.children) draw.isNeeded = draw.refresh();

    const list = this.children.some(({ layers }) => layers.test(camera.layers)) ? this.#find(camera, false) : undefined;
    population.roughBox(box).getBoundingSphere(sphere);
    for (const draw of this.children) {
      const mayCast = driver.renderer.shadowMap.enabled && draw.castShadow;
      draw.isNeeded &&= list?.mayHave(draw.run) === true || mayCast || driver.isCompiling === true;
      // Earlier releases would take the geometry's own sphere.
      draw.frustumCulled = mayCast && owner.frustumCulled && release >= 151;
      const bounds = ((draw as { boundingSphere?: Sphere }).boundingSphere ??= new Sphere());
      bounds.copy(sphere).center.x *= draw.scale.x;
    }
  }

  /** By the draws of the last view. */
  #isWorthOccluding(): boolean {
    const { owner, population } = this.#content;
    const { gpuLists } = this.#setting.driver;
    if (!gpuLists || !owner.occlusionCulled || !owner.frustumCulled) return false;
    const corners = this.children.reduce((sum, { run, range, copies }) => sum + (run === 0 ? range[1] * copies : 0), 0);
    const isMuch = (corners / 3) * population.records.count >= leastToOcclude;
    return isMuch && this.children.every(({ original }) => canBeHidden(original)) && gpuLists.isReady;
  }

  readonly #listFor = (camera: Camera | undefined, isShadow = false): List | undefined =>
    isShadow
      ? this.#find(camera, true)
      : this.#views.get(camera && this.#array?.cameras?.includes(camera) ? this.#array : camera)?.list;

  #find(camera: Camera | undefined, isShadow: boolean): List | undefined {
    const [{ owner, population, levels }, { driver, chores }] = [this.#content, this.#setting];
    const viewer = this.#viewer ?? camera;
    if (!viewer) return undefined;
    // Only a headset's `ArrayCamera` has a frustum that holds all its cameras'.
    const culls = owner.frustumCulled && !(camera && 'isArrayCamera' in camera && !driver.renderer.xr?.isPresenting);
    const ends = levels.map((_, level) => Math.min(levels[level + 1]?.distance ?? Infinity, owner.maxDistance));
    sight.aim(culls ? camera : undefined, viewer, owner.matrixWorld, ends);

    const sorts = !isShadow && this.children.some(({ original }) => original.transparent);
    const { isInOrder = false } = this.#content;
    // An indirect draw's corners are counted for triangles.
    const hasWires = [
      (rootOf(this) as { overrideMaterial?: unknown }).overrideMaterial,
      ...this.children.map(({ original }) => original),
    ].some((material) => (material as { wireframe?: boolean } | null | undefined)?.wireframe);
    const needsCpu = sorts || isInOrder || hasWires;
    const occludes = this.#occludes && !isShadow && culls && !needsCpu && !('isArrayCamera' in viewer);
    const wantsGpu = occludes || (!needsCpu && population.records.count >= leastForGpu);
    const maker = wantsGpu && driver.gpuLists?.isReady ? driver.gpuLists : undefined;
    const isOnGpu = maker !== undefined;
    let view = this.#views.get(camera);
    if (view?.isOnGpu !== isOnGpu) {
      view?.list.dispose();
      const onCpu = () => new CpuList(population, (table) => driver.upload(table));
      view = { list: maker?.newList(population) ?? onCpu(), isOnGpu, idle: 0 };
      this.#views.set(camera, view);
      chores.add(this.#dropIdleViews);
    }
    view.idle = 0;
    view.list.update(sight, this.children, { sorts, occludes, isInOrder });
    return view.list;
  }

  readonly #dropIdleViews = (): boolean => {
    for (const [camera, view] of this.#views) {
      if (++view.idle < idleUpdates) continue;
      view.list.dispose();
      this.#views.delete(camera);
    }
    return this.#views.size > 0;
  };
}

import { Group, type Intersection, type Material, Matrix4, type Mesh, Object3D, type Raycaster } from 'three';
import { refuse } from '../../core/errors.js';
import { checkKind, checkOptions, checkedNumber } from './data/checks.js';
import { InstancedMesh } from './instanced_mesh.js';
import type { Home } from './instances.js';

export interface BatchOptions {
  /** How many meshes must share a geometry, a material and their settings. 2 by default. */
  least?: number;
  /**
   * Takes the meshes out of the scene, so that they cost three.js nothing. They are no longer watched: call `refresh`
   * after changing one.
   */
  static?: boolean;
}

interface Member {
  mesh: Mesh;
  instances: InstancedMesh;
  id: number;
  /** Within the group, as its instance has it. */
  matrix: Matrix4;
  isExcused?: boolean;
}

const settings = ['geometry', 'castShadow', 'receiveShadow', 'renderOrder', 'frustumCulled'] as const;
const hooks = ['onBeforeRender', 'onAfterRender', 'customDepthMaterial', 'customDistanceMaterial'] as const;
const plain = new Object3D();
const matrix = new Matrix4();

const hasNoHooks = (object: Object3D) => hooks.every((key) => object[key] === plain[key]);

/** Whether an instance would look the same. A `LOD` shows its levels for each camera. */
function isPlain(
  object: Object3D & Partial<Pick<Mesh, 'isMesh' | 'geometry' | 'morphTargetInfluences'>>,
): object is Mesh {
  const { type, isMesh, morphTargetInfluences, parent } = object;
  const isOwnKind =
    type === 'Mesh' && isMesh === true && !('isInstancedMesh' in object || 'instanceCount' in Object(object.geometry));
  const isChosen = (node: Object3D | null): boolean => node !== null && ('isLOD' in node || isChosen(node.parent));
  return isOwnKind && !morphTargetInfluences && !isChosen(parent) && hasNoHooks(object);
}

const isSameMaterial = (one: Material | Material[], other: Material | Material[]) =>
  one === other || (Array.isArray(one) && Array.isArray(other) && one.every((each, at) => each === other[at]));

/** The renderers draw by this flag, and a raycaster does not look at it. */
const setDrawn = (mesh: Mesh, isMesh: boolean) => Object.assign(mesh, { isMesh });

/** A group's repeated meshes, drawn as instances. It is a child of that group. */
export class Batch extends Group {
  /** The sets of instances that stand in for the group's meshes. */
  declare children: InstancedMesh[];
  readonly #group: Object3D;
  readonly #isStatic: boolean;
  readonly #chores: Home['chores'];
  #wasRendered = true;
  readonly #members = new Map<Object3D, Member>();
  /** With `static`, what has been taken out, and from where. Each still knows its parent, for a game that walks up from a hit. */
  readonly #pruned = new Map<Object3D, Object3D>();

  /** @internal */
  constructor(home: Home, group: Object3D, options: BatchOptions) {
    checkOptions(options, ['least'], ['static']);
    const { least = 2, static: isStatic = false } = options;
    checkKind(group, 'Object3D', 'the group');
    checkedNumber(least, 'least', 1, 1e9);
    super();
    this.#group = group;
    this.#isStatic = isStatic;
    this.#chores = home.chores;
    this.name = 'Batch';
    this.addEventListener('removed', () => this.#giveBack());
    const kinds = new Map<string, Mesh[]>();
    group.traverse((object) => {
      if (object === group || !isPlain(object)) return;
      const materials = [object.material].flat().map(({ uuid }) => uuid);
      const key = [
        object.geometry.id,
        materials,
        object.layers.mask,
        ...settings.slice(1).map((name) => object[name] as number),
      ].join();
      const kind = kinds.get(key) ?? [];
      kind.push(object);
      kinds.set(key, kind);
    });
    for (const meshes of kinds.values()) if (meshes.length >= least) this.#take(home, meshes);
    if (isStatic) this.#prune(group);
    else home.chores.add(this.#watch);
    group.add(this);
  }

  /** How many meshes it has taken. */
  get size(): number {
    return this.#members.size;
  }

  /** The instance that draws a mesh, for a tween or a colour of its own. */
  instanceOf(mesh: Object3D): { instances: InstancedMesh; id: number } | undefined {
    return this.#members.get(mesh);
  }

  /** With `static`: takes a mesh's new place, visibility and material. */
  refresh(mesh: Object3D): void {
    const member = this.#memberFor(mesh);
    mesh.updateWorldMatrix(true, false);
    this.#follow(member);
  }

  /** With false, a mesh draws itself, as a pass that picks out objects needs. */
  setBatched(mesh: Object3D, isBatched: boolean): void {
    this.#memberFor(mesh).isExcused = !isBatched;
    this.refresh(mesh);
  }

  /** Gives the meshes back to three.js, and leaves the group. */
  override dispose(): void {
    this.#giveBack();
    for (const instances of this.children) instances.dispose();
    this.#members.clear();
    this.clear().removeFromParent();
  }

  /** The copies of the meshes draw themselves. */
  override clone(): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group() as this;
  }

  /** A renderer calls this before it gathers any object. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (this.#isStatic) return;
    this.#wasRendered = true;
    this.#chores.add(this.#watch);
    const siblings = this.parent?.children ?? [];
    for (const later of siblings.slice(siblings.lastIndexOf(this) + 1)) later.updateMatrixWorld();
    for (const member of this.#members.values()) this.#follow(member);
  }

  /** While it is out of the scene, a mesh may be moved into it. */
  readonly #watch = (): boolean => {
    const wasRendered = this.#wasRendered;
    if (!wasRendered) this.#giveBack();
    this.#wasRendered = false;
    return wasRendered;
  };

  /** Until they are next followed. */
  #giveBack(): void {
    for (const { mesh, instances, id } of this.#members.values()) {
      setDrawn(mesh, true);
      instances.setVisibleAt(id, false);
    }
    for (const node of this.#pruned.keys()) this.#putBack(node);
  }

  #memberFor(mesh: Object3D): Member {
    return this.#members.get(mesh) ?? refuse('the mesh', 'one of this batch', mesh.name);
  }

  #take(home: Home, meshes: Mesh[]): void {
    const [first] = meshes as [Mesh];
    const instances = new InstancedMesh(home, first.geometry, first.material, meshes.length);
    Object.assign(instances, Object.fromEntries(settings.map((name) => [name, first[name]])));
    instances.layers.mask = first.layers.mask;
    const raycast = instances.raycast.bind(instances);
    // A mesh that is still in the scene answers for itself.
    instances.raycast = (raycaster: Raycaster, hits: Intersection[]) => {
      const own: Intersection[] = [];
      if (this.#isStatic) raycast(raycaster, own);
      for (const hit of own) {
        const object = meshes[hit.instanceId ?? 0] as Mesh;
        if (this.#pruned.has(object)) hits.push({ ...hit, object, instanceId: undefined });
      }
    };
    this.add(instances);
    meshes.forEach((mesh, id) => {
      this.#members.set(mesh, { mesh, instances, id, matrix: new Matrix4() });
      this.refresh(mesh);
    });
  }

  /** Returns whether all that is left of a node is in the batch. */
  #prune(node: Object3D): boolean {
    const had = node.children.length;
    node.children = node.children.filter((child) => {
      if (this.#prune(child)) this.#pruned.set(child, node);
      return !this.#pruned.has(child);
    });
    const isHolder = had > 0 && /^(Group|Object3D)$/.test(node.type);
    return node.children.length === 0 && (isHolder || this.#members.has(node));
  }

  /** With those above it. */
  #putBack(node: Object3D | null): void {
    if (!node) return;
    const from = this.#pruned.get(node);
    if (from && from === node.parent) from.children.push(node);
    this.#pruned.delete(node);
    this.#putBack(node.parent);
  }

  #follow(member: Member): void {
    const { mesh, instances, id } = member;
    let [node, isVisible, own] = [mesh.parent, mesh.visible, mesh.matrix];
    for (; node && node !== this.#group; node = node.parent) {
      isVisible &&= node.visible;
      own = matrix.multiplyMatrices(node.matrix, own);
    }
    // One that has left the group, or has another look, draws itself for as long as that lasts.
    const belongs =
      node !== null &&
      !member.isExcused &&
      hasNoHooks(mesh) &&
      isSameMaterial(mesh.material, instances.material) &&
      mesh.layers.mask === instances.layers.mask &&
      settings.every((name) => mesh[name] === instances[name]);
    if (mesh.isMesh === belongs) setDrawn(mesh, !belongs);
    if (!belongs && this.#isStatic) this.#putBack(mesh);
    instances.setVisibleAt(id, belongs && isVisible);
    if (belongs && !member.matrix.equals(own)) instances.setMatrixAt(id, member.matrix.copy(own));
  }
}

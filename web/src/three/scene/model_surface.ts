// The meshes of a model as one surface, which follows its bones and its parts.
import { type BufferGeometry, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import { trianglesOf } from '../../core/assets.js';
import { BrazierError } from '../../core/errors.js';
import type * as brazier from '../../index.js';
import type { Pose } from './attachment.js';

/** What the engine has of a model's geometries. Copies of the model share it. */
interface Shape {
  mesh: brazier.Mesh;
  /** For each joint. */
  joints: { part: number; bone: number }[];
  /** For each part, from the mesh's space to its geometry's. Parts are put to one scale, so that births are even. */
  toGeometry: Matrix4[];
}

const matrix = new Matrix4();
const point = new Vector3();

const isPart = (object: Object3D): object is Mesh => 'isMesh' in object && !('isInstancedMesh' in object);

const isSkinned = (part: Mesh): part is SkinnedMesh =>
  'isSkinnedMesh' in part && part.geometry.hasAttribute('skinIndex');

function partsOf(model: Object3D): Mesh[] {
  const parts: Mesh[] = [];
  const add = (object: Object3D) => {
    if (isPart(object) && object.geometry.hasAttribute('position')) parts.push(object);
    for (const child of object.children) if (child.visible) add(child);
  };
  add(model);
  if (parts.length === 0) throw new BrazierError('badArgument', `the surface "${model.name}" has no meshes`);
  return parts;
}

/** From a part's geometry to the world, for the vertices that follow one bone. It is valid until the next call. */
function toWorld(part: Mesh, bone: number): Matrix4 {
  const joint = isSkinned(part) ? part.skeleton.bones[bone] : undefined;
  (joint ?? part).updateWorldMatrix(true, false);
  if (!joint || !isSkinned(part)) return matrix.copy(part.matrixWorld);
  const { skeleton, bindMatrix, bindMatrixInverse, bindMode, matrixWorld } = part;
  matrix.multiplyMatrices(joint.matrixWorld, skeleton.boneInverses[bone] as Matrix4).multiply(bindMatrix);
  if (bindMode === 'attached') return matrix;
  part.updateWorldMatrix(true, false);
  return matrix.premultiply(bindMatrixInverse).premultiply(matrixWorld);
}

function makeShape(world: brazier.World, parts: Mesh[]): Shape {
  const arrays = {
    positions: [] as number[],
    indices: [] as number[],
    joints: [] as number[],
    weights: [] as number[],
  };
  const joints: Shape['joints'] = [];
  const toGeometry = parts.map((mesh, part) => {
    const { positions, indices } = trianglesOf(mesh.geometry);
    const { skinIndex, skinWeight } = isSkinned(mesh) ? mesh.geometry.attributes : ({} as Record<string, undefined>);
    const scale = toWorld(mesh, skinIndex?.getX(0) ?? 0).getMaxScaleOnAxis() || 1;
    const first = arrays.positions.length / 3;
    const numbers: number[] = [];
    for (const index of indices) arrays.indices.push(first + index);
    for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
      arrays.positions.push(...point.fromArray(positions, 3 * vertex).multiplyScalar(scale));
      const given = (['getX', 'getY', 'getZ', 'getW'] as const).map((get) => ({
        bone: skinIndex?.[get](vertex) ?? 0,
        weight: skinWeight?.[get](vertex) ?? 0,
      }));
      const isFree = given.every(({ weight }) => weight === 0);
      for (const { bone, weight } of given) {
        arrays.joints.push(weight > 0 || isFree ? (numbers[bone] ??= joints.push({ part, bone }) - 1) : 0);
        arrays.weights.push(isFree ? 1 : weight);
      }
    }
    return new Matrix4().makeScale(1 / scale, 1 / scale, 1 / scale);
  });
  const { positions, indices, ...skin } = arrays;
  return { mesh: world.addMesh({ positions, indices }, skin), joints, toGeometry };
}

/** Keeps one play's surface in the pose of a model. */
export class ModelSurface {
  readonly #parts: Mesh[];
  readonly #shape: Shape;
  readonly #fromHome = new Matrix4();
  readonly #toPlay = new Matrix4();
  readonly #matrices: Float32Array;

  constructor(parts: Mesh[], shape: Shape) {
    this.#parts = parts;
    this.#shape = shape;
    this.#matrices = new Float32Array(16 * shape.joints.length);
  }

  get mesh(): brazier.Mesh {
    return this.#shape.mesh;
  }

  /** `pose` is the play's, if that has changed. */
  bend(play: brazier.Play, toHome: Matrix4, pose: Pose | undefined): void {
    if (pose) this.#fromHome.compose(pose.position, pose.rotation, pose.scale).invert();
    this.#toPlay.multiplyMatrices(this.#fromHome, toHome);
    const { joints, toGeometry } = this.#shape;
    joints.forEach(({ part, bone }, number) => {
      toWorld(this.#parts[part] as Mesh, bone)
        .multiply(toGeometry[part] as Matrix4)
        .premultiply(this.#toPlay)
        .toArray(this.#matrices, 16 * number);
    });
    play.setJoints(this.#matrices);
  }
}

/** Makes the surface of each set of geometries once, and keeps it until the game disposes of any of them. */
export class ModelSurfaces {
  readonly #world: brazier.World;
  readonly #shapes = new Map<string, { shape: Shape; forget: () => void }>();

  constructor(world: brazier.World) {
    this.#world = world;
  }

  of(model: Object3D): ModelSurface {
    const parts = partsOf(model);
    const key = parts.map((part) => `${part.geometry.id}${isSkinned(part) ? 's' : ''}`).join();
    return new ModelSurface(parts, this.#shapes.get(key)?.shape ?? this.#add(key, parts));
  }

  clear(): void {
    for (const { forget } of this.#shapes.values()) forget();
  }

  #add(key: string, parts: Mesh[]): Shape {
    const shape = makeShape(this.#world, parts);
    const geometries: BufferGeometry[] = parts.map(({ geometry }) => geometry);
    const forget = this.#forget.bind(this, key, geometries);
    for (const geometry of geometries) geometry.addEventListener('dispose', forget);
    this.#shapes.set(key, { shape, forget });
    return shape;
  }

  #forget(key: string, geometries: BufferGeometry[]): void {
    const known = this.#shapes.get(key);
    if (!known) return;
    for (const geometry of geometries) geometry.removeEventListener('dispose', known.forget);
    known.shape.mesh.dispose();
    this.#shapes.delete(key);
  }
}

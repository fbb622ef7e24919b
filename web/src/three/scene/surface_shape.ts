// The meshes of a model, joined into one with joints: those of its bones, and one for each rigid part.
import { Matrix4, type Mesh, type SkinnedMesh, Vector3 } from 'three';
import { trianglesOf } from '../../core/assets.js';

export interface Joint {
  part: number;
  bone: number;
}

export interface ShapePart {
  /** From the joined mesh's space to the part's geometry's. */
  toGeometry: Matrix4;
  /** The bone that moves most of it, and a matrix that shrinks anything to the middle of what that moves. */
  core: { bone: number; shrink: Matrix4 };
}

export interface SurfaceShape {
  arrays: Record<'positions' | 'indices' | 'joints' | 'weights', number[]>;
  joints: Joint[];
  parts: ShapePart[];
}

const influences = ['getX', 'getY', 'getZ', 'getW'] as const;
const point = new Vector3();

export const isSkinned = (part: Mesh): part is SkinnedMesh =>
  'isSkinnedMesh' in part && part.geometry.hasAttribute('skinIndex');

/** Each part is given its scale, so that births are even over the whole. A negative one is mirrored. */
export function shapeOf(meshes: Mesh[], scales: Vector3[]): SurfaceShape {
  const shape: SurfaceShape = {
    arrays: { positions: [], indices: [], joints: [], weights: [] },
    joints: [],
    parts: [],
  };
  meshes.forEach((mesh, part) => addPart(shape, mesh, scales[part] as Vector3));
  return shape;
}

function addPart({ arrays, joints, parts }: SurfaceShape, mesh: Mesh, scale: Vector3): void {
  const { positions, indices } = trianglesOf(mesh.geometry);
  const { skinIndex, skinWeight } = isSkinned(mesh) ? mesh.geometry.attributes : ({} as Record<string, undefined>);
  const first = arrays.positions.length / 3;
  const corners = Array.from(indices);
  for (const index of scale.x < 0 ? corners.reverse() : corners) arrays.indices.push(first + index);

  const bones = new Map<number, { joint: number; weight: number; sum: Vector3 }>();
  const take = (bone: number, weight: number): number => {
    let known = bones.get(bone);
    if (!known) {
      known = { joint: joints.push({ part: parts.length, bone }) - 1, weight: 0, sum: new Vector3() };
      bones.set(bone, known);
    }
    known.weight += weight;
    known.sum.addScaledVector(point, weight);
    return known.joint;
  };
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    point.fromArray(positions, 3 * vertex);
    const weights = influences.map((get) => skinWeight?.[get](vertex) ?? 0);
    if (!weights.some(Boolean)) weights[0] = 1;
    influences.forEach((get, at) => {
      const weight = weights[at] as number;
      arrays.joints.push(weight > 0 ? take(skinIndex?.[get](vertex) ?? 0, weight) : 0);
      arrays.weights.push(weight);
    });
    arrays.positions.push(...point.multiply(scale));
  }

  const [heaviest] = [...bones].sort(([, a], [, b]) => b.weight - a.weight);
  const shrink = new Matrix4().makeScale(0, 0, 0);
  if (heaviest) shrink.setPosition(heaviest[1].sum.divideScalar(heaviest[1].weight));
  parts.push({
    toGeometry: new Matrix4().makeScale(1 / scale.x, 1 / scale.y, 1 / scale.z),
    core: { bone: heaviest?.[0] ?? 0, shrink },
  });
}

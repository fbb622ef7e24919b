// A model's meshes as one surface for a play to be born on, which its bones and rigid parts bend.
import { Matrix4, type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { isMesh } from './gltf.ts';
import type { Pose } from './poses.ts';

interface Joint {
  node: Object3D;
  /** From the surface's space to the node's. */
  toNode: Matrix4;
}

const mostJoints = 1024;

const isSkinned = (part: Mesh): part is SkinnedMesh =>
  'isSkinnedMesh' in part && part.geometry.hasAttribute('skinIndex');

/** With a matrix from the part's geometry. A rigid part is its own joint. */
function jointOf(part: Mesh, bone: number): Joint {
  const { bones = [], boneInverses = [] } = isSkinned(part) ? part.skeleton : {};
  return { node: bones[bone] ?? part, toNode: boneInverses[bone]?.clone() ?? new Matrix4() };
}

export class Skin {
  readonly triangles = { positions: [] as number[], indices: [] as number[] };
  readonly bending = { joints: [] as number[], weights: [] as number[] };
  readonly #joints: Joint[] = [];
  /** The parts of one skeleton share its joints. */
  readonly #numbers = new Map<string, number>();

  constructor(model: Object3D) {
    model.traverseVisible((part) => {
      if (isMesh(part) && !('isInstancedMesh' in part) && part.geometry.hasAttribute('position')) this.#add(part);
    });
    if (this.triangles.indices.length === 0) throw new Error('The model has no triangles for an effect to be born on.');
    if (this.#joints.length > mostJoints)
      throw new Error(
        `The model has ${this.#joints.length} bones and rigid parts, and a surface may have ${mostJoints}.`,
      );
  }

  /** For `setJoints`, of a play that has this pose. */
  matricesFor({ position, rotation }: Pose): number[] {
    const toPlay = new Matrix4()
      .compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(1, 1, 1))
      .invert();
    const matrix = new Matrix4();
    return this.#joints.flatMap(({ node, toNode }) =>
      matrix.multiplyMatrices(toPlay, node.matrixWorld).multiply(toNode).toArray(),
    );
  }

  #add(part: Mesh): void {
    const { geometry } = part;
    const position = geometry.getAttribute('position');
    const { skinIndex, skinWeight } = isSkinned(part) ? geometry.attributes : ({} as Record<string, undefined>);
    // At its size in the world, so that births are even over the whole. A mirrored part is mirrored here too.
    const { node, toNode } = jointOf(part, 0);
    const scale = Math.cbrt(toNode.premultiply(node.matrixWorld).determinant()) || 1;

    const first = this.triangles.positions.length / 3;
    const corners = Array.from(geometry.index?.array ?? Array(position.count).keys());
    for (const corner of scale < 0 ? corners.reverse() : corners) this.triangles.indices.push(first + corner);
    for (let vertex = 0; vertex < position.count; vertex++) {
      this.triangles.positions.push(...new Vector3().fromBufferAttribute(position, vertex).multiplyScalar(scale));
      for (let slot = 0; slot < 4; slot++) {
        const weight = skinWeight?.getComponent(vertex, slot) ?? Number(slot === 0);
        this.bending.weights.push(weight);
        this.bending.joints.push(
          weight > 0 ? this.#numberOf(part, skinIndex?.getComponent(vertex, slot) ?? 0, scale) : 0,
        );
      }
    }
  }

  #numberOf(part: Mesh, bone: number, scale: number): number {
    const key = `${isSkinned(part) ? part.skeleton.uuid : part.uuid} ${bone}`;
    let number = this.#numbers.get(key);
    if (number === undefined) {
      const joint = jointOf(part, bone);
      joint.toNode.scale(new Vector3().setScalar(1 / scale));
      this.#numbers.set(key, (number = this.#joints.push(joint) - 1));
    }
    return number;
  }
}

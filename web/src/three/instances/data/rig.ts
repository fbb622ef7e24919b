import {
  type AnimationClip,
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  type Interpolant,
  type KeyframeTrack,
  Matrix4,
  Object3D,
  PropertyBinding,
  type SkinnedMesh,
  Vector3,
  ZeroSlopeEnding,
} from 'three';
import { BrazierError } from '../../../core/errors.js';
import { writeRows } from './table.js';

/** One matrix of a pose: a node's place in the model, after a constant one. */
interface Slot {
  node: Object3D;
  first: Matrix4;
  /** Of the vertices that it moves, in their geometry's space. */
  box: Box3;
}

/** Sets a rig's nodes as a clip has them at a time. */
export type Sampler = (seconds: number) => void;

const identity = new Matrix4();
const matrix = new Matrix4();
const point = new Vector3();

export const componentOf = (
  attribute: Pick<BufferAttribute, `get${'X' | 'Y' | 'Z' | 'W'}`>,
  at: number,
  part: number,
) => attribute[`get${'XYZW'[part] as 'X'}`](at);

export const skinOf = ({ attributes }: BufferGeometry) =>
  attributes as Record<'position' | 'skinIndex' | 'skinWeight', BufferAttribute>;

/** What three.js's loaders make of a name in a file, such as "handr" of "hand.r". */
export const loadedName = (name: unknown): string => PropertyBinding.sanitizeNodeName(String(name));

export function boxOf(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox as Box3;
}

/** A copy of a model's hierarchy, which clips can pose without touching the game's, and the matrices that its meshes need. */
export class Rig {
  readonly slots: Slot[] = [];
  /** Grows with each change to the slots. */
  version = 0;
  readonly #root = new Object3D();
  /** The copies, each with its rest pose, by their names and ids. The first of a name keeps it. */
  readonly #named = new Map<string, Object3D>();
  readonly #rests = new Map<Object3D, Object3D>();

  find(name: string): Object3D {
    const node = this.#named.get(name) ?? this.#named.get(loadedName(name));
    if (node) return node;
    const names = [...this.#named.keys()].filter((key) => !/^[\da-f-]{36}$/i.test(key));
    throw new BrazierError(
      'badArgument',
      `the model has no joint or node named ${JSON.stringify(name)}; it has ${names.join(', ')}`,
    );
  }

  /**
   * Copies a tree, and returns the copy of each of its nodes. With `merges`, a node that has the name of a known one is
   * that one, as in a coarser model.
   */
  graft(tree: Object3D, parent = this.#root, merges = false, copies = new Map<Object3D, Object3D>()): typeof copies {
    let copy = merges ? this.#named.get(tree.name) : undefined;
    if (!copy) {
      const rest = new Object3D();
      if (tree.matrixAutoUpdate) copyPose(rest, tree);
      else rest.applyMatrix4(tree.matrix);
      parent.add((copy = new Object3D()));
      this.#rests.set(copy, rest);
      for (const name of [tree.name, tree.uuid]) if (name && !this.#named.has(name)) this.#named.set(name, copy);
    }
    copies.set(tree, copy);
    for (const child of tree.children) this.graft(child, copy, merges, copies);
    return copies;
  }

  /** The number of a node's own slot. */
  slotOf(node: Object3D): number {
    return this.#run([{ node, first: identity }]);
  }

  /** Returns the first of a mesh's slots: one for each of its joints, or for each copy in an `InstancedMesh`, or just one. */
  addMesh(mesh: Object3D & { geometry: BufferGeometry }, copies: Map<Object3D, Object3D>): number {
    const { geometry } = mesh;
    const node = copies.get(mesh) as Object3D;
    this.version++;
    if (!isSkinned(mesh)) {
      const inner = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : undefined;
      const run = Array.from({ length: inner?.count ?? 1 }, (_, copy) => {
        const first = new Matrix4();
        inner?.getMatrixAt(copy, first);
        return { node, first };
      });
      const slot = this.#run(run);
      for (const { box } of this.slots.slice(slot, slot + run.length)) box.union(boxOf(geometry));
      return slot;
    }
    const { skeleton, bindMatrix } = mesh;
    const slot = this.#run(
      skeleton.bones.map((bone, joint) => ({
        node: copies.get(bone) ?? this.find(bone.name),
        first: new Matrix4().multiplyMatrices(skeleton.boneInverses[joint] ?? identity, bindMatrix),
      })),
    );
    const { position, skinIndex, skinWeight } = skinOf(geometry);
    for (let vertex = 0; vertex < position.count; vertex++) {
      point.fromBufferAttribute(position, vertex);
      for (let part = 0; part < 4; part++) {
        if (componentOf(skinWeight, vertex, part) !== 0)
          this.slots[slot + componentOf(skinIndex, vertex, part)]?.box.expandByPoint(point);
      }
    }
    return slot;
  }

  /** It refuses a clip that names nothing in the model. Without one, it gives the rest pose. */
  sampler(clip?: AnimationClip): Sampler {
    const channels = (clip?.tracks ?? []).flatMap((track) => {
      const [, bone, name = '', property = ''] = /^(?:.*\.bones\[(.*)\]|(?:.*\/)?(.*))\.(\w+)$/.exec(track.name) ?? [];
      const node = this.#named.get(bone ?? name) ?? ((bone ?? name) === '' ? this.#root.children[0] : undefined);
      if (!node || !/^(position|quaternion|scale)$/.test(property)) return [];
      const interpolant = (track as KeyframeTrack & { createInterpolant(): Interpolant }).createInterpolant();
      // As a mixer has them for a clip that plays once.
      interpolant.settings = { endingStart: ZeroSlopeEnding, endingEnd: ZeroSlopeEnding };
      return [[node[property as 'position'], interpolant] as const];
    });
    if (clip && channels.length === 0)
      throw new BrazierError('badArgument', `the clip "${clip.name}" moves no joint or node of this model`);
    for (const [node, rest] of this.#rests) copyPose(node, rest);
    return (seconds) => {
      for (const [target, interpolant] of channels) target.fromArray(interpolant.evaluate(seconds));
      for (const node of this.#rests.keys()) node.quaternion.normalize();
      this.#root.updateMatrixWorld(true);
    };
  }

  /** Three rows for each slot, as the nodes are now. */
  frame(): Float32Array {
    const rows = new Float32Array(12 * this.slots.length);
    for (const slot of this.slots.keys()) writeRows(rows, 12 * slot, this.matrixOf(slot, matrix).elements);
    return rows;
  }

  matrixOf(slot: number, into: Matrix4): Matrix4 {
    const { node, first } = this.slots[slot] as Slot;
    return into.multiplyMatrices(node.matrixWorld, first);
  }

  /** The meshes of one skin share their slots. */
  #run(wanted: Omit<Slot, 'box'>[]): number {
    const { slots } = this;
    const found = slots.findIndex((_, start) =>
      wanted.every(({ node, first }, at) => slots[start + at]?.node === node && slots[start + at]?.first.equals(first)),
    );
    if (found >= 0) return found;
    this.version++;
    for (const slot of wanted) slots.push({ ...slot, box: new Box3() });
    return slots.length - wanted.length;
  }
}

export const isSkinned = (mesh: object): mesh is SkinnedMesh =>
  'isSkinnedMesh' in mesh && 'skinWeight' in (mesh as SkinnedMesh).geometry.attributes;

function copyPose(to: Object3D, { position, quaternion, scale }: Object3D): void {
  to.position.copy(position);
  to.quaternion.copy(quaternion);
  to.scale.copy(scale);
}

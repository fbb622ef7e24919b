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
import { type Morphed, Morphs, weightsPerSlot } from './morphs.js';
import { type Pool, writeRows } from './table.js';

/** One matrix of a pose: a node's place in the model, after a constant one. Some only keep room for morph weights. */
interface Slot {
  node: Object3D;
  first: Matrix4;
  /** Of the vertices that it moves, in their geometry's space and before any morph. */
  box: Box3;
  /** Of those vertices. */
  morphs: Morphs[];
}

/** Sets a rig's nodes as a clip has them at a time. */
export type Sampler = (seconds: number) => void;

const identity = new Matrix4();
const matrix = new Matrix4();
const point = new Vector3();

/** Its groups are a bone or else a node, a property, and for morph weights perhaps one target. */
const trackName =
  /^(?:.*\.bones\[(.*)\]|(?:.*\/)?(.*))\.(position|quaternion|scale|morphTargetInfluences)(?:(?<=Influences)\[(.+)\])?$/;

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
  /** Those that some clip moves. */
  readonly morphs: Morphs[] = [];
  /** Tells the game of something in a model or a clip that instances go without. */
  readonly leaveOut: (what: string) => void;
  readonly #pool: Pool;
  /** Those whose tracks have been checked. */
  readonly #sampled = new WeakSet<AnimationClip>();
  /** With the node whose tracks each follows. */
  readonly #allMorphs = new Map<Morphs, Object3D>();
  readonly #root = new Object3D();
  /** The copies, each with its rest pose, by their names and ids. The first of a name keeps it. */
  readonly #named = new Map<string, Object3D>();
  readonly #rests = new Map<Object3D, Object3D>();

  constructor(pool: Pool, log: (message: string) => void) {
    this.#pool = pool;
    this.leaveOut = (what) => log(`instances of a model go without ${what}`);
  }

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
      parent.add((copy = Object.assign(new Object3D(), { uuid: tree.uuid })));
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

  /**
   * Gives the first of a mesh's slots: one for each of its joints, or for each copy in an `InstancedMesh`, or just one.
   * With `isLevel`, the mesh is of a coarser model.
   */
  addMesh(
    mesh: Object3D & Morphed,
    copies: Map<Object3D, Object3D>,
    isLevel: boolean,
  ): { slot: number; morphs?: Morphs } {
    const { geometry } = mesh;
    const node = copies.get(mesh) as Object3D;
    const inner = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : undefined;
    const run = isSkinned(mesh)
      ? mesh.skeleton.bones.map((bone, joint) => ({
          node: copies.get(bone) ?? this.find(bone.name),
          first: new Matrix4().multiplyMatrices(mesh.skeleton.boneInverses[joint] ?? identity, mesh.bindMatrix),
        }))
      : Array.from({ length: inner?.count ?? 1 }, (_, copy) => {
          const first = new Matrix4();
          inner?.getMatrixAt(copy, first);
          return { node, first };
        });
    const slot = this.#run(run);
    const own = this.slots.slice(slot, slot + run.length);
    const morphs = mesh.morphTargetInfluences?.length ? new Morphs(mesh) : undefined;
    if (morphs) {
      this.#allMorphs.set(morphs, isLevel ? this.#leaderOf(morphs, node) : node);
      for (const each of own) each.morphs.push(morphs);
    }
    if (isSkinned(mesh)) boundJoints(geometry, own);
    else {
      // A geometry's own box has its morph targets in it.
      const unmorphed = morphs ? new Box3().setFromBufferAttribute(skinOf(geometry).position) : boxOf(geometry);
      for (const { box } of own) box.union(unmorphed);
    }
    this.version++;
    return { slot, morphs };
  }

  /** It refuses a clip that names nothing in the model. Without one, it gives the rest pose. */
  sampler(clip?: AnimationClip): Sampler {
    const unbound: string[] = [];
    const channels = (clip?.tracks ?? []).flatMap((track) => {
      const [, bone, name = '', property, target] = trackName.exec(track.name) ?? [];
      const found = this.#named.get(bone ?? name) ?? ((bone ?? name) === '' ? this.#root.children[0] : undefined);
      // A prop has a copy for each joint that it is on.
      const moved = [...this.#rests.keys()].flatMap((node) => {
        if (!property || node.uuid !== found?.uuid) return [];
        return property in node ? node[property as 'position'] : this.#weightsOf(node, target);
      });
      if (moved.length === 0) unbound.push(track.name);
      const interpolant = (track as KeyframeTrack & { createInterpolant(): Interpolant }).createInterpolant();
      // As a mixer has them for a clip that plays once.
      interpolant.settings = { endingStart: ZeroSlopeEnding, endingEnd: ZeroSlopeEnding };
      return moved.map((each) => [each, interpolant] as const);
    });
    if (clip && !this.#sampled.has(clip)) {
      if (channels.length === 0)
        throw new BrazierError('badArgument', `the clip "${clip.name}" moves no joint or node of this model`);
      if (unbound.length > 0) this.leaveOut(`these tracks of the clip "${clip.name}": ${unbound.join(', ')}`);
      this.#sampled.add(clip);
    }
    for (const [node, rest] of this.#rests) copyPose(node, rest);
    for (const { weights, rest } of this.morphs) Object.assign(weights, rest);
    return (seconds) => {
      for (const [target, interpolant] of channels) target.fromArray(interpolant.evaluate(seconds));
      for (const node of this.#rests.keys()) node.quaternion.normalize();
      this.#root.updateMatrixWorld(true);
    };
  }

  /** Three rows for each slot, as the nodes and the weights are now. */
  frame(): Float32Array {
    const rows = new Float32Array(12 * this.slots.length);
    for (const slot of this.slots.keys()) writeRows(rows, 12 * slot, this.matrixOf(slot, matrix).elements);
    for (const morphs of this.morphs) morphs.weightsIn(rows).set(morphs.weights);
    return rows;
  }

  matrixOf(slot: number, into: Matrix4): Matrix4 {
    const { node, first } = this.slots[slot] as Slot;
    return into.multiplyMatrices(node.matrixWorld, first);
  }

  /**
   * The node whose tracks a coarser mesh follows. GLTFLoader aims those at a node's primitives, which it names after their
   * mesh, so the coarser one may be named otherwise, or be the node itself.
   */
  #leaderOf({ rest }: Morphs, node: Object3D): Object3D {
    const finer = [...this.#allMorphs].flatMap(([morphs, owner]) => (morphs.rest.length === rest.length ? owner : []));
    const at = (place: Object3D | null) =>
      finer.find((each) => each === place) ?? finer.find(({ parent }) => parent === place);
    return at(node) ?? at(node.parent) ?? node;
  }

  /** What sets one morph weight of a node's meshes, by its name or number, or else all. Frames then have room for them. */
  #weightsOf(node: Object3D, target: string | undefined): { fromArray(values: ArrayLike<number>): void }[] {
    return [...this.#allMorphs].flatMap(([morphs, owner]) => {
      const { names, weights } = morphs;
      const first = target === undefined ? 0 : Number(names[target] ?? target);
      if (owner !== node || !(first in weights)) return [];
      if (morphs.address === 0) {
        morphs.store(this.#pool);
        const length = Math.ceil(weights.length / weightsPerSlot);
        morphs.slot = this.#append(Array.from({ length }, () => ({ node: this.#root, first: identity })));
        this.morphs.push(morphs);
        if (morphs.geometry.morphAttributes.color) this.leaveOut('the colours of morph targets that a clip moves');
      }
      const fromArray = (values: ArrayLike<number>) => {
        for (let at = first; at < weights.length; at++) weights[at] = values[at - first] ?? (weights[at] as number);
      };
      return { fromArray };
    });
  }

  /** The meshes of one skin share their slots. */
  #run(wanted: Pick<Slot, 'node' | 'first'>[]): number {
    const { slots } = this;
    const found = slots.findIndex((_, start) =>
      wanted.every(({ node, first }, at) => slots[start + at]?.node === node && slots[start + at]?.first.equals(first)),
    );
    return found >= 0 ? found : this.#append(wanted);
  }

  #append(wanted: Pick<Slot, 'node' | 'first'>[]): number {
    this.version++;
    for (const slot of wanted) this.slots.push({ ...slot, box: new Box3(), morphs: [] });
    return this.slots.length - wanted.length;
  }
}

/** Widens each joint's box to hold the vertices that it moves. */
function boundJoints(geometry: BufferGeometry, joints: Slot[]): void {
  const { position, skinIndex, skinWeight } = skinOf(geometry);
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex);
    for (let part = 0; part < 4; part++) {
      if (componentOf(skinWeight, vertex, part) !== 0)
        joints[componentOf(skinIndex, vertex, part)]?.box.expandByPoint(point);
    }
  }
}

export const isSkinned = (mesh: object): mesh is SkinnedMesh =>
  'isSkinnedMesh' in mesh && 'skinWeight' in (mesh as SkinnedMesh).geometry.attributes;

function copyPose(to: Object3D, { position, quaternion, scale }: Object3D): void {
  to.position.copy(position);
  to.quaternion.copy(quaternion);
  to.scale.copy(scale);
}

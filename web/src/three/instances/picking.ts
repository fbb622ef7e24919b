import {
  Box3,
  BufferAttribute,
  type BufferGeometry,
  type Intersection,
  Matrix4,
  Mesh,
  type Object3D,
  Ray,
  type Raycaster,
  Sphere,
  Vector3,
} from 'three';
import type { Clips } from './data/clips.js';
import type { Cell } from './data/octree.js';
import { shiftOf } from './data/morphs.js';
import { partsWord } from './data/records.js';
import { componentOf, skinOf } from './data/rig.js';
import {
  type Content,
  type Part,
  geometryOf,
  hasTriangles,
  materialOf,
  movingMorphsOf,
  skinnedKind,
} from './drawing/content.js';

const ray = new Ray();
const box = new Box3();
const sphere = new Sphere();
const [placed, matrix] = [new Matrix4(), new Matrix4()];
const [point, moved, sum] = [new Vector3(), new Vector3(), new Vector3()];

/** Whether an instance shows a node, leaving aside those above it. */
export function showsNode({ population: { records }, switches }: Content, id: number, node: Object3D): boolean {
  const bit = switches.get(node);
  return (
    node.visible !== (bit !== undefined && ((records.table.words[records.at(id) + partsWord] as number) & bit) !== 0)
  );
}

/** A skinned geometry as an instance has it now, in the model's space. */
function posed(
  geometry: BufferGeometry,
  clips: Clips,
  id: number,
  firstSlot: number,
  morphWeights: number[] = [],
): BufferGeometry {
  const { position, skinIndex, skinWeight } = skinOf(geometry);
  const places = new Float32Array(3 * position.count);
  const joints: Matrix4[] = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex);
    morphWeights.forEach((weight, target) => {
      if (weight !== 0) point.addScaledVector(shiftOf(geometry, 'position', target, vertex), weight);
    });
    sum.set(0, 0, 0);
    for (let part = 0; part < 4; part++) {
      const [weight, joint] = [componentOf(skinWeight, vertex, part), componentOf(skinIndex, vertex, part)];
      if (weight === 0) continue;
      joints[joint] ??= clips.poseOf(id, firstSlot + joint, new Matrix4());
      sum.addScaledVector(moved.copy(point).applyMatrix4(joints[joint]), weight);
    }
    sum.toArray(places, 3 * vertex);
  }
  const attributes = { ...geometry.attributes, position: new BufferAttribute(places, 3) };
  const own = { attributes, morphAttributes: {}, boundingBox: null, boundingSphere: null, boundsTree: undefined };
  return Object.assign(Object.create(geometry) as BufferGeometry, own);
}

/** three.js tests the triangles, so a hit has all that one on a plain mesh would. */
function pickPart(content: Content, part: Part, id: number, raycaster: Raycaster, hits: Intersection[]): void {
  const { clips } = content.population;
  const geometry = geometryOf(part);
  const isSkinned = clips && (part.kind & skinnedKind) !== 0;
  const morphs = movingMorphsOf(part);
  const weights = morphs ? clips?.weightsOf(id, morphs) : part.source.morphTargetInfluences;
  const mesh = new Mesh(isSkinned ? posed(geometry, clips, id, part.slot, weights) : geometry, materialOf(part));
  if (!isSkinned) mesh.morphTargetInfluences = weights ?? mesh.morphTargetInfluences;
  for (let copy = 0; copy < part.copies; copy++) {
    const own: Intersection[] = [];
    mesh.matrixWorld.copy(placed);
    if (clips && !isSkinned) mesh.matrixWorld.multiply(clips.poseOf(id, part.slot + copy, matrix));
    mesh.raycast(raycaster, own);
    for (const hit of own) hits.push(Object.assign(hit, { object: content.owner, instanceId: id, part: part.source }));
  }
}

/** Meets each instance as it is now, at full detail. */
export function pick(content: Content, raycaster: Raycaster, hits: Intersection[]): void {
  const { owner, population, levels } = content;
  content.settle();
  ray.copy(raycaster.ray).applyMatrix4(matrix.copy(owner.matrixWorld).invert());
  const visit = (cell: Cell | undefined) => {
    if (!cell || !ray.intersectsBox(box.setFromArray(cell.box))) return;
    cell.children?.forEach(visit);
    for (const id of cell.ids) {
      if (!population.sphereOf(id, sphere) || !ray.intersectsSphere(sphere)) continue;
      population.tweens.matrixOf(id, placed).premultiply(owner.matrixWorld);
      for (const part of levels[0]?.parts ?? []) {
        if (hasTriangles(part) && part.lineage.every((node) => showsNode(content, id, node)))
          pickPart(content, part, id, raycaster, hits);
      }
    }
  };
  for (const { root } of population.trees) visit(root);
}

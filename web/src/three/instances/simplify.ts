import { BufferAttribute, type BufferGeometry, Vector3 } from 'three';
import type { Link } from '../../engine/link.js';
import { shiftOf } from './data/morphs.js';
import { boxOf, componentOf } from './data/rig.js';

/** How much a change in each counts beside one in place, for a mesh of size 1. */
const weights = { normal: 0.02, color: 0.1, uv: 0.1, motion: 0.5 };

/**
 * How far each vertex moves, as a share of the mesh's size, when every joint turns some way and every morph target has
 * some weight. By this a straight limb keeps the vertices at which it bends, and a flat flag those by which it waves.
 */
function motionOf(geometry: BufferGeometry): BufferAttribute | undefined {
  const { position, skinIndex, skinWeight } = geometry.attributes as Partial<Record<string, BufferAttribute>>;
  const targets = geometry.morphAttributes.position?.length ?? 0;
  if (!position || (!skinWeight && targets === 0)) return undefined;
  const [point, axis, sum] = [new Vector3(), new Vector3(), new Vector3()];
  const [middle, size] = [boxOf(geometry).getCenter(new Vector3()), boxOf(geometry).getSize(point).length()];
  const motion = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const scatter = (key: number) => Math.cos(key ** 2);
  for (let vertex = 0; vertex < position.count; vertex++) {
    point.fromBufferAttribute(position, vertex).sub(middle);
    sum.set(0, 0, 0);
    for (let part = 0; skinIndex && skinWeight && part < 4; part++) {
      const key = 3 * componentOf(skinIndex, vertex, part);
      axis.set(scatter(key), scatter(key + 1), scatter(key + 2));
      sum.addScaledVector(axis.cross(point), componentOf(skinWeight, vertex, part));
    }
    for (let target = 0; target < targets; target++) {
      const shift = shiftOf(geometry, 'position', target, vertex);
      sum.addScaledVector(shift, scatter(target)).addScalar(2 * shift.length()); // Lengths cannot cancel.
    }
    sum.divideScalar(size || 1).toArray(motion.array, 3 * vertex);
  }
  return motion;
}

/** A copy with as few triangles as keep it within `error` of the original. */
export function simplified({ simplifier }: Link, geometry: BufferGeometry, error: number): BufferGeometry {
  const { index, groups } = geometry;
  const attributes: Partial<BufferGeometry['attributes']> = { ...geometry.attributes, motion: motionOf(geometry) };
  const { count } = attributes.position as BufferAttribute;
  const rowsOf = (columns: [string, number][]) =>
    Float32Array.from({ length: count * columns.length }, (_, at) => {
      const [name, part] = columns[at % columns.length] as [string, number];
      return componentOf(attributes[name] as BufferAttribute, Math.floor(at / columns.length), part);
    });
  const columnsOf = (name: string) =>
    Array.from({ length: Math.min(attributes[name]?.itemSize ?? 0, 3) }, (_, part): [string, number] => [name, part]);
  const columns = Object.keys(weights).flatMap(columnsOf);
  const [places, others] = [rowsOf(columnsOf('position')), rowsOf(columns)];
  const corners = Uint32Array.from({ length: index?.count ?? count }, (_, at) => index?.getX(at) ?? at);

  const copy = geometry.clone();
  let kept: number[] = [];
  copy.clearGroups();
  for (const { start, count, materialIndex } of groups.length > 0 ? groups : [{ start: 0, count: Infinity }]) {
    const [own] = simplifier.simplifyWithAttributes(
      corners.subarray(start, start + count),
      places,
      3,
      others,
      columns.length,
      columns.map(([name]) => weights[name as keyof typeof weights]),
      null,
      0,
      error,
      groups.length > 1 ? ['ErrorAbsolute', 'Permissive', 'LockBorder'] : ['ErrorAbsolute', 'Permissive'],
    );
    if (groups.length > 0) copy.addGroup(kept.length, own.length, materialIndex);
    kept = kept.concat(Array.from(own));
  }
  return copy.setIndex(kept);
}

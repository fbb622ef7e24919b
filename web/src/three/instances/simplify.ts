import type { BufferAttribute, BufferGeometry } from 'three';
import type { Link } from '../../engine/link.js';
import { componentOf } from './data/rig.js';

/** How much a change in each counts beside one in place, for a mesh of size 1. */
const weights = { normal: 0.02, color: 0.1, uv: 0.1 };

/** A copy with as few triangles as keep it within `error` of the original. */
export function simplified({ simplifier }: Link, geometry: BufferGeometry, error: number): BufferGeometry {
  const { attributes, index, groups } = geometry;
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

import type { BufferGeometry, Material } from 'three';
import { checkKind } from './data/checks.js';
import { type Part, plainKind } from './drawing/content.js';
import { type Home, Instances } from './instances.js';

function checkMaterials(material: Material | Material[]): void {
  for (const each of [material].flat()) checkKind(each, 'Material', 'the material');
}

/** Stands in for three.js's `InstancedMesh`. */
export class InstancedMesh<
  Geometry extends BufferGeometry = BufferGeometry,
  Materials extends Material | Material[] = Material | Material[],
> extends Instances {
  /** The geometry of each instance. */
  geometry: Geometry;
  /** The material of each instance. */
  material: Materials;
  /** Of the geometry's morph targets, for all instances. */
  morphTargetInfluences: number[] | undefined;

  /** @internal */
  constructor(home: Home, geometry: Geometry, material: Materials, count: number) {
    checkKind(geometry, 'BufferGeometry', 'the geometry');
    checkMaterials(material);
    super(home, false);
    this.geometry = geometry;
    this.material = material;
    this.morphTargetInfluences = Object.values(geometry.morphAttributes)[0]?.map(() => 0);
    this.count = count;
    this.parts.push({ source: this, kind: plainKind, slot: 0, copies: 1, isMirrored: false, lineage: [] });
  }

  /**
   * From this distance on, an instance is drawn as `geometry`, and in `material` if one is given. With no geometry, its own
   * is simplified as far as can hardly be seen there.
   */
  addLevel(distance: number, geometry?: BufferGeometry, material?: Material | Material[]): this {
    if (!geometry) return this.insertLevel(distance);
    checkKind(geometry, 'BufferGeometry', 'the geometry');
    if (material) checkMaterials(material);
    return this.insertLevel(distance, () => [{ ...(this.parts[0] as Part), geometry, material }]);
  }
}

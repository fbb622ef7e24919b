import { type BufferGeometry, type Layers, type Light, type Material, type Object3D, Sphere } from 'three';
import { release } from './release.js';
import type { Viewpoint } from './viewpoint.js';

interface Drawn extends Object3D {
  material: Material | Material[];
  geometry: BufferGeometry;
  /** An instanced or skinned mesh has its own. */
  boundingSphere?: Sphere | null;
  computeBoundingSphere?(): void;
}

/** Each may cost a draw. Past so many, the objects that look smallest are not sorted among the effects. */
const mostSplits = 64;
const viewsPerIdleLook = 31;
/** Earlier releases sort an object by its origin. */
const sortsByBounds = release >= 151;

const sphere = new Sphere();

const isLight = (object: Object3D): object is Light => 'isLight' in object;
export const isSun = (light: Light) => 'isDirectionalLight' in light || 'isSunLight' in light;
export const strengthOf = ({ color: { r, g, b }, intensity }: Light) => (r + g + b) * intensity;

const transmits = (material: Material) => ((material as { transmission?: number }).transmission ?? 0) > 0;
const isSeenThrough = (material: Material | undefined) =>
  material !== undefined && material.visible && (material.transparent || transmits(material));
const anyOf = ({ material }: Drawn, test: (material: Material) => boolean) =>
  Array.isArray(material) ? material.some(test) : test(material);

/** What a scene has that matters to its effects. */
export class Survey {
  readonly lights: Light[] = [];
  readonly transparent: Drawn[] = [];
  /** Metres ahead of the nearest object that refracts what is behind it, as `splitsFor` last found. */
  nearestTransmissive = Infinity;
  readonly #splits: { depth: number; size: number }[] = [];
  #idleViews = 0;

  /** The brightest directional light, or the brightest that casts shadows. */
  get sun(): Light | undefined {
    const suns = this.lights.filter((light) => isSun(light) && strengthOf(light) > 0);
    return suns.sort((a, b) => Number(b.castShadow) - Number(a.castShadow) || strengthOf(b) - strengthOf(a))[0];
  }

  get hasTransmissive(): boolean {
    return this.transparent.some((object) => anyOf(object, transmits));
  }

  /**
   * It passes over `own`, and all within that. While nothing plays, only the shaders depend on what it finds, so it looks
   * again only now and then.
   */
  take(root: Object3D, layers: Layers, own: Object3D, isPlaying: boolean): void {
    if (!isPlaying && this.#idleViews++ % viewsPerIdleLook !== 0) return;
    this.lights.length = this.transparent.length = 0;
    this.#visit(root, layers, own);
  }

  /** Metres ahead of the transparent objects in view, where three.js takes them to be, from the farthest. */
  splitsFor({ frustum, fromWorld, isPerspective, unit }: Viewpoint): number[] {
    const splits = this.#splits;
    splits.length = 0;
    this.nearestTransmissive = Infinity;
    for (const object of this.transparent) {
      const { geometry } = object;
      if (object.boundingSphere === null) object.computeBoundingSphere?.();
      if (!geometry.boundingSphere) geometry.computeBoundingSphere();
      sphere.copy(object.boundingSphere ?? (geometry.boundingSphere as Sphere)).applyMatrix4(object.matrixWorld);
      if (object.frustumCulled && !frustum.intersectsSphere(sphere)) continue;
      if (!sortsByBounds || 'isSprite' in object) sphere.center.setFromMatrixPosition(object.matrixWorld);
      const depth = Math.fround(-sphere.center.applyMatrix4(fromWorld).z);
      if (anyOf(object, transmits))
        this.nearestTransmissive = Math.min(this.nearestTransmissive, depth - sphere.radius / unit);
      if (Number.isFinite(depth) && (depth > 0 || !isPerspective))
        splits.push({ depth, size: isPerspective ? sphere.radius / depth : sphere.radius });
    }
    if (splits.length > mostSplits) splits.sort((a, b) => b.size - a.size).length = mostSplits;
    return splits.map(({ depth }) => depth).sort((a, b) => b - a);
  }

  #visit(object: Object3D, layers: Layers, own: Object3D): void {
    if (!object.visible || object === own) return;
    if (object.layers.test(layers)) {
      const { material, geometry } = object as Partial<Drawn>;
      if (isLight(object)) this.lights.push(object);
      else if (material && geometry && anyOf(object as Drawn, isSeenThrough)) this.transparent.push(object as Drawn);
    }
    for (const child of object.children) this.#visit(child, layers, own);
  }
}

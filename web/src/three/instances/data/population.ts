import { Box3, type BufferGeometry, Matrix4, Sphere } from 'three';
import { smallestScale } from '../../scene/pose.js';
import type { Clips } from './clips.js';
import { Octree } from './octree.js';
import { type Records, flagsWord, mirroredFlag, sphereWord } from './records.js';
import { boxOf } from './rig.js';
import type { Tweens } from './tweens.js';

const matrix = new Matrix4();
const sphere = new Sphere();
const box = new Box3();

/** Where instances are: it keeps each one's sphere, and the trees that find them. */
export class Population {
  readonly records: Records;
  readonly tweens: Tweens;
  /** A model's. */
  readonly clips: Clips | undefined;
  /** Of the plain instances and of the mirrored ones, which are drawn apart. */
  readonly trees: [Octree, Octree];
  /** Grows whenever a sphere may have changed. */
  version = 0;
  /** Of a lone geometry. */
  readonly #own = { box: new Box3(), sphere: new Sphere() };
  #box: { version: number; box: Box3 } | undefined;

  constructor(records: Records, tweens: Tweens, clips?: Clips) {
    this.records = records;
    this.tweens = tweens;
    this.clips = clips;
    this.trees = [new Octree(records), new Octree(records)];
  }

  /** Brings all up to date. Unless it is a model, its shape is that of `geometry`. */
  settle(geometry?: BufferGeometry): void {
    this.clips?.catchUp();
    if (geometry) {
      if (!geometry.boundingSphere) geometry.computeBoundingSphere();
      const own = geometry.boundingSphere as Sphere;
      if (!own.equals(this.#own.sphere)) this.records.changeAll();
      this.#own.sphere.copy(own);
      this.#own.box.copy(boxOf(geometry));
    }
    this.records.takeChanges(this.#place);
  }

  /** Holds any instance, in its own space. */
  ownBox(into: Box3): Box3 {
    into.copy(this.#own.box);
    for (const { box } of this.clips?.baked ?? []) into.union(box);
    return into;
  }

  /** Holds all that are shown, perhaps with much room to spare. */
  roughBox(into: Box3): Box3 {
    into.makeEmpty();
    for (const { root } of this.trees) if (root) into.union(box.setFromArray(root.box));
    return into;
  }

  /** Holds all that are shown, through their tweens and clips. It looks at each, if any has changed. */
  get box(): Box3 {
    if (this.#box?.version === this.version) return this.#box.box;
    const [{ records }, all] = [this, new Box3()];
    for (let id = 0; id < records.count; id++) {
      if (!this.sphereOf(id, sphere)) continue;
      box.copy(this.#own.box);
      this.clips?.boundsOf(id, 'box', box);
      all.union(
        this.tweens.isMoving(id) ? sphere.getBoundingBox(box) : box.applyMatrix4(records.readMatrix(id, matrix)),
      );
    }
    this.#box = { version: this.version, box: all };
    return all;
  }

  /** Returns whether it is shown. */
  sphereOf(id: number, into: Sphere): boolean {
    const [{ floats }, at] = [this.records.table, this.records.at(id) + sphereWord];
    into.center.fromArray(floats, at);
    return (into.radius = floats[at + 3] as number) >= 0;
  }

  readonly #place = (id: number): void => {
    const { records, tweens } = this;
    const { words, floats } = records.table;
    const at = records.at(id);
    sphere.copy(this.#own.sphere);
    this.clips?.boundsOf(id, 'sphere', sphere);
    let isShown = records.isShown(id) && sphere.radius >= 0;
    let isMirrored;
    if (tweens.isMoving(id)) isMirrored = tweens.sweep(id, sphere);
    else {
      const scale = records.readMatrix(id, matrix).getMaxScaleOnAxis();
      sphere.center.applyMatrix4(matrix);
      sphere.radius *= scale;
      isMirrored = matrix.determinant() < 0;
      isShown &&= scale > 2 * smallestScale;
    }
    isShown &&= sphere.center.manhattanLength() + sphere.radius < 1e35; // Or a float would overflow.
    sphere.center.toArray(floats, at + sphereWord);
    floats[at + sphereWord + 3] = isShown ? sphere.radius : -1;
    words[at + flagsWord] = ((words[at + flagsWord] as number) & ~mirroredFlag) | (isMirrored ? mirroredFlag : 0);
    this.trees[isMirrored ? 0 : 1].remove(id);
    this.trees[isMirrored ? 1 : 0][isShown ? 'place' : 'remove'](id);
    this.version++;
  };
}

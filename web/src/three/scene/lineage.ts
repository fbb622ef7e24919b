import { Matrix4, type Object3D, Vector3 } from 'three';

/** Where an object is: in the effects' own scene, visible or not; in another; or in none. */
export type Presence = 'shown' | 'hidden' | 'elsewhere' | 'nowhere';

export const rootOf = (object: Object3D): Object3D => (object.parent ? rootOf(object.parent) : object);

const identity = new Matrix4();

function multiplyByScales(product: Vector3, from: Object3D | null): Vector3 {
  for (let each = from; each; each = each.parent) product.multiply(each.scale);
  return product;
}

/** What objects have from those above them, as the effects' home sees it. It is found once for a run of siblings. */
export class Lineage {
  /** From the world's space to the home's. */
  readonly toHome = new Matrix4();
  /** Of the home's scene, or whatever else is at the top. */
  root: Object3D;
  /** The product of the scales above the object that was last entered, and of the home's. Only its signs are of use. */
  readonly scales = new Vector3();
  /** The parent of that object has the home's own space. */
  isAtHome = false;
  readonly #home: Object3D;
  readonly #homeSeen = new Matrix4();
  readonly #parentAtHome = new Matrix4();
  #entered: Object3D | null | undefined;
  #asked: Object3D | undefined;
  #answer: Presence = 'nowhere';

  constructor(home: Object3D) {
    this.#home = this.root = home;
  }

  /** Returns whether the home has moved. */
  findHome(): boolean {
    const home = this.#home;
    this.root = rootOf(home);
    home.updateWorldMatrix(true, false);
    if (this.#homeSeen.equals(home.matrixWorld) || home.matrixWorld.determinant() === 0) return false;
    this.toHome.copy(this.#homeSeen.copy(home.matrixWorld)).invert();
    return true;
  }

  /** Call before the game may change the scene. It also lets go of the game's objects. */
  forget(): void {
    this.#entered = this.#asked = undefined;
  }

  presenceOf(object: Object3D): Presence {
    const above = object.parent ?? object;
    if (above !== this.#asked) this.#answer = this.#walkUp((this.#asked = above));
    return this.#answer === 'shown' && !object.visible ? 'hidden' : this.#answer;
  }

  /** Brings the matrices above an object up to date. */
  enter({ parent }: Object3D): void {
    if (parent === this.#entered) return;
    this.#entered = parent;
    parent?.updateWorldMatrix(true, false);
    const { x, y, z } = multiplyByScales(multiplyByScales(this.scales.set(1, 1, 1), parent), this.#home);
    const matrix = this.#parentAtHome.multiplyMatrices(this.toHome, parent?.matrixWorld ?? identity);
    this.isAtHome = x > 0 && y > 0 && z > 0 && matrix.equals(identity);
  }

  #walkUp(from: Object3D): Presence {
    let top = from;
    let isVisible = from.visible;
    for (; top.parent; top = top.parent) isVisible &&= top.parent.visible;
    // While the effects are in no scene, any will do.
    if (top === this.root || ('isScene' in top && !('isScene' in this.root))) return isVisible ? 'shown' : 'hidden';
    return 'isScene' in top ? 'elsewhere' : 'nowhere';
  }
}

/** Whether it is within a `ClippingGroup` that is on. */
export const isClipped = (object: (Object3D & { isClippingGroup?: boolean; enabled?: boolean }) | null): boolean =>
  object !== null && ((object.isClippingGroup === true && object.enabled === true) || isClipped(object.parent));

import { Matrix4, type Object3D, type Quaternion, Vector3 } from 'three';
import { type Placing, plainPlacing } from '../../core/placing.js';
import type { Lineage } from './lineage.js';
import { type Pose, decompose, newPose, smallestScale, toQuaternion, toVector } from './pose.js';

export interface AttachOptions {
  /** With false, it keeps its own rotation as the object turns, so that a torch's flame rises. */
  inheritRotation?: boolean;
  /** With false, it keeps its own size, and its `position` is in metres, whatever the object's scale. */
  inheritScale?: boolean;
}

const pose = newPose();
/** An object's own parts. */
const borrowed = { ...pose };
const matrix = new Matrix4();
const signs = new Vector3();
const reach = new Vector3();
const identity = new Matrix4();

/** Whether three.js makes its matrix of its position, rotation and scale alone, and a play may have that scale. */
function isItsOwnPose(object: Object3D & { pivot?: unknown }): boolean {
  const { scale, matrixWorldAutoUpdate } = object;
  const least = Math.min(Math.abs(scale.x), Math.abs(scale.y), Math.abs(scale.z));
  return object.matrixAutoUpdate && matrixWorldAutoUpdate && !object.pivot && least >= smallestScale;
}

/** Where a play is on an object. */
export class Attachment {
  readonly #own: Pose;
  /** Undefined if it is where the object is. */
  readonly #offset: Matrix4 | undefined;
  /** The object's matrix at the last look, or else its position, rotation and scale. */
  readonly #seen = new Array<number>(16).fill(NaN);
  readonly #inheritsRotation: boolean;
  readonly #inheritsScale: boolean;

  constructor(placing: Placing, { inheritRotation = true, inheritScale = true }: AttachOptions) {
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = plainPlacing(placing);
    this.#own = {
      position: toVector(position, 'position'),
      rotation: toQuaternion(rotation),
      scale: toVector(scale, 'scale'),
    };
    matrix.compose(this.#own.position, this.#own.rotation, this.#own.scale);
    const isPlain =
      inheritRotation && inheritScale && matrix.equals(identity) && this.#own.scale.x > 0 && this.#own.scale.y > 0;
    this.#offset = isPlain ? undefined : matrix.clone();
    this.#inheritsRotation = inheritRotation;
    this.#inheritsScale = inheritScale;
  }

  /** In the home's space, or undefined if the object has not moved since the last call. It is valid until the next. */
  poseOn(object: Object3D, lineage: Lineage): Pose | undefined {
    lineage.enter(object);
    // Most objects lie in the scene itself, and need no matrix.
    if (!this.#offset && lineage.isAtHome && isItsOwnPose(object)) {
      const { position, quaternion, scale } = object;
      const changes = this.#see(0, position) + this.#see(3, quaternion) + this.#see(6, scale);
      const isStill = changes === 0 && this.#seen[9] === quaternion.w && this.#seen[15] === 0;
      this.#seen[9] = quaternion.w;
      this.#seen[15] = 0;
      if (isStill) return undefined;
      borrowed.position = position;
      borrowed.rotation = quaternion;
      borrowed.scale = scale;
      return borrowed;
    }
    object.updateWorldMatrix(false, false, true);
    return this.#hasSeen(object.matrixWorld.elements) ? undefined : this.#poseByMatrix(object, lineage);
  }

  /** The next pose is given whether or not the object has moved. */
  forget(): void {
    this.#seen[15] = NaN;
  }

  /** Returns 1 if it differs from what was there, and else 0. */
  #see(at: number, vector: Vector3 | Quaternion): number {
    const seen = this.#seen;
    const isSame = seen[at] === vector.x && seen[at + 1] === vector.y && seen[at + 2] === vector.z;
    seen[at] = vector.x;
    seen[at + 1] = vector.y;
    seen[at + 2] = vector.z;
    return isSame ? 0 : 1;
  }

  #hasSeen(elements: readonly number[]): boolean {
    let isSame = true;
    for (let at = 0; at < 16; at++) {
      isSame &&= this.#seen[at] === elements[at];
      this.#seen[at] = elements[at] as number;
    }
    return isSame;
  }

  #poseByMatrix(object: Object3D, { toHome, scales }: Lineage): Pose {
    const own = this.#own;
    matrix.multiplyMatrices(toHome, object.matrixWorld);
    signs.multiplyVectors(scales, object.scale);
    if (this.#inheritsRotation && this.#inheritsScale) {
      if (this.#offset) matrix.multiply(this.#offset);
      signs.multiply(own.scale);
      return decompose(matrix, pose, signs);
    }
    decompose(matrix, pose, signs);
    // One that turns with a mirrored object is mirrored too, or a jet would fire backwards.
    if (!this.#inheritsScale) pose.scale.set(Math.sign(pose.scale.x), Math.sign(pose.scale.y), Math.sign(pose.scale.z));
    pose.position.add(reach.multiplyVectors(own.position, pose.scale).applyQuaternion(pose.rotation));
    if (!this.#inheritsRotation) {
      pose.rotation.identity();
      pose.scale.set(Math.abs(pose.scale.x), Math.abs(pose.scale.y), Math.abs(pose.scale.z));
    }
    matrix.compose(pose.position, pose.rotation, pose.scale).multiply(turnAndScale(own));
    signs.multiplyVectors(pose.scale, own.scale);
    return decompose(matrix, pose, signs);
  }
}

const unplaced = new Matrix4();
const turnAndScale = ({ rotation, scale }: Pose) => unplaced.compose(reach.set(0, 0, 0), rotation, scale);

import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { refuse } from '../../core/errors.js';
import { type Placing, plainPlacing } from '../../core/placing.js';
import type { QuatLike, Vec3Like } from '../../index.js';

export interface AttachOptions {
  /** With false, it keeps its own rotation as the object turns, so that a torch's flame rises. */
  inheritRotation?: boolean;
  /** With false, it keeps its own size, and its `position` is in metres, whatever the object's scale. */
  inheritScale?: boolean;
}

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

/** Objects often appear by growing from nothing, and a play's scale may not be zero. */
export const smallestScale = 1e-6;

const pose: Pose = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
const matrix = new Matrix4();
const signs = new Vector3();
const reach = new Vector3();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

function toVector(given: Vec3Like | number, name: string): Vector3 {
  if (typeof given === 'number' && name === 'scale') return new Vector3(given, given, given);
  if (typeof given !== 'object') refuse(name, '[x, y, z] or { x, y, z }', given);
  return 'x' in given ? new Vector3().copy(given) : new Vector3().fromArray(given);
}

const toQuaternion = (given: QuatLike) =>
  ('x' in given ? new Quaternion(given.x, given.y, given.z, given.w) : new Quaternion().fromArray(given)).normalize();

/** Leaves the axis at unit length, or at none, and no longer mirrored. */
function scaleOf(axis: Vector3, sign: number): number {
  const length = axis.length();
  axis.normalize().multiplyScalar(sign);
  return sign * Math.max(length, smallestScale);
}

/** From `matrix` into `pose`. A matrix does not say which of its axes is mirrored, so `signs` does. */
function decompose(): void {
  const [x, y, z] = axes;
  axes.forEach((axis, column) => axis.setFromMatrixColumn(matrix, column)); // `extractBasis` ignores a zero scale.
  pose.position.setFromMatrixPosition(matrix);
  const ySign = signs.y < 0 ? -1 : 1;
  const zSign = signs.z < 0 ? -1 : 1;
  const handedness = Math.sign(matrix.determinant()) || (signs.x < 0 ? -1 : 1) * ySign * zSign;
  pose.scale.set(scaleOf(x, handedness * ySign * zSign), scaleOf(y, ySign), scaleOf(z, zSign));

  // An axis that is squashed flat has lost its direction, but the other two give it back.
  if (x.lengthSq() === 0) x.crossVectors(y, z);
  if (y.lengthSq() === 0) y.crossVectors(z, x);
  if (z.lengthSq() === 0) z.crossVectors(x, y);
  pose.rotation.setFromRotationMatrix(matrix.makeBasis(x, y, z)).normalize();
}

/** Where a play is on an object. */
export class Attachment {
  readonly #own: Pose;
  readonly #offset: Matrix4;
  readonly #inheritsRotation: boolean;
  readonly #inheritsScale: boolean;

  constructor(placing: Placing, { inheritRotation = true, inheritScale = true }: AttachOptions) {
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = plainPlacing(placing);
    this.#own = {
      position: toVector(position, 'position'),
      rotation: toQuaternion(rotation),
      scale: toVector(scale, 'scale'),
    };
    this.#offset = new Matrix4().compose(this.#own.position, this.#own.rotation, this.#own.scale);
    this.#inheritsRotation = inheritRotation;
    this.#inheritsScale = inheritScale;
  }

  /** In the space of `home`, which `toHome` leads to from the world's. The result is valid until the next call. */
  poseOn(object: Object3D, home: Object3D, toHome: Matrix4): Pose {
    const own = this.#own;
    matrix.multiplyMatrices(toHome, object.matrixWorld);
    signs.set(1, 1, 1);
    for (const start of [object, home]) {
      for (let each: Object3D | null = start; each; each = each.parent) signs.multiply(each.scale);
    }
    if (this.#inheritsRotation && this.#inheritsScale) {
      matrix.multiply(this.#offset);
      signs.multiply(own.scale);
      decompose();
      return pose;
    }
    decompose();
    // One that turns with a mirrored object is mirrored too, or a jet would fire backwards.
    if (!this.#inheritsScale) pose.scale.set(Math.sign(pose.scale.x), Math.sign(pose.scale.y), Math.sign(pose.scale.z));
    pose.position.add(reach.multiplyVectors(own.position, pose.scale).applyQuaternion(pose.rotation));
    if (!this.#inheritsRotation) {
      pose.rotation.identity();
      pose.scale.set(Math.abs(pose.scale.x), Math.abs(pose.scale.y), Math.abs(pose.scale.z));
    }
    matrix.compose(pose.position, pose.rotation, pose.scale).multiply(turnAndScale(own));
    signs.multiplyVectors(pose.scale, own.scale);
    decompose();
    return pose;
  }
}

const unplaced = new Matrix4();
const turnAndScale = ({ rotation, scale }: Pose) => unplaced.compose(reach.set(0, 0, 0), rotation, scale);

import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { refuse } from '../../core/errors.js';
import { type Placing, plainPlacing } from '../../core/placing.js';
import type { QuatLike, Vec3Like } from '../../index.js';
import type { Lineage } from './lineage.js';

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
/** An object's own parts. */
const borrowed = { ...pose };
const matrix = new Matrix4();
const signs = new Vector3();
const reach = new Vector3();
const across = new Vector3();
const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
const identity = new Matrix4();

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
  axis.multiplyScalar(sign / (length || 1));
  return sign * Math.max(length, smallestScale);
}

/** From `matrix` into `pose`. A matrix does not say which of its axes is mirrored, so `signs` does. */
function decompose(): void {
  // `extractBasis` ignores a zero scale.
  x.setFromMatrixColumn(matrix, 0);
  y.setFromMatrixColumn(matrix, 1);
  z.setFromMatrixColumn(matrix, 2);
  pose.position.setFromMatrixPosition(matrix);
  const ySign = signs.y < 0 ? -1 : 1;
  const zSign = signs.z < 0 ? -1 : 1;
  const handedness = Math.sign(across.crossVectors(x, y).dot(z)) || (signs.x < 0 ? -1 : 1) * ySign * zSign;
  pose.scale.set(scaleOf(x, handedness * ySign * zSign), scaleOf(y, ySign), scaleOf(z, zSign));

  // An axis that is squashed flat has lost its direction, but the other two give it back.
  if (x.lengthSq() === 0) x.crossVectors(y, z);
  if (y.lengthSq() === 0) y.crossVectors(z, x);
  if (z.lengthSq() === 0) z.crossVectors(x, y);
  pose.rotation.setFromRotationMatrix(matrix.makeBasis(x, y, z)).normalize();
}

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

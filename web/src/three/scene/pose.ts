import { Matrix4, Quaternion, Vector3 } from 'three';
import { refuse } from '../../core/errors.js';
import type { QuatLike, Vec3Like } from '../../index.js';

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

/** Objects often appear by growing from nothing, and at a scale of zero they would lose their rotation. */
export const smallestScale = 1e-6;

const basis = new Matrix4();
const across = new Vector3();
const unmirrored = new Vector3(1, 1, 1);
const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];

export const newPose = (): Pose => ({ position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() });

export function toVector(given: Vec3Like | number, name: string): Vector3 {
  if (typeof given === 'number' && name === 'scale') return new Vector3(given, given, given);
  if (typeof given !== 'object') refuse(name, '[x, y, z] or { x, y, z }', given);
  return 'x' in given ? new Vector3().copy(given) : new Vector3().fromArray(given);
}

export const toQuaternion = (given: QuatLike): Quaternion =>
  ('x' in given ? new Quaternion(given.x, given.y, given.z, given.w) : new Quaternion().fromArray(given)).normalize();

/** Leaves the axis at unit length, or at none, and no longer mirrored. */
function scaleOf(axis: Vector3, sign: number): number {
  const length = axis.length();
  axis.multiplyScalar(sign / (length || 1));
  return sign * Math.max(length, smallestScale);
}

/** A matrix does not say which of its axes is mirrored, so `signs` does. */
export function decompose(matrix: Matrix4, pose: Pose, signs = unmirrored): Pose {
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
  pose.rotation.setFromRotationMatrix(basis.makeBasis(x, y, z)).normalize();
  return pose;
}

// three.quarks has its own copies of three.js's maths. Here they are three.js's.
import { Vector3 as ThreeVector3, MathUtils } from 'three';

export { Euler, type EulerOrder, MathUtils, Matrix3, Matrix4, Quaternion, Vector2, Vector4 } from 'three';

export class Vector3 extends ThreeVector3 {
  abs(): this {
    return this.set(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z));
  }
}

export const WebGLCoordinateSystem = 2000;
export const WebGPUCoordinateSystem = 2001;

export const {
  DEG2RAD,
  RAD2DEG,
  ceilPowerOfTwo,
  clamp,
  damp,
  degToRad,
  denormalize,
  euclideanModulo,
  floorPowerOfTwo,
  generateUUID,
  inverseLerp,
  isPowerOfTwo,
  lerp,
  mapLinear,
  normalize,
  pingpong,
  radToDeg,
  randFloat,
  randFloatSpread,
  randInt,
  seededRandom,
  setQuaternionFromProperEuler,
  smootherstep,
  smoothstep,
} = MathUtils;

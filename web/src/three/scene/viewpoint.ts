import { type Camera, Frustum, Matrix4, type Object3D, Vector3 } from 'three';

/** The value of `WebGPUCoordinateSystem`, which older releases lack. */
const webGpuCoordinates = 2001;

const whole = new Matrix4();
const rest = new Matrix4();
const rows = [new Vector3(), new Vector3(), new Vector3()] as const;
const shift = new Vector3();

/** Whether a camera's depth runs from -1 to 1. */
export function hasSignedDepth(camera: Camera): boolean {
  const { coordinateSystem, reversedDepth } = camera as { coordinateSystem?: number; reversedDepth?: boolean };
  return coordinateSystem !== webGpuCoordinates && reversedDepth !== true;
}

/**
 * A camera as the engine takes it, in the space of the object that holds the effects. The engine's view may only turn
 * and move, so any scale of that object's, or of the camera's, goes into the projection.
 */
export class Viewpoint {
  readonly view = new Matrix4();
  readonly projection = new Matrix4();
  readonly camera = { view: this.view.elements, projection: this.projection.elements };
  /** From the view's space to the world's, and back. */
  readonly toWorld = new Matrix4();
  readonly fromWorld = new Matrix4();
  /** In the world. */
  readonly frustum = new Frustum();
  /** The game's units of depth in one of the view's. */
  unit = 1;
  isPerspective = true;
  hasSignedDepth = true;

  /** False if nothing can be seen, as when a scale is zero. */
  aim(camera: Camera, home: Object3D): boolean {
    const size = Math.abs(whole.multiplyMatrices(camera.matrixWorldInverse, home.matrixWorld).determinant());
    if (!(size > 1e-30 && size < 1e30) || !camera.projectionMatrix.elements.every(Number.isFinite)) return false;
    const [right, up, back] = rows;
    rest.copy(whole).transpose();
    this.unit = back.setFromMatrixColumn(rest, 2).length();
    back.divideScalar(this.unit);
    up.setFromMatrixColumn(rest, 1);
    right.crossVectors(up.addScaledVector(back, -up.dot(back)).normalize(), back);

    this.view.makeBasis(right, up, back);
    rest.multiplyMatrices(whole, this.view).setPosition(0, 0, 0);
    this.projection.multiplyMatrices(camera.projectionMatrix, rest);
    this.view.transpose().setPosition(shift.setFromMatrixPosition(whole).applyMatrix4(rest.invert()));
    // Rounding must not make a plain projection look askew, since that would cull less.
    const { elements } = this.projection;
    const least = 1e-9 * Math.abs(elements[5]);
    for (const at of [1, 2, 3, 4, 6, 7, 8, 9, 11]) if (Math.abs(elements[at] ?? 0) < least) elements[at] = 0;

    this.toWorld.copy(this.view).invert().premultiply(home.matrixWorld);
    this.fromWorld.copy(this.toWorld).invert();
    // As if depth were signed, which at worst leaves a plane too far out.
    this.frustum.setFromProjectionMatrix(whole.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    this.isPerspective = elements[11] !== 0;
    this.hasSignedDepth = hasSignedDepth(camera);
    return true;
  }
}

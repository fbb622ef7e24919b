import { type Camera, Frustum, Matrix4, Vector3 } from 'three';

export const mostLevels = 8;
/** Where each part of a sight's numbers begins. */
export const [eyeAt, bandsAt] = [24, 28];

const frustum = new Frustum();
const matrix = new Matrix4();
const point = new Vector3();

/** What decides which instances a view draws, in their own space. */
export class Sight {
  /** Six planes that face inward; the eye; and the distance at which each level ends. */
  readonly numbers = new Float32Array(bandsAt + mostLevels);
  /** From the instances' space to clip space. */
  readonly toClip = new Matrix4();
  /** The slope of depth. */
  readonly ahead = new Vector3();
  /** Runs in its list: one for each level, and another for its mirrored instances. */
  runs = 2;

  /** Without a `camera` it sees all round. Levels go by `viewer`, and end at `ends`, which are in the world's units. */
  aim(camera: Camera | undefined, viewer: Camera, toWorld: Matrix4, ends: number[]): void {
    const { numbers, toClip } = this;
    numbers.fill(0, 0, eyeAt);
    if (camera) {
      toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(toWorld);
      frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth);
      // A far plane at infinity has no normal.
      frustum.planes.forEach(({ normal, constant }, at) => {
        if (Number.isFinite(constant)) numbers.set([normal.x, normal.y, normal.z, constant], 4 * at);
      });
    }
    const { elements } = matrix.multiplyMatrices(viewer.matrixWorldInverse, toWorld);
    this.ahead.set(-elements[2], -elements[6], -elements[10]);
    point.setFromMatrixPosition(matrix.invert()).toArray(numbers, eyeAt);
    const unit = ((viewer as { zoom?: number }).zoom ?? 1) / toWorld.getMaxScaleOnAxis();
    for (let level = 0; level < mostLevels; level++)
      numbers[bandsAt + level] = level < ends.length ? Math.min((ends[level] as number) * unit, 1e30) : -1;
    this.runs = 2 * ends.length;
  }

  /** Takes on another's numbers. Returns whether they differed. */
  follow({ numbers, toClip, ahead, runs }: Sight): boolean {
    if (this.ahead.equals(ahead) && this.numbers.every((number, at) => number === numbers[at])) return false;
    this.toClip.copy(toClip);
    this.ahead.copy(ahead);
    this.numbers.set(numbers);
    this.runs = runs;
    return true;
  }

  /** Which of the planes in `mask` cut a box, as a mask too, or -1 if it is outside one. */
  cuts(box: readonly [number, number, number, number, number, number], mask: number): number {
    const { numbers } = this;
    let cutting = 0;
    for (let plane = 0; mask >> plane !== 0; plane++) {
      if ((mask & (1 << plane)) === 0) continue;
      let [least, most] = [numbers[4 * plane + 3] as number, numbers[4 * plane + 3] as number];
      for (let axis = 0; axis < 3; axis++) {
        const slope = numbers[4 * plane + axis] as number;
        least += slope * (box[slope > 0 ? axis : axis + 3] as number);
        most += slope * (box[slope > 0 ? axis + 3 : axis] as number);
      }
      if (most < 0) return -1;
      if (least < 0) cutting |= 1 << plane;
    }
    return cutting;
  }

  /** The number of levels if it is past them all. */
  levelAt(distance: number): number {
    let level = 0;
    while (2 * level < this.runs && distance >= (this.numbers[bandsAt + level] as number)) level++;
    return level;
  }
}

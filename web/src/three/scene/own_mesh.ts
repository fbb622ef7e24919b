import { type BufferGeometry, type Material, Matrix4, Mesh } from 'three';

/** After all of the game's own objects. */
export const lastOrder = 2 ** 50;

const ahead = new Matrix4();

/** A mesh by which the adapter takes a place in three.js's order of drawing. */
export class OwnMesh<Geometry extends BufferGeometry = BufferGeometry> extends Mesh<Geometry, Material> {
  constructor(geometry: Geometry, material: Material) {
    super(geometry, material);
    this.frustumCulled = this.matrixAutoUpdate = false;
    this.layers.enableAll();
  }

  /**
   * Sorts it as the draw `number` of `count`, after `passed` of the game's objects at `splits`, which run from the
   * farthest. `view` leads from the space in which those are measured.
   */
  sortBetween(
    view: { toWorld: Matrix4; isPerspective: boolean },
    splits: number[],
    passed: number,
    number: number,
    count: number,
  ): void {
    const near = splits[passed] ?? (view.isPerspective ? 0 : (splits.at(-1) ?? 0) - 1);
    const far = splits[passed - 1] ?? near + Math.abs(near) + 1;
    const depth = far - ((far - near) * (number + 1)) / (count + 1);
    this.matrixWorld.multiplyMatrices(view.toWorld, ahead.makeTranslation(0, 0, -depth));
  }

  /** Recent releases keep something for each object. */
  release(): void {
    (this as { dispose?(): void }).dispose?.();
  }

  override raycast(): void {
    // Effects are not picked.
  }
}

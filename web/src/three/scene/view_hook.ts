import { type Camera, LOD } from 'three';

/**
 * Both renderers tell a level-of-detail object of each camera, just before they look at its children. So this can choose
 * what each view draws. A `traverse` passes over those children, so that a game which changes all its meshes or lights leaves
 * them alone.
 */
export class ViewHook extends LOD {
  readonly #onView: (camera: Camera) => void;

  constructor(onView: (camera: Camera) => void) {
    super();
    this.#onView = onView;
    this.layers.enableAll();
  }

  override update(camera: Camera): void {
    this.#onView(camera);
  }

  override traverse(): void {
    // Nothing here is the game's to change.
  }

  override updateMatrixWorld(): void {
    // The children are placed anew for each view.
  }
}

import { type Camera, Group, LOD, type Object3D } from 'three';

/** Both renderers tell a level-of-detail object of each camera, just before they look at its children. */
export class CameraListener extends LOD {
  readonly #onCamera: (camera: Camera) => void;

  constructor(onCamera: (camera: Camera) => void) {
    super();
    this.#onCamera = onCamera;
    this.layers.enableAll();
  }

  override update(camera: Camera): void {
    this.#onCamera(camera);
  }
}

/**
 * Chooses what each view draws. It has children only while a renderer gathers them, so that a game which walks, exports or
 * measures its scene never meets them.
 */
export class ViewHook extends CameraListener {
  readonly #lights: Object3D;
  readonly #last = new CameraListener(() => (this.children = []));

  /** `choose` adds to the objects of a view, which always have `lights`. */
  constructor(lights: Object3D, choose: (camera: Camera, objects: Object3D[]) => void) {
    super((camera) => {
      const objects = [lights];
      choose(camera, objects);
      objects.push(this.#last);
      this.children = objects;
    });
    this.#lights = lights;
  }

  /** A renderer's `compile` counts the lights by this. */
  override traverseVisible(visit: (object: Object3D) => unknown): void {
    this.#lights.traverseVisible(visit);
  }

  override clone(): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group() as Object3D as this;
  }

  override updateMatrixWorld(): void {
    // The children are placed anew for each view.
  }
}

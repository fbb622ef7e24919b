import {
  type Camera,
  DepthTexture,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  type Object3D,
  type Scene,
  type Texture,
  UnsignedIntType,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { currentViewport, targetSize } from './target_area.js';

const size = new Vector2();
const viewport = new Vector4();

/** Drawn as a plain shape, anything else would leave depth where it has none. */
const isSolid = ({ transparent, alphaTest, depthWrite, visible }: Material) =>
  !transparent && !alphaTest && depthWrite && visible;

/** The scene's depth, by drawing its solid objects again, where the browser will not copy it. */
export class DepthPrepass {
  readonly #renderer: WebGLRenderer;
  readonly #material = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide, fog: false });
  readonly #target = new WebGLRenderTarget(1, 1, { depthTexture: new DepthTexture(1, 1, UnsignedIntType) });
  readonly #cameras = new WeakMap<Camera, Camera>();
  #stamp = 0;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  /** It is drawn once for each `stamp`. */
  take(scene: Scene, camera: Camera, stamp: number): Texture {
    if (stamp !== this.#stamp) this.#draw(scene, camera);
    this.#stamp = stamp;
    return this.#target.depthTexture as Texture;
  }

  dispose(): void {
    this.#material.dispose();
    this.#target.dispose();
  }

  #draw(scene: Scene, camera: Camera): void {
    const renderer = this.#renderer;
    const { xr, shadowMap, info } = renderer;
    const [target, face, level] = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ];
    const before = [scene.background, xr.enabled, shadowMap.autoUpdate, info.autoReset] as const;
    const leftOut: [Object3D, number][] = [];
    scene.traverseVisible((object: Object3D & { material?: Material | Material[] }) => {
      if (object.material && ![object.material].flat().every(isSolid)) leftOut.push([object, object.layers.mask]);
    });
    targetSize(renderer, size);
    this.#target.setSize(size.x, size.y);
    this.#target.viewport.copy(currentViewport(renderer, viewport));
    try {
      for (const [object] of leftOut) object.layers.disableAll();
      [scene.background, xr.enabled, shadowMap.autoUpdate, info.autoReset] = [null, false, false, false];
      scene.overrideMaterial = this.#material;
      renderer.setRenderTarget(this.#target);
      renderer.state.buffers.depth.setMask(true);
      renderer.clearDepth();
      renderer.render(scene, this.#standInFor(camera));
    } finally {
      for (const [object, mask] of leftOut) object.layers.mask = mask;
      [scene.background, xr.enabled, shadowMap.autoUpdate, info.autoReset] = before;
      scene.overrideMaterial = null;
      // Setting a target takes its viewport, where an eye has its own.
      const own = target?.viewport.clone();
      if (level === 0) target?.viewport.copy(viewport);
      renderer.setRenderTarget(target, face, level);
      if (own) target?.viewport.copy(own);
      renderer.state.viewport(viewport);
    }
  }

  /** Rendering works out a camera's place anew, which would be wrong for an eye. */
  #standInFor(camera: Camera): Camera {
    const standIn = this.#cameras.get(camera) ?? new (camera.constructor as new () => Camera)();
    this.#cameras.set(camera, standIn);
    standIn.copy(camera, false).matrixWorldAutoUpdate = false;
    return standIn;
  }
}

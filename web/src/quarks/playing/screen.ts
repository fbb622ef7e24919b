// Draws a world in whichever renderer renders its scene. three.quarks is never told of one.
import { type Camera, type Object3D, type Scene, type WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { messageOf } from '../../core/errors.js';
import type { World } from '../../index.js';
import { ListPresenter } from '../../three/list/list_presenter.js';
import { rootOf } from '../../three/scene/lineage.js';
import { LightPool } from '../../three/scene/light_pool.js';
import { Survey } from '../../three/scene/survey.js';
import { ViewHook } from '../../three/scene/view_hook.js';
import { WebGlShading } from '../../three/webgl/webgl_shading.js';

type Renderer = WebGLRenderer | WebGPURenderer;

/** A renderer that has not drawn for so many updates gives back what it holds. */
const mostIdleFrames = 600;

/** The one that last began to render each scene. */
const renderers = new WeakMap<Object3D, Renderer>();
const listeners = new WeakSet<object>();

/** A renderer calls a scene's `onBeforeRender` first of all. Whatever the game has there is still called. */
function listenTo(scene: Object3D): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on the scene.
  const own = scene.onBeforeRender;
  if (listeners.has(own) || !('isScene' in scene)) return;
  const listener: typeof own = function (this: Object3D, ...values) {
    renderers.set(this, values[0]);
    own.apply(this, values);
  };
  listeners.add((scene.onBeforeRender = listener));
}

export class Screen {
  readonly hook: ViewHook;
  readonly #home: Object3D;
  readonly #world: World;
  readonly #lights = new LightPool();
  readonly #survey = new Survey();
  /** A presenter is undefined while its code is being fetched. */
  readonly #presenters = new Map<Renderer, { presenter?: ListPresenter; idleFrames: number }>();

  constructor(home: Object3D, world: World) {
    this.#home = home;
    this.#world = world;
    this.hook = new ViewHook(this.#lights, (camera, meshes) => this.#present(camera, meshes));
  }

  /** Call it before each render, since the game may have changed the scene or its callback. */
  attend(): void {
    if (this.hook.parent !== this.#home) this.#home.add(this.hook);
    listenTo(rootOf(this.#home));
  }

  beginFrame(): void {
    for (const [renderer, entry] of this.#presenters) {
      entry.presenter?.beginFrame();
      if (++entry.idleFrames <= mostIdleFrames || this.#presenters.size === 1) continue;
      entry.presenter?.dispose();
      this.#presenters.delete(renderer);
    }
  }

  dispose(): void {
    for (const { presenter } of this.#presenters.values()) presenter?.dispose();
    this.#presenters.clear();
    this.hook.removeFromParent();
  }

  #presenterFor(renderer: Renderer): ListPresenter | undefined {
    const known = this.#presenters.get(renderer);
    const entry = known ?? { idleFrames: 0, presenter: undefined };
    entry.idleFrames = 0;
    if (known) return known.presenter;
    this.#presenters.set(renderer, entry);
    const world = this.#world;
    if ('isWebGPURenderer' in renderer) {
      import('../../three/nodes/node_shading.js')
        .then(({ NodeShading }) => (entry.presenter = new ListPresenter(world, renderer, new NodeShading(renderer))))
        .catch((error: unknown) => world.link.log(messageOf(error)));
    } else if ('texStorage3D' in renderer.getContext()) {
      entry.presenter = new ListPresenter(world, renderer, new WebGlShading(renderer));
    } else {
      world.link.log('particles need WebGL 2, and this renderer has only WebGL 1');
    }
    return entry.presenter;
  }

  #present(camera: Camera, meshes: Object3D[]): void {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js renders any object as a scene.
    const scene = rootOf(this.#home) as Scene;
    const renderer = renderers.get(scene);
    if (!renderer || scene.overrideMaterial || Reflect.get(renderer, 'transparent') === false) return;
    const presenter = this.#presenterFor(renderer);
    const activity = this.#world.activity();
    this.#survey.take(scene, camera.layers, this.hook, activity.plays > 0);
    const view = {
      meshes,
      scene,
      camera,
      activity,
      home: this.#home,
      survey: this.#survey,
      lights: this.#lights,
      options: { playLayers: camera.layers.mask >>> 0 },
      isStereo: renderer.xr.isPresenting && 'isArrayCamera' in camera,
      isVerbatim: !('isWebGPURenderer' in renderer),
    };
    if (activity.plays === 0) presenter?.prime(view);
    else presenter?.present(view);
  }
}

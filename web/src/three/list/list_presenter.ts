import { type Camera, Vector4 } from 'three';
import { refuse } from '../../core/errors.js';
import type { World } from '../../index.js';
import type { SceneView } from '../scene/scene_view.js';
import { Viewpoint } from '../scene/viewpoint.js';
import { ListView } from './list_view.js';
import type { Shading, Target } from './shading.js';

/** A camera that has not been seen for so many updates gives its buffers back. */
const mostIdleFrames = 120;

const viewport = new Vector4();
const arrayViewpoint = new Viewpoint();

/** Draws a world's lists as three.js meshes, through its public API alone. */
export class ListPresenter {
  readonly #world: World;
  readonly #renderer: unknown;
  readonly #shading: Shading;
  readonly #views = new Map<Camera, ListView>();

  constructor(world: World, renderer: unknown, shading: Shading) {
    this.#world = world;
    this.#renderer = renderer;
    this.#shading = shading;
    shading.onLoss = () => this.#dropViews();
  }

  beginFrame(): void {
    this.#shading.beginFrame();
    for (const [camera, view] of this.#views) {
      if (++view.idleFrames <= mostIdleFrames) continue;
      view.dispose();
      this.#views.delete(camera);
    }
  }

  /** Draws nothing, and keeps the shaders up to date with the scene, so that no play has to wait for one. */
  prime(given: SceneView): void {
    const target = this.#shading.target(given);
    const view = this.#begin(given, given.camera, target);
    view.trim(0);
    for (const material of this.#shading.primers(target)) view.addPrimer(material);
  }

  present(given: SceneView): void {
    const { camera, home, isStereo } = given;
    const target = this.#shading.target(given);
    const cameras = (camera as { cameras?: Camera[] }).cameras;
    for (const eye of cameras && !isStereo ? cameras : [camera]) {
      const view = this.#begin(given, eye, target);
      if (!view.viewpoint.aim(eye, home)) continue;
      // three.js sorts once for all of an array, by the array's own camera.
      const sorter = eye !== camera && arrayViewpoint.aim(camera, home) ? arrayViewpoint : view.viewpoint;
      this.#shading.viewport(isStereo ? (cameras?.[0] ?? eye) : eye, viewport);
      this.#list(view, given, target, sorter);
    }
  }

  /** For a view whose effects something else draws: lights the scene, and covers their glow if a page shows through. */
  accompany(given: SceneView): void {
    const { camera, home, options, activity, lights } = given;
    const target = this.#shading.target(given);
    const view = this.#begin(given, camera, target);
    view.trim(0);
    if (target.cover !== undefined) view.addCover();
    if (!activity.shines || lights.size === 0 || !view.viewpoint.aim(camera, home)) return;
    const list = this.#world.drawList({
      camera: view.viewpoint.camera,
      viewport: { width: 1024, height: 1024 },
      options: { ...options, effects: false, scenery: false },
      signedDepth: view.viewpoint.hasSignedDepth,
    });
    lights.show(list.lights, view.viewpoint, false);
  }

  dispose(): void {
    this.#dropViews();
    this.#shading.dispose();
  }

  #dropViews(): void {
    for (const view of this.#views.values()) view.dispose();
    this.#views.clear();
  }

  #begin({ meshes, scene, camera }: SceneView, eye: Camera, target: Target): ListView {
    let view = this.#views.get(eye);
    if (!view) this.#views.set(eye, (view = new ListView(this.#renderer, this.#shading, eye)));
    view.begin(meshes, scene, target, eye === camera ? undefined : camera);
    return view;
  }

  #list(
    view: ListView,
    { scene, survey, lights, options, isVerbatim }: SceneView,
    target: Target,
    sorter: Viewpoint,
  ): void {
    const shading = this.#shading;
    const { viewpoint } = view;
    if (![undefined, 'linear', 'display'].includes(options.colorSpace))
      refuse('colorSpace', '"linear" or "display"', options.colorSpace);
    const flatDecals = options.flatDecals === true || !target.projectsDecals;
    const splits = survey.splitsFor(viewpoint);
    const list = this.#world.drawList({
      camera: viewpoint.camera,
      viewport: { width: Math.max(Math.ceil(viewport.z), 0), height: Math.max(Math.ceil(viewport.w), 0) },
      options: { ...options, colorSpace: 'linear', scenery: false, flatDecals },
      splits,
      since: shading.revision,
      signedDepth: viewpoint.hasSignedDepth,
      hasDepth: target.hasDepth,
    });
    shading.takeTextures(list, target);
    lights.show(list.lights, viewpoint, shading.hasLegacyLights);
    view.trim(list.commands.length);
    if (list.commands.length === 0) {
      for (const material of shading.primers(target)) view.addPrimer(material);
      return;
    }

    const isDisplay = options.colorSpace ? options.colorSpace === 'display' : shading.isUnmanaged;
    view.uniforms.flatDecals = flatDecals;
    view.uniforms.describeScene(
      scene,
      survey,
      list,
      viewpoint,
      shading,
      isVerbatim ? 'verbatim' : isDisplay ? 'display' : 'linear',
    );
    view.addCommands(list, splits, sorter, survey.nearestTransmissive);
    if (target.cover !== undefined) view.addCover();
  }
}

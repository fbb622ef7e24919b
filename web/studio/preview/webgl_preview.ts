// The CPU back end, drawn by three.js straight to the canvas, as a game on an old phone does it.
import type { World } from 'brazier';
import { type Brazier, createBrazier } from 'brazier/three';
import {
  type Camera,
  Color,
  DirectionalLight,
  HemisphereLight,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  Vector2,
  WebGLRenderer,
} from 'three';
import { anywhere } from '../document/file_names.ts';
import type { Backdrop } from '../document/history.ts';
import type { Orbit } from './orbit.ts';
import type { Figures, Look, Preview, Viewpoint } from './preview.ts';
import type { Rig } from './rig.ts';
import { WebGlBackdrop } from './webgl_backdrop.ts';

/** As Brazier's default environment is. three.js divides a light by π. */
function daylight() {
  const sun = new DirectionalLight('#fff', 0.9 * Math.PI);
  sun.position.set(0.4, 0.8, 0.45);
  return [sun, new HemisphereLight('#dde6ff', '#8c8070', 0.35 * Math.PI)];
}

export class WebGlPreview implements Preview {
  readonly backend = 'webgl';
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #renderer: WebGLRenderer;
  readonly #brazier: Brazier;
  readonly #backdrop = new WebGlBackdrop();
  readonly #background = new Color();
  readonly #scene = new Scene();
  // The adapter keeps buffers for each camera, so these two serve every view.
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  #frameBegan = 0;
  #cpuMs = 0;

  private constructor(renderer: WebGLRenderer, brazier: Brazier) {
    this.world = brazier.world;
    this.canvas = renderer.domElement;
    this.#gl = renderer.getContext() as WebGL2RenderingContext;
    this.#renderer = renderer;
    this.#brazier = brazier;
    this.#scene.background = this.#background;
    this.#scene.add(brazier, this.#backdrop.group, ...daylight());
  }

  static async create(particleBudget?: number): Promise<Preview> {
    const canvas = document.createElement('canvas');
    // Asked here, since three.js would write its refusal to the console.
    const context = canvas.getContext('webgl2', { alpha: false, antialias: true });
    if (!context) throw new Error('This browser gives no WebGL 2');
    const renderer = new WebGLRenderer({ canvas, context });
    const options = { ...anywhere, particleBudget, measure: true, log: () => undefined };
    return new WebGlPreview(renderer, await createBrazier(renderer, options));
  }

  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  companion(): Promise<Preview> {
    return WebGlPreview.create(200_000);
  }

  async recovered(): Promise<void> {
    while (this.isLost) await new Promise(requestAnimationFrame);
  }

  showBackdrop(backdrop: Backdrop | null): Promise<string | undefined> {
    return this.#backdrop.show(backdrop);
  }

  overview(): Promise<Orbit | undefined> {
    return Promise.resolve(this.#backdrop.overview());
  }

  rig(): Promise<Rig | undefined> {
    return Promise.resolve(this.#backdrop.rig);
  }

  update(seconds: number): void {
    this.#frameBegan = performance.now();
    this.#brazier.update(seconds);
  }

  draw(viewpoint: Viewpoint, { background, overdraw = false }: Look): void {
    const { width, height } = this.canvas;
    if (width === 0 || height === 0) return;
    const size = this.#renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height) this.#renderer.setSize(width, height, false);
    this.#background.set(background);
    this.#backdrop.group.visible = !overdraw;
    // A decal with nothing to fall on would not show.
    this.#brazier.drawOptions.flatDecals = overdraw || this.#backdrop.group.children.length === 0;
    this.#renderer.render(this.#scene, this.#cameraAt(viewpoint, width / height));
    this.#cpuMs = performance.now() - this.#frameBegan;
  }

  async finished(): Promise<void> {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    gl.deleteSync(fence);
  }

  figures(): Figures {
    const { particles, dropped, plays } = this.world.statistics();
    return { particles, dropped, plays, drawCalls: this.#renderer.info.render.calls, cpuMs: this.#cpuMs };
  }

  dispose(): void {
    this.#brazier.dispose();
    this.#renderer.dispose();
  }

  #cameraAt({ position, target, fov, nearPlane: near, farPlane: far, orthoHeight }: Viewpoint, aspect: number): Camera {
    const top = (orthoHeight ?? 0) / 2;
    const camera =
      orthoHeight === undefined
        ? Object.assign(this.#perspective, { fov, aspect, near, far })
        : Object.assign(this.#orthographic, { top, bottom: -top, left: -top * aspect, right: top * aspect, near, far });
    camera.position.set(...position);
    camera.lookAt(...target);
    camera.updateProjectionMatrix();
    return camera;
  }
}

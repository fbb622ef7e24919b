// Chooses a renderer, and keeps Brazier drawing when the GPU is lost.
import { type Brazier, createBrazier } from 'brazier/three';
import { type Camera, NeutralToneMapping, type Scene, Vector2, WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';

type Renderer = WebGLRenderer | WebGPURenderer;
/** Hears why there is no picture, and then undefined when there is one again. */
export type TroubleListener = (message?: string) => void;

/** Canvas pixels for each of the page's, at most. A phone's three would cost more than they show. */
const sharpest = 2;
/** A browser offers no device while it restarts its GPU process, so it is asked this often, a second apart. */
const mostAsks = 5;
const lostMessage = 'The graphics card was reset. The picture should return in a moment. If not, reload.';
const goneMessage = 'The graphics card was reset, and has not come back. Reload to return to the match.';
const size = new Vector2();

async function requestDevice(): Promise<GPUDevice | undefined> {
  const adapter = 'gpu' in navigator ? await navigator.gpu.requestAdapter() : null;
  return adapter?.requestDevice().catch(() => undefined);
}

/** Call it before `createBrazier`, which prepares its shaders for the tone mapping that it finds. */
function configure<Kind extends Renderer>(renderer: Kind): Kind {
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  return renderer;
}

async function createWebGpuRenderer(canvas: HTMLCanvasElement, device: GPUDevice): Promise<Renderer> {
  const { WebGPURenderer } = await import('three/webgpu'); // A browser with no WebGPU never downloads it.
  return configure(await new WebGPURenderer({ canvas, device, antialias: true, alpha: false }).init());
}

function createWebGlRenderer(canvas: HTMLCanvasElement): Renderer {
  const context = canvas.getContext('webgl2', { antialias: true, alpha: false });
  if (!context) throw new Error('This browser offers neither WebGPU nor WebGL 2. Is its graphics acceleration off?');
  return configure(new WebGLRenderer({ canvas, context }));
}

export class Graphics {
  readonly brazier: Brazier;
  readonly api: 'WebGPU' | 'WebGL 2';
  readonly #canvas: HTMLCanvasElement;
  readonly #onTrouble: TroubleListener;
  #renderer: Renderer;
  #isLost = false;

  /** With WebGPU where the browser has it, unless the page's address has `?webgl`. */
  static async create(canvas: HTMLCanvasElement, onTrouble: TroubleListener): Promise<Graphics> {
    const device = new URLSearchParams(location.search).has('webgl') ? undefined : await requestDevice();
    const renderer = device ? await createWebGpuRenderer(canvas, device) : createWebGlRenderer(canvas);
    return new Graphics(renderer, device, await createBrazier(renderer, { lights: 2 }), onTrouble);
  }

  private constructor(renderer: Renderer, device: GPUDevice | undefined, brazier: Brazier, onTrouble: TroubleListener) {
    this.brazier = brazier;
    this.api = device ? 'WebGPU' : 'WebGL 2';
    this.#renderer = renderer;
    this.#canvas = renderer.domElement;
    this.#onTrouble = onTrouble;
    if (device) void this.#replaceWhenLost(device);
    // WebGLRenderer restores itself, and Brazier with it.
    this.#canvas.addEventListener('webglcontextlost', () => this.#setTrouble(lostMessage));
    this.#canvas.addEventListener('webglcontextrestored', () => this.#setTrouble(undefined));
  }

  /** At the size of the window. It does nothing while the GPU is lost. */
  render(scene: Scene, camera: Camera): void {
    if (this.#isLost) return;
    const renderer = this.#renderer;
    const ratio = Math.min(devicePixelRatio, sharpest);
    const [width, height] = [Math.max(innerWidth, 2), Math.max(innerHeight, 2)];
    renderer.getSize(size);
    if (size.x !== width || size.y !== height || renderer.getPixelRatio() !== ratio)
      renderer.setDrawingBufferSize(width, height, ratio);
    renderer.render(scene, camera);
  }

  #setTrouble(message: string | undefined): void {
    this.#isLost = message !== undefined;
    this.#onTrouble(message);
  }

  /** WebGPURenderer cannot change its device, so the same scene goes on with a new renderer. */
  async #replaceWhenLost(device: GPUDevice): Promise<void> {
    await device.lost;
    this.#setTrouble(lostMessage);
    try {
      let next = await requestDevice();
      for (let asks = 1; !next && asks < mostAsks; asks++) {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        next = await requestDevice();
      }
      if (!next) throw new Error('The browser offers no WebGPU device.');
      await this.#renderer.dispose();
      this.#renderer = await createWebGpuRenderer(this.#canvas, next);
      await this.brazier.replaceRenderer(this.#renderer);
      this.#setTrouble(undefined);
      void this.#replaceWhenLost(next);
    } catch (error) {
      this.#setTrouble(`${goneMessage} ${error instanceof Error ? error.message : ''}`);
    }
  }
}

// three.js's WebGPU renderer on Dawn, drawing into a half-float target. A frame runs from the update until the GPU is idle.
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { PNG } from 'pngjs';
import type * as Three from 'three/webgpu';
import { create, globals } from 'webgpu';
import { frameSeconds, median, sample } from './sampling.ts';

export interface Setting {
  scene: Three.Scene;
  camera: Three.PerspectiveCamera;
  renderer: Three.WebGPURenderer;
  size: Three.Vector2;
  count: number;
  variant: string;
  samples: 1 | 4;
}

export interface Work {
  update: (time: number) => void;
  depth: boolean;
  /** In the place of the setting's. */
  camera?: Three.Camera;
  /** More figures, to be printed with the times. */
  report?: () => object;
}

export type Scenes = Partial<Record<string, (setting: Setting) => Work | Promise<Work>>>;

// three.js looks for a browser as it loads, and counts frames in an animation callback.
let onFrame: ((time: number) => void) | undefined;
const gpu = create([]);
const requestAnimationFrame = (callback: typeof onFrame) => void (onFrame = callback);
Object.assign(globalThis, globals, {
  self: { requestAnimationFrame, cancelAnimationFrame: () => undefined },
  location: { href: 'http://localhost/' },
});
Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' } });
const THREE = await import('three/webgpu');

/** With the features that three.js asks for by itself, which are all, and buffers as large as the adapter has. */
async function requestDevice(): Promise<GPUDevice> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('Dawn found no adapter');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({
    requiredFeatures: [...adapter.features] as GPUFeatureName[],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
}

/** With the tone curve of `brazier bench --pictures`. */
async function savePicture(renderer: Three.WebGPURenderer, target: Three.RenderTarget, path: string): Promise<void> {
  const { width, height } = target;
  const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  const stride = (halves.length - 4 * width) / (height - 1); // Any padding is between the rows.
  const png = new PNG({ width, height });
  for (let at = 0; at < png.data.length; at++) {
    const half = halves[Math.floor(at / (4 * width)) * stride + (at % (4 * width))] ?? 0;
    png.data[at] = at % 4 === 3 ? 255 : 255 * (1 - Math.exp(-1.5 * THREE.DataUtils.fromHalfFloat(half))) ** (1 / 2.2);
  }
  writeFileSync(path, PNG.sync.write(png));
}

/**
 * Takes the arguments SCENE VARIANT COUNT WIDTHxHEIGHT SAMPLES SECONDS PICTURE.png PACE, prints a JSON line, and exits.
 * Frames begin at least PACE milliseconds apart.
 */
export async function timeScene(scenes: Scenes): Promise<never> {
  const [name = '', variant = '', count, sizeText = '', samplesText, seconds, picture = '', pace] =
    process.argv.slice(2);
  const [width = 0, height = 0] = sizeText.split('x').map(Number);
  const samples = samplesText === '4' ? 4 : 1;
  const build = scenes[name];
  if (!build) throw new Error(`there is no scene ${name}`);

  const device = await requestDevice();
  const canvas = Object.assign(new EventTarget(), { width, height, style: {} }) as unknown as HTMLCanvasElement;
  const renderer = new THREE.WebGPURenderer({ device, canvas, alpha: false, antialias: samples > 1 });
  const scene = new THREE.Scene();
  const usualCamera = new THREE.PerspectiveCamera(50, width / height, 1, 100);
  const size = new THREE.Vector2(width, height);
  device.pushErrorScope('out-of-memory');
  device.pushErrorScope('validation');
  const work = await build({ scene, camera: usualCamera, renderer, size, count: Number(count), variant, samples });
  const { camera = usualCamera, depth: depthBuffer } = work;
  await renderer.init();
  usualCamera.updateProjectionMatrix();
  const options = { type: THREE.HalfFloatType, depthBuffer, samples: samples > 1 ? samples : 0 };
  const target = new THREE.RenderTarget(width, height, options);
  renderer.setRenderTarget(target);

  let frames = 0;
  async function frame(time = frames++ * frameSeconds) {
    const began = performance.now();
    onFrame?.(began);
    work.update(time);
    renderer.render(scene, camera);
    const cpu = performance.now() - began;
    await device.queue.onSubmittedWorkDone();
    const whole = performance.now() - began;
    if (whole < Number(pace)) await setTimeout(Number(pace) - whole);
    return { cpu, whole };
  }
  await frame();
  const times = await sample(Number(seconds), () => frame());
  await frame(1);
  await savePicture(renderer, target, picture);

  const error = (await device.popErrorScope()) ?? (await device.popErrorScope());
  if (error) throw new Error(error.message);
  const [frame_ms, cpu_ms] = [median(times.map(({ whole }) => whole)), median(times.map(({ cpu }) => cpu))];
  console.log(JSON.stringify({ frame_ms, cpu_ms, adapter: device.adapterInfo.device, ...work.report?.() }));
  device.destroy(); // It waits for shaders that are still compiling, whose threads would crash the exit.
  process.exit(0);
}

// The frame time of three.js's WebGPU renderer, on Dawn and into a half-float target: from the update until the GPU is idle.
// Usage: node three.ts SCENE VARIANT COUNT WIDTHxHEIGHT SECONDS PICTURE.png
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { create, globals } from 'webgpu';
import { frameSeconds, median, sample } from './sampling.ts';

const [name = '', variant = '', count, size = '', seconds, picture = ''] = process.argv.slice(2);
const [width = 0, height = 0] = size.split('x').map(Number);

// three.js looks for a browser as it loads, and counts frames in an animation callback.
let onFrame: ((time: number) => void) | undefined;
const gpu = create([]);
const requestAnimationFrame = (callback: typeof onFrame) => void (onFrame = callback);
Object.assign(globalThis, globals, { self: { requestAnimationFrame, cancelAnimationFrame: () => undefined } });
Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' } });
const THREE = await import('three/webgpu');
const build = (await import('./scenes.ts')).scenes[name];
if (!build) throw new Error(`there is no scene ${name}`);

const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
if (!adapter) throw new Error('Dawn found no adapter');
const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
const device = await adapter.requestDevice({
  requiredFeatures: adapter.features.has('float32-filterable') ? ['float32-filterable'] : [],
  requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
});
const canvas = Object.assign(new EventTarget(), { width, height, style: {} }) as unknown as HTMLCanvasElement;
const renderer = new THREE.WebGPURenderer({ device, canvas, alpha: false });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, width / height, 1, 100);
device.pushErrorScope('out-of-memory');
device.pushErrorScope('validation');
const setting = { scene, camera, renderer, size: new THREE.Vector2(width, height), count: Number(count), variant };
const work = build(setting);
await renderer.init();
camera.updateProjectionMatrix();
const target = new THREE.RenderTarget(width, height, { type: THREE.HalfFloatType, depthBuffer: work.depth });
renderer.setRenderTarget(target);

let frames = 0;
async function frame(): Promise<number> {
  const began = performance.now();
  onFrame?.(began);
  work.update(frames++ * frameSeconds);
  renderer.render(scene, camera);
  await device.queue.onSubmittedWorkDone();
  return performance.now() - began;
}
await frame();
const times = await sample(Number(seconds), frame);

work.update(1);
onFrame?.(performance.now());
renderer.render(scene, camera);
// At one second, and with the tone curve of `brazier bench --pictures`.
const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
const stride = Math.ceil(width / 32) * 128;
const png = new PNG({ width, height });
for (let at = 0; at < png.data.length; at++) {
  const light = THREE.DataUtils.fromHalfFloat(halves[Math.floor(at / (4 * width)) * stride + (at % (4 * width))] ?? 0);
  png.data[at] = at % 4 === 3 ? 255 : 255 * (1 - Math.exp(-1.5 * light)) ** (1 / 2.2);
}
writeFileSync(picture, PNG.sync.write(png));

const error = (await device.popErrorScope()) ?? (await device.popErrorScope());
if (error) throw new Error(error.message);
console.log(JSON.stringify({ frame_ms: median(times), adapter: adapter.info.device }));
process.exit(0);

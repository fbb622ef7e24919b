// In the page: copies of one three.quarks export in a WebGLRenderer, played by either library.
import { createBrazier } from 'brazier/three';
import { PerspectiveCamera, Scene, type WebGLRenderer } from 'three';
import { BatchedRenderer, QuarksLoader, QuarksUtil } from 'three.quarks';
import { copiesFrames, frameSeconds, placeOfCopy } from '../peers/sampling.ts';
import { rendererWithIdleGpu } from './idle_gpu.ts';

export interface Work {
  contender: keyof typeof contenders;
  url: string;
  count: number;
  size: number[];
  position: number[];
  target: number[];
}

/** Its loader never calls back for some files, so their images are given this long. */
const imageMilliseconds = 300;

/** What it parses shares its geometries and materials, and so its batches. A clone would lose its sub-emitters. */
function sharingLoader(): QuarksLoader {
  const loader = new QuarksLoader();
  const steps = loader as unknown as Record<string, (...values: unknown[]) => unknown>;
  for (const name of ['parseGeometries', 'parseImages', 'parseTextures', 'parseMaterials']) {
    const step = steps[name]?.bind(loader);
    let parsed: unknown;
    steps[name] = (...values) => (parsed ??= step?.(...values));
  }
  return loader;
}

/** Each begins the copies, and returns its update. */
const contenders = {
  nothing: () => Promise.resolve(() => undefined),
  async brazier(renderer: WebGLRenderer, scene: Scene, { url, count }: Work) {
    const brazier = await createBrazier(renderer, { log: () => undefined });
    scene.add(brazier);
    const effect = await brazier.load(url);
    for (let copy = 0; copy < count; copy++) effect.play({ position: placeOfCopy(copy) });
    return (seconds: number) => brazier.update(seconds);
  },
  async quarks(_: WebGLRenderer, scene: Scene, { url, count }: Work) {
    const batches = new BatchedRenderer();
    scene.add(batches);
    const json: unknown = await (await fetch(url)).json();
    const loader = sharingLoader();
    loader.parse(json);
    await new Promise((resolve) => setTimeout(resolve, imageMilliseconds));
    for (let copy = 0; copy < count; copy++) {
      const root = loader.parse(json);
      root.position.set(...placeOfCopy(copy));
      scene.add(root);
      QuarksUtil.addToBatchRenderer(root, batches);
    }
    scene.updateMatrixWorld(true);
    return (seconds: number) => batches.update(seconds);
  },
};

/** The means over the frames. A first one, which compiles the shaders and uploads the images, is not timed. */
export async function measure(work: Work): Promise<{ cpu_ms: number; draw_calls: number; triangles: number }> {
  const [width = 1, height = 1] = work.size;
  const { renderer, drain } = rendererWithIdleGpu(width, height);
  const camera = new PerspectiveCamera(35, width / height, 0.1, 1e7);
  camera.position.fromArray(work.position);
  camera.lookAt(...(work.target as [number, number, number]));
  const scene = new Scene();
  const update = await contenders[work.contender](renderer, scene, work);
  update(0);
  renderer.render(scene, camera);

  const means = { cpu_ms: 0, draw_calls: 0, triangles: 0 };
  for (let frame = 0; frame < copiesFrames; frame++) {
    drain();
    const began = performance.now();
    update(frameSeconds);
    renderer.render(scene, camera);
    means.cpu_ms += (performance.now() - began) / copiesFrames;
    means.draw_calls += renderer.info.render.calls / copiesFrames;
    means.triangles += renderer.info.render.triangles / copiesFrames;
  }
  return means;
}

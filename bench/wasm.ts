// The npm package's CPU back end, on the work of `brazier bench copies` and `fires`.
// Usage: node wasm.ts WxH COUNT copies FILE CAMERA LOOK_AT, or node wasm.ts WxH COUNT fires SECONDS
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Brazier from 'brazier/cpu';
import { copiesFrames, frameSeconds, median, placeOfCopy, sample } from './peers/sampling.ts';

const entry = createRequire(new URL('../web/package.json', import.meta.url)).resolve('brazier/cpu');
const { createWorld } = (await import(pathToFileURL(entry).href)) as typeof Brazier;

const [size = '', countText, work, ...more] = process.argv.slice(2);
const [width = 1, height = 1] = size.split('x').map(Number);
const count = Number(countText);

/** No frame reads a texel, so images are left out, as the peer's are. `frame` runs one, and returns its time. */
async function start(
  input: string,
  placeOf: (copy: number) => number[],
  viewpoint: Brazier.ViewpointLike,
  measure: boolean,
) {
  const world = await createWorld({ backend: 'cpu', measure, decodeImage: false, log: () => undefined });
  const effect = await world.load(input);
  for (let copy = 0; copy < count; copy++) effect.play({ position: placeOf(copy) });
  const view = { camera: world.camera(viewpoint, width / height), viewport: { width, height } };
  return {
    frame(): number {
      const began = performance.now();
      world.update(frameSeconds);
      world.drawList(view);
      return performance.now() - began;
    },
    particles: () => world.statistics().particles ?? 0,
  };
}

async function copies([file = '', camera = '', target = '']: string[]) {
  const point = (text: string) => text.split(',').map(Number);
  const viewpoint = { position: point(camera), target: point(target), fov: 35, nearPlane: 0.1, farPlane: 1e7 };
  let [cpu_ms, particles] = [0, 0];
  const timed = await start(file, placeOfCopy, viewpoint, false);
  for (let frame = 0; frame < copiesFrames; frame++) cpu_ms += timed.frame() / copiesFrames;
  const counted = await start(file, placeOfCopy, viewpoint, true);
  for (let frame = 0; frame < copiesFrames; frame++) {
    counted.frame();
    particles += counted.particles() / copiesFrames;
  }
  return { cpu_ms, particles };
}

async function fires([seconds]: string[]) {
  const side = Math.ceil(Math.sqrt(count));
  const place = (copy: number) => [(copy % side) - (side - 1) / 2, 0, Math.floor(copy / side) - (side - 1) / 2];
  const viewpoint = { position: [0, 0.65 * (side + 1), 0.9 * (side + 1)], target: [0, 0, 0.12 * (side + 1)] };
  const timed = await start('fire', place, viewpoint, false);
  const cpu_ms = median(await sample(Number(seconds), () => timed.frame()));
  const counted = await start('fire', place, viewpoint, true);
  counted.frame();
  return { cpu_ms, particles: counted.particles() };
}

console.log(JSON.stringify(await (work === 'copies' ? copies : fires)(more)));

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { root, runCli, temporaryFolder } from './browser.js';

/** From a PNG's bytes or data URL. It is also left in out/web/, to be looked at. */
export function picture(name, png) {
  const bytes = typeof png === 'string' ? Buffer.from(png.split(',')[1], 'base64') : png;
  mkdirSync(join(root, 'out/web'), { recursive: true });
  writeFileSync(join(root, 'out/web', `${name}.png`), bytes);
  return PNG.sync.read(bytes);
}

export function nativePicture(name, ...args) {
  const file = join(temporaryFolder(), 'native.png');
  runCli('render', ...args, '-o', file);
  return picture(`${name}-native`, readFileSync(file));
}

/** In decibels, over red, green and blue. */
export function psnr(a, b) {
  if (a.width !== b.width || a.height !== b.height) return 0;
  const squares = a.data.reduce((sum, level, at) => sum + (at % 4 === 3 ? 0 : (level - b.data[at]) ** 2), 0);
  return 10 * Math.log10((255 ** 2 * 3 * a.width * a.height) / Math.max(squares, 1e-9));
}

/** The means of its blocks of 8 × 8 pixels. */
export function blurred({ width, height, data }) {
  const [columns, rows] = [Math.ceil(width / 8), Math.ceil(height / 8)];
  const means = new Float32Array(4 * columns * rows);
  data.forEach((level, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    means[4 * ((y >> 3) * columns + (x >> 3)) + (at % 4)] += level / 64;
  });
  return { width: columns, height: rows, data: means };
}

export const isFire = ([red, green, blue]) => red > 120 && red > blue + 40 && green > 20;

/** How many pixels pass `test`, in each half of the picture. */
export function countPixels({ width, data }, test) {
  const counts = { left: 0, right: 0 };
  for (let pixel = 0; 4 * pixel < data.length; pixel++) {
    if (test(data.subarray(4 * pixel, 4 * pixel + 3))) counts[pixel % width < width / 2 ? 'left' : 'right']++;
  }
  return counts;
}

/** The first picture shows a fire, and each later one is the same. */
export function assertSameFire(name, [before, ...later], side = 'left') {
  const first = picture(`${name}-before`, before);
  assert(countPixels(first, isFire)[side] > 50);
  for (const png of later) assert(psnr(picture(`${name}-after`, png), first) > 60);
}

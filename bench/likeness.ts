import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const [columns, rows] = [16, 9];
/** Decibels. Below it, two pictures are not of one scene. */
export const usualLikeness = 28;

function blockMeans(path: string): Float64Array {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const means = new Float64Array(3 * columns * rows);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const block =
      Math.floor((Math.floor(pixel / width) * rows) / height) * columns +
      Math.floor(((pixel % width) * columns) / width);
    for (let channel = 0; channel < 3; channel++) {
      const at = 3 * block + channel;
      means[at] = (means[at] ?? 0) + ((data[4 * pixel + channel] ?? 0) * columns * rows) / (width * height);
    }
  }
  return means;
}

/** PSNR over coarse blocks, since two libraries differ in their random numbers and in the frame that they stop at. */
export function likeness(first: string, second: string): number {
  const [a, b] = [blockMeans(first), blockMeans(second)];
  const squares = a.reduce((sum, mean, at) => sum + (mean - (b[at] ?? 0)) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * a.length) / Math.max(squares, 1e-3));
}

/** As a table's cell. Unlike pictures fail the run, since their times say nothing. */
export function judgedLikeness(ours: string, theirs: string, least: number): string {
  const decibels = likeness(ours, theirs);
  if (decibels >= least) return decibels.toFixed(0);
  process.exitCode = 1;
  return `${decibels.toFixed(0)} **unlike**`;
}

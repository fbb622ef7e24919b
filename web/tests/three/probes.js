// Checks on the pictures of kit.js's scenes.
import assert from 'node:assert/strict';
import { countPixels, isFire } from '../pictures.js';

/** Half of full red, blended as it is shown or as light. */
export const halfRed = { shown: 128, light: 188 };

export function pixelAt({ width, data }, x, y) {
  const at = 4 * (y * width + x);
  return [...data.subarray(at, at + 4)];
}

/** Of a picture of 160 by 120, at a point of the plane through the origin. */
export const colorAt = (image, x, y) =>
  pixelAt(image, Math.floor(80 + 85.8 * x), Math.floor(60 - 85.8 * y)).slice(0, 3);

export function assertNear(pixel, wanted, tolerance = 3) {
  assert(
    wanted.every((level, at) => Math.abs(level - pixel[at]) <= tolerance),
    `the pixel is ${pixel}, not ${wanted}`,
  );
}

/** 160 by 120 of its pixels, mirrored or not. */
export function crop(image, left, top, isMirrored = false) {
  const data = new Uint8Array(4 * 160 * 120);
  for (let at = 0; at < 160 * 120; at++)
    data.set(pixelAt(image, left + (isMirrored ? 159 - (at % 160) : at % 160), top + Math.floor(at / 160)), 4 * at);
  return { width: 160, height: 120, data };
}

/** The board hides half the fire, the square is half faded, and heat bends the blue board's edge. */
export function assertYard(image, red, { isBent = true } = {}) {
  const { left, right } = countPixels(image, isFire);
  assert(left <= 25 && right > 150, `the fire has ${left} pixels at the left and ${right} at the right`);
  assertNear(colorAt(image, 0.55, 0.35), [red, 0, 0], 6);
  const edges = [];
  for (let y = 82; y < 104; y++)
    edges.push(Array.from({ length: 50 }, (_, x) => pixelAt(image, 110 + x, y)[2] > 128).indexOf(true));
  assert(
    Math.min(...edges) >= 0 && Math.max(...edges) - Math.min(...edges) >= 2 === isBent,
    `the board's edge is at ${edges}`,
  );
}

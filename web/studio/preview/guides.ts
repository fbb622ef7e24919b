// The grid and the bounds. They lie on canvases of their own, so that an exported picture has neither.
import type { Box } from 'brazier';
import { type Orbit, type Point, add, pixelOf, seenFrom } from './orbit.ts';

const gridLines = 10;

function drawLine(pen: CanvasRenderingContext2D, orbit: Orbit, from: Point, to: Point): void {
  const nearest = orbit.distance / 100;
  const [far, near] = [seenFrom(orbit, from), seenFrom(orbit, to)].sort((a, b) => b[2] - a[2]) as [Point, Point];
  if (far[2] <= nearest) return;
  const end = near[2] > nearest ? near : add(far, add(near, far, -1), (far[2] - nearest) / (far[2] - near[2]));
  pen.beginPath();
  pen.moveTo(...pixelOf(far, pen.canvas.width, pen.canvas.height));
  pen.lineTo(...pixelOf(end, pen.canvas.width, pen.canvas.height));
  pen.stroke();
}

/** Metres between lines: 1, 2 or 5 times a power of ten. */
export function gridStep({ distance }: Orbit): number {
  const power = 10 ** Math.floor(Math.log10(distance / 6));
  return power * ([5, 2].find((times) => times * power <= distance / 6) ?? 1);
}

export function drawGrid(pen: CanvasRenderingContext2D, orbit: Orbit, color: string): void {
  const step = gridStep(orbit);
  const [middleX, , middleZ] = orbit.target.map((metres) => Math.round(metres / step)) as Point;
  pen.strokeStyle = color;
  for (let line = -gridLines; line <= gridLines; line++) {
    for (let piece = -gridLines; piece < gridLines; piece++) {
      const fade = 1 - Math.hypot(line, piece + 0.5) / gridLines;
      if (fade <= 0) continue;
      const at = (x: number, z: number): Point => [(middleX + x) * step, 0, (middleZ + z) * step];
      pen.globalAlpha = fade * (middleX + line === 0 ? 1 : 0.55);
      drawLine(pen, orbit, at(line, piece), at(line, piece + 1));
      pen.globalAlpha = fade * (middleZ + line === 0 ? 1 : 0.55);
      drawLine(pen, orbit, at(piece, line), at(piece + 1, line));
    }
  }
  pen.globalAlpha = 1;
}

export function drawBox(
  pen: CanvasRenderingContext2D,
  orbit: Orbit,
  { min, max }: Box,
  place: Point,
  color: string,
): void {
  const corner = (bits: number) =>
    add(place, [(bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z]);
  pen.strokeStyle = color;
  for (let bits = 0; bits < 8; bits++) {
    for (const axis of [1, 2, 4]) if (!(bits & axis)) drawLine(pen, orbit, corner(bits), corner(bits | axis));
  }
}

// A camera that circles a point.
import type { Box, Vec3 } from 'brazier';

export type Point = [number, number, number];

export interface Orbit {
  target: Point;
  distance: number;
  /** Radians. */
  yaw: number;
  pitch: number;
}

export const restingOrbit: Orbit = { target: [0, 0.3, 0], distance: 3, yaw: 0.45, pitch: 0.32 };

export const fov = 40;
const slope = Math.tan((fov * Math.PI) / 360);

export const pointOf = ({ x, y, z }: Vec3): Point => [x, y, z];
export const add = (a: Point, b: Point, times = 1): Point => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export function axesOf({ yaw, pitch }: Orbit): { right: Point; up: Point; back: Point } {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return {
    right: [cosYaw, 0, -sinYaw],
    up: [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
    back: [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
  };
}

export const eyeOf = (orbit: Orbit): Point => add(orbit.target, axesOf(orbit).back, orbit.distance);

export function viewpointOf(orbit: Orbit) {
  return {
    position: eyeOf(orbit),
    target: orbit.target,
    fov,
    nearPlane: orbit.distance / 100,
    farPlane: 1000 * (orbit.distance + 10),
  };
}

export function orbitFrom(eye: Point, target: Point): Orbit {
  const [x, y, z] = add(eye, target, -1);
  return { target, distance: Math.hypot(x, y, z), yaw: Math.atan2(x, z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/** The distance from which a view is this many metres high. */
export const distanceFor = (height: number): number => height / (2 * slope);

export function orbitAround({ min, max }: Box): Orbit {
  const diagonal = add(pointOf(max), pointOf(min), -1);
  const distance = distanceFor(1.3 * Math.hypot(...diagonal) + 0.01);
  return { ...restingOrbit, target: add(pointOf(min), diagonal, 0.5), distance };
}

/** Metres across one of `height` pixels, at a distance. */
export const metresPerPixel = (distance: number, height: number): number => (2 * slope * distance) / height;

export const turned = (orbit: Orbit, across: number, down: number): Orbit => ({
  ...orbit,
  yaw: orbit.yaw - across,
  pitch: clamp(orbit.pitch + down, -1.5, 1.5),
});

export const zoomed = (orbit: Orbit, factor: number): Orbit => ({
  ...orbit,
  distance: clamp(orbit.distance * factor, 0.01, 1e6),
});

/** By metres, along the screen. */
export function panned(orbit: Orbit, across: number, down: number): Orbit {
  const { right, up } = axesOf(orbit);
  return { ...orbit, target: add(add(orbit.target, right, -across), up, down) };
}

/** Right of, above and ahead of the eye, in metres. */
export function seenFrom(orbit: Orbit, point: Point): Point {
  const { right, up, back } = axesOf(orbit);
  const offset = add(point, eyeOf(orbit), -1);
  return [dot(offset, right), dot(offset, up), -dot(offset, back)];
}

/** From the top left corner, for a point that is ahead of the eye. */
export function pixelOf([across, above, ahead]: Point, width: number, height: number): [number, number] {
  const size = metresPerPixel(ahead, height);
  return [width / 2 + across / size, height / 2 - above / size];
}

// Where a play and a model are, and the laps that they can run.
import type { Point } from './orbit.ts';

export interface Pose {
  position: Point;
  rotation: [x: number, y: number, z: number, w: number];
}

/** A model's. */
export interface Stance extends Pose {
  /** Its place in the file, or -1 for the pose at rest. */
  clip: number;
  time: number;
}

export const origin: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
export const resting: Stance = { ...origin, clip: -1, time: 0 };

/** Circles round the origin, in metres and metres a second. */
export const laps = {
  Still: { radius: 0, speed: 0 },
  Walk: { radius: 1, speed: 1.5 },
  Run: { radius: 2, speed: 5 },
  Fly: { radius: 5, speed: 20 },
};

/** Z points ahead, as a glTF model's does. */
export function poseOnLap(lap: keyof typeof laps, seconds: number): Pose {
  const { radius, speed } = laps[lap];
  if (radius === 0) return origin;
  const angle = (seconds * speed) / radius;
  const halfHeading = (angle + Math.PI / 2) / 2;
  return {
    position: [radius * Math.sin(angle), 0, radius * Math.cos(angle)],
    rotation: [0, Math.sin(halfHeading), 0, Math.cos(halfHeading)],
  };
}

// A play's scale is one number, or one for each axis. The C API has a field for each form.
import type { Vec3Like } from './values.js';

/** One number for all axes, or one for each of the play's own. Below zero, an axis is mirrored. */
export type ScaleLike = number | Vec3Like;

/** Options of the C API, with their two scales as one. */
export type WithScale<Options> = Omit<Options, 'scale' | 'axisScale'> & {
  /** One number for all axes, or one for each of the play's own. Below zero, an axis is mirrored. */
  scale?: ScaleLike;
};

/** @internal */
export const hasAxes = (scale: unknown): scale is Vec3Like => typeof scale === 'object' && scale !== null;

/** @internal What is no such object is returned as it is, for the engine to refuse. */
export function splitScale<Options extends { scale?: ScaleLike }>(
  options: Options,
): Omit<Options, 'scale'> & { scale?: number; axisScale?: Vec3Like } {
  const scale = (options as Options | null | undefined)?.scale;
  return hasAxes(scale)
    ? { ...options, scale: undefined, axisScale: scale }
    : (options as Options & { scale?: number });
}

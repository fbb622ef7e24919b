import { type BufferGeometry, Color, SRGBColorSpace } from 'three';
import { flippedUvs, trianglesOf } from '../../core/assets.js';
import { BrazierError, refuse } from '../../core/errors.js';
import type { MeshDataLike } from '../../index.js';

export interface GeometryOptions {
  /** As its textures' `flipY`: true by default, and false for what GLTFLoader gives. */
  flipY?: boolean;
}

/** The triangles of its draw range, with sRGB colours. */
export function meshDataOf(geometry: BufferGeometry, { flipY = true }: GeometryOptions = {}): MeshDataLike {
  if (!('isBufferGeometry' in Object(geometry))) refuse('the geometry', 'a BufferGeometry', geometry);
  if (!geometry.hasAttribute('position')) throw new BrazierError('badArgument', 'the geometry has no positions');
  const { uvs, colors, ...others } = trianglesOf(geometry);
  const converted = new Color();
  for (let at = 0; colors && at < colors.length; at += 4) {
    converted.fromArray(colors, at).getRGB(converted, SRGBColorSpace);
    converted.toArray(colors, at);
  }
  return { ...others, uvs: flipY ? flippedUvs(uvs) : uvs, colors };
}

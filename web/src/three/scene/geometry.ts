import {
  type BufferAttribute,
  type BufferGeometry,
  Color,
  type InterleavedBufferAttribute,
  SRGBColorSpace,
} from 'three';
import { BrazierError, refuse } from '../../core/errors.js';
import type { MeshDataLike } from '../../index.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Whether it is interleaved, normalised or of half floats. */
function floatsOf(attribute: Attribute | undefined, parts: number): Float32Array | undefined {
  if (!attribute) return undefined;
  const getters = (['getX', 'getY', 'getZ', 'getW'] as const).slice(0, Math.min(parts, attribute.itemSize));
  const floats = new Float32Array(attribute.count * parts).fill(parts === 4 ? 1 : 0);
  getters.forEach((get, part) => {
    for (let vertex = 0; vertex < attribute.count; vertex++) floats[vertex * parts + part] = attribute[get](vertex);
  });
  return floats;
}

export interface GeometryOptions {
  /** As its textures' `flipY`: true by default, and false for what GLTFLoader gives. */
  flipY?: boolean;
}

/** The triangles of its draw range, with sRGB colours. */
export function meshDataOf(geometry: BufferGeometry, { flipY = true }: GeometryOptions = {}): MeshDataLike {
  if (!('isBufferGeometry' in Object(geometry))) refuse('the geometry', 'a BufferGeometry', geometry);
  const { position, normal, uv, color } = geometry.attributes as Partial<Record<string, Attribute>>;
  if (!position) throw new BrazierError('badArgument', 'the geometry has no positions');
  const { start, count } = geometry.drawRange;
  const all = geometry.index
    ? Uint32Array.from(geometry.index.array)
    : new Uint32Array(position.count).map((_, at) => at);
  const colors = floatsOf(color, 4);
  const converted = new Color();
  for (let at = 0; colors && at < colors.length; at += 4) {
    converted.fromArray(colors, at).getRGB(converted, SRGBColorSpace);
    converted.toArray(colors, at);
  }
  return {
    positions: floatsOf(position, 3),
    indices: all.subarray(start, start + count),
    normals: floatsOf(normal, 3),
    uvs: floatsOf(uv, 2)?.map((value, at) => (flipY && at % 2 === 1 ? 1 - value : value)),
    colors,
  };
}

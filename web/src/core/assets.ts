// What code may give where a file names an image or a mesh. three.js's objects are known by their members, so that
// nothing here imports three.js.

/** A three.js `Color`. */
export interface ColorObject {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

/** A three.js `Texture`. Its image may still be loading. */
export interface TextureLike {
  readonly image: unknown;
  readonly flipY: boolean;
  readonly version: number;
}

/** 8-bit RGBA with straight alpha, top row first. */
export interface Pixels {
  width: number;
  height: number;
  /** Four bytes for each pixel, with no padding between rows. */
  rgba: Uint8Array | Uint8ClampedArray;
}

/** A PNG, JPEG or WebP file, or anything that already has pixels. */
export type ImageSource = TextureLike | TexImageSource | Pixels | Blob | URL;

interface Attribute {
  readonly count: number;
  readonly itemSize: number;
  getX(vertex: number): number;
  getY(vertex: number): number;
  getZ(vertex: number): number;
  getW(vertex: number): number;
}

/** A three.js `BufferGeometry`. */
export interface GeometryLike {
  readonly attributes: object;
  readonly index: { array: ArrayLike<number> } | null;
  readonly drawRange: { start: number; count: number };
}

/** @internal With its UVs and colours as the geometry has them. */
export interface Triangles {
  positions: Float32Array;
  indices: Uint32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  colors?: Float32Array;
}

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

/** @internal Those of its draw range. It may have none. */
export function trianglesOf({ attributes, index, drawRange: { start, count } }: GeometryLike): Triangles {
  const { position, normal, uv, color } = attributes as Partial<Record<string, Attribute>>;
  const all = index ? Uint32Array.from(index.array) : new Uint32Array(position?.count ?? 0).map((_, at) => at);
  return {
    positions: floatsOf(position, 3) ?? new Float32Array(),
    indices: all.subarray(start, start + count),
    normals: floatsOf(normal, 3),
    uvs: floatsOf(uv, 2),
    colors: floatsOf(color, 4),
  };
}

/** @internal From three.js's, whose V runs up an image. */
export const flippedUvs = (uvs: Float32Array | undefined) =>
  uvs?.map((value, at) => (at % 2 === 1 ? 1 - value : value));

// Textures and geometries are known by what they hold, since a game may make a new one for each system.
import type { BufferAttribute, BufferGeometry, Texture } from 'three';
import { type Pixels, trianglesOf } from '../../core/assets.js';
import { hasArrived, isInverted, pixelsOfTexture, stampOf } from '../../files/textures.js';
import type { Json } from '../parts/part.js';

/** The value of `sRGBEncoding`, before r152. */
const srgbEncoding = 3001;

const decoded = Uint8Array.from({ length: 256 }, (_, level) => {
  const share = level / 255;
  return Math.round(255 * (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
});

/** 64 bits of it. */
function digestOf(...arrays: (ArrayBufferView | undefined)[]): string {
  let [low, high] = [1, 2];
  for (const array of arrays) {
    for (const word of array ? new Uint32Array(array.buffer, array.byteOffset, array.byteLength / 4) : [0]) {
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul((high + word) | 0, 0x85ebca6b) ^ low;
    }
  }
  return `${low} ${high}`;
}

interface Known<Content> {
  stamp: unknown;
  key: string;
  content?: Content;
}

const textures = new WeakMap<Texture, Known<Pixels>>();
const geometries = new WeakMap<BufferGeometry, Known<never>>();

const isSrgb = (texture: Texture) => texture.colorSpace === 'srgb' || Reflect.get(texture, 'encoding') === srgbEncoding;

/** As a shader samples it. */
function read(texture: Texture): Pixels {
  const { width, height, rgba } = pixelsOfTexture(texture);
  const decodes = isSrgb(texture);
  for (let at = 0; (decodes || texture.premultiplyAlpha) && at < rgba.length; at += 4) {
    const gain = texture.premultiplyAlpha ? (rgba[at + 3] as number) / 255 : 1;
    for (let channel = at; channel < at + 3; channel++) {
      const level = Math.round((rgba[channel] as number) * gain);
      rgba[channel] = decodes ? (decoded[level] as number) : level;
    }
  }
  return { width, height, rgba };
}

function know(texture: Texture): Known<Pixels> {
  const stamp = stampOf(texture);
  let known = textures.get(texture);
  if (known?.stamp === stamp) return known;
  const address = hasArrived(texture) ? (texture.image as { currentSrc?: string }).currentSrc : undefined;
  if (address && address.length < 1024) {
    known = { stamp, key: [address, isInverted(texture), isSrgb(texture), texture.premultiplyAlpha].join() };
  } else {
    const content = read(texture);
    known = { stamp, content, key: `${content.width} ${digestOf(content.rgba)}` };
  }
  textures.set(texture, known);
  return known;
}

export const keyOfTexture = (texture: Texture): string => know(texture).key;

export const pixelsOf = (texture: Texture): Pixels => (know(texture).content ??= read(texture));

export function keyOfGeometry(geometry: BufferGeometry): string {
  const stamp = (geometry.attributes.position as BufferAttribute | undefined)?.version;
  let known = geometries.get(geometry);
  if (!known || known.stamp !== stamp) {
    const { positions, indices, normals, uvs } = trianglesOf(geometry);
    geometries.set(geometry, (known = { stamp, key: digestOf(positions, indices, normals, uvs) }));
  }
  return known.key;
}

/** As a three.js file has it, but with the vertices of a primitive, which the game may have moved. */
export function jsonOfGeometry(geometry: BufferGeometry): Json {
  const { positions, indices, normals, uvs } = trianglesOf(geometry);
  const attribute = (floats: Float32Array | undefined, itemSize: number) =>
    floats && { type: 'Float32Array', itemSize, array: [...floats] };
  const attributes = { position: attribute(positions, 3), normal: attribute(normals, 3), uv: attribute(uvs, 2) };
  return {
    uuid: geometry.uuid,
    type: 'BufferGeometry',
    data: { attributes, index: { type: 'Uint32Array', array: [...indices] } },
  };
}

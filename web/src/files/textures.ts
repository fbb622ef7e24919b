// The pixels of a three.js texture, or of one of the page's images.
import type { Pixels, TextureLike } from '../core/assets.js';
import { BrazierError, messageOf } from '../core/errors.js';
import { pixelsNow } from './images.js';

/** The members of all kinds of image. */
interface AnyImage {
  width?: number;
  height?: number;
  naturalWidth?: number;
  naturalHeight?: number;
  complete?: boolean;
  data?: ArrayLike<number> | null;
}

const unreadable = {
  isCompressedTexture: 'a compressed texture; give the PNG, JPEG or WebP that it was made from',
  isRenderTargetTexture: "a render target's texture; read it into a DataTexture",
  isFramebufferTexture: 'a FramebufferTexture; read it into a DataTexture',
  isDepthTexture: 'a depth texture',
  isVideoTexture: 'a video; make a flipbook of its frames',
  isCubeTexture: 'a cube texture',
  isDataArrayTexture: 'a texture with layers',
  isData3DTexture: 'a 3D texture',
};

/** What stands in for an image that has yet to arrive. */
const clear: Pixels = { width: 1, height: 1, rgba: new Uint8Array(4) };

function sizeOf(image: AnyImage | null | undefined): [number, number] {
  if (!image || image.complete === false || image.data === null) return [0, 0];
  return [image.naturalWidth ?? image.width ?? 0, image.naturalHeight ?? image.height ?? 0];
}

export const hasArrived = (texture: TextureLike): boolean => !sizeOf(texture.image as AnyImage | null).includes(0);

/** Differs once its pixels do. */
export const stampOf = (texture: TextureLike): number => (hasArrived(texture) ? texture.version : -1);

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  return bits & 0x8000 ? 0 : ((bits & 1023) + (exponent > 0 ? 1024 : 0)) * 2 ** (Math.max(exponent, 1) - 25);
}

/** The channels that it lacks are as a shader would read them. */
function expand(data: ArrayLike<number>, pixels: number): Uint8ClampedArray {
  const channels = Math.min(Math.floor(data.length / pixels), 4);
  if (channels === 0) throw new Error(`it has ${data.length} numbers for ${pixels} pixels`);
  const isFloat = data instanceof Float32Array || data instanceof Float64Array;
  const rgba = new Uint8ClampedArray(4 * pixels);
  for (let pixel = 0; pixel < pixels; pixel++) {
    rgba[4 * pixel + 3] = 255;
    for (let channel = 0; channel < channels; channel++) {
      const level = data[pixel * channels + channel] as number;
      rgba[4 * pixel + channel] = data instanceof Uint16Array ? 255 * fromHalf(level) : isFloat ? 255 * level : level;
    }
  }
  return rgba;
}

function upsideDown(rgba: Pixels['rgba'], height: number): Uint8Array {
  const [flipped, row] = [new Uint8Array(rgba.length), rgba.length / height];
  for (let y = 0; y < height; y++) flipped.set(rgba.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return flipped;
}

/** Why its pixels can never be read, if they cannot. */
export function obstacleIn(texture: TextureLike): string | undefined {
  const kind = Object.entries(unreadable).find(([flag]) => Reflect.get(texture, flag) === true);
  return kind && `an effect cannot use ${kind[1]}`;
}

/** Whether three.js shows its image's first row at the bottom. It cannot flip an `ImageBitmap`. */
export const isInverted = ({ image, flipY }: TextureLike): boolean =>
  !flipY || (typeof ImageBitmap === 'function' && image instanceof ImageBitmap);

/** Top row first. Until its image has arrived, they are clear. */
export function pixelsOfTexture(texture: TextureLike, inverted = isInverted(texture)): Pixels {
  const obstacle = obstacleIn(texture);
  if (obstacle !== undefined) throw new BrazierError('badArgument', obstacle);
  if (!hasArrived(texture)) return clear;
  const image = texture.image as AnyImage & ImageBitmap;
  const [width, height] = sizeOf(image);
  try {
    const rgba = image.data ? expand(image.data, width * height) : pixelsNow(image, width, height);
    return { width, height, rgba: inverted ? upsideDown(rgba, height) : rgba };
  } catch (cause) {
    throw new BrazierError('badArgument', `the pixels of a texture cannot be read: ${messageOf(cause)}`, { cause });
  }
}

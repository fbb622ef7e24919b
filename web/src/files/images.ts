// Decoding by the browser. The pixels come back through the GPU, since a 2D canvas would premultiply them.
import { BrazierError, messageOf } from '../core/errors.js';
import type { Image } from '../generated/types.js';
import { bufferUsage, mapForReading, textureUsage } from '../gpu/constants.js';

async function pixelsOf(bitmap: ImageBitmap, device: GPUDevice): Promise<Uint8Array> {
  const { width, height } = bitmap;
  const bytesPerRow = Math.ceil(width / 64) * 256;
  const usage = textureUsage.copySource | textureUsage.copyTarget | textureUsage.attachment;
  const texture = device.createTexture({ size: [width, height], format: 'rgba8unorm', usage });
  const buffer = device.createBuffer({
    size: bytesPerRow * height,
    usage: bufferUsage.copyTarget | bufferUsage.mapRead,
  });
  try {
    device.queue.copyExternalImageToTexture({ source: bitmap }, { texture }, [width, height]);
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(mapForReading);
    const padded = new Uint8Array(buffer.getMappedRange());
    const rgba = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++)
      rgba.set(padded.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * y * width);
    return rgba;
  } finally {
    texture.destroy();
    buffer.destroy();
  }
}

/** Null if it is damaged. With no device, it has its size and no pixels, which is enough to check a file. */
export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  device: GPUDevice | undefined,
): Promise<Image | null> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => null);
  if (!bitmap) return null;
  try {
    const { width, height } = bitmap;
    return { width, height, rgba: device ? await pixelsOf(bitmap, device) : new Uint8Array() };
  } catch (cause) {
    throw new BrazierError('gpuFailure', `the GPU could not unpack an image: ${messageOf(cause)}`, { cause });
  } finally {
    bitmap.close();
  }
}

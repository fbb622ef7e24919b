// Decoding by the browser. The pixels come back through WebGL, since a 2D canvas would premultiply them, and so would
// Firefox's WebGPU.
import { BrazierError, messageOf } from '../core/errors.js';
import type { Image } from '../generated/types.js';

/** From the bytes of an image file to pixels, top row first and not premultiplied. It throws if it cannot. */
export type DecodeImage = (bytes: Uint8Array<ArrayBuffer>) => Image | Promise<Image>;

/** A page may have only a few contexts, and each that is dropped counts until it is collected. */
let sharedGl: WebGL2RenderingContext | null | undefined;

/** Runs `read` with the image as the target to read from. Undefined where there is no WebGL 2, or it is too large. */
function readByWebGl<T>(image: TexImageSource, read: (gl: WebGL2RenderingContext) => T): T | undefined {
  const gl = (sharedGl =
    sharedGl?.isContextLost() === false ? sharedGl : new OffscreenCanvas(1, 1).getContext('webgl2'));
  if (!gl) return undefined;
  const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
  try {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE ? read(gl) : undefined;
  } finally {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.deleteFramebuffer(target);
    gl.deleteTexture(texture);
  }
}

/** Has the GPU copy the target into a new buffer, which it leaves bound. */
function pack(gl: WebGL2RenderingContext, width: number, height: number, usage: number): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * width * height, usage);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  return buffer;
}

function pixelsByWebGl(bitmap: ImageBitmap): Promise<Uint8Array | undefined> | undefined {
  const { width, height } = bitmap;
  return readByWebGl(bitmap, (gl) => contentsOf(gl, pack(gl, width, height, gl.STREAM_READ), 4 * width * height));
}

/** It waits without holding up the game's frames. Undefined if the context is lost meanwhile. */
async function contentsOf(
  gl: WebGL2RenderingContext,
  buffer: WebGLBuffer,
  bytes: number,
): Promise<Uint8Array | undefined> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED)
    await new Promise((resolve) => setTimeout(resolve, 1));
  const contents = new Uint8Array(bytes);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, contents);
  gl.deleteSync(fence);
  gl.deleteBuffer(buffer);
  return gl.isContextLost() ? undefined : contents;
}

/** The last resort: texels that are nearly clear lose some of their colour. */
function pixelsByCanvas(image: CanvasImageSource, width: number, height: number): Uint8Array {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('the browser gives no canvas');
  context.drawImage(image, 0, 0, width, height);
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

/** Of an image that the browser has decoded already. It waits for the GPU, and throws for one from another origin. */
export function pixelsNow(image: TexImageSource & CanvasImageSource, width: number, height: number): Uint8Array {
  // A canvas is premultiplied anyway, and an SVG has no size of its own to WebGL.
  const isDrawing = 'getContext' in image || ('src' in image && /^data:image\/svg|\.svg([?#]|$)/.test(image.src));
  const read = (gl: WebGL2RenderingContext) => {
    const rgba = new Uint8Array(4 * width * height);
    // Chromium warns of the wait if the pixels are read directly, or from a buffer that is meant for reading.
    const buffer = pack(gl, width, height, gl.STREAM_COPY);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, rgba);
    gl.deleteBuffer(buffer);
    return rgba;
  };
  return (isDrawing ? undefined : readByWebGl(image, read)) ?? pixelsByCanvas(image, width, height);
}

/** Node.js has no decoder. */
export const canDecodeImages = (): boolean => typeof createImageBitmap === 'function';

/** Null if it is damaged. Unless it `needsPixels`, it has only its size, which is enough to check a file. */
export async function decodeInBrowser(bytes: Uint8Array<ArrayBuffer>, needsPixels: boolean): Promise<Image | null> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => null);
  if (!bitmap) return null;
  try {
    const { width, height } = bitmap;
    if (!needsPixels) return { width, height, rgba: new Uint8Array() };
    return {
      width,
      height,
      rgba: (await pixelsByWebGl(bitmap)) ?? pixelsByCanvas(bitmap, width, height),
    };
  } catch (cause) {
    throw new BrazierError('gpuFailure', `the GPU could not unpack an image: ${messageOf(cause)}`, { cause });
  } finally {
    bitmap.close();
  }
}

function checkedImage(image: unknown, decoder: string): Image {
  const { width = 0, height = 0, rgba } = (image as Partial<Image> | undefined) ?? {};
  if (!ArrayBuffer.isView(rgba) || rgba.length === 0 || rgba.length !== 4 * width * height)
    throw new BrazierError(
      'badArgument',
      `${decoder} must give a width, a height, and rgba with 4 bytes for each pixel`,
    );
  return { width, height, rgba };
}

/** Null if it throws. */
export async function decodeWith(decode: DecodeImage, bytes: Uint8Array<ArrayBuffer>): Promise<Image | null> {
  let image;
  try {
    image = await decode(bytes);
  } catch {
    return null;
  }
  return checkedImage(image, 'decodeImage');
}

/** Of the images that the engine lists, no other kind begins so. */
export const isKtx2 = (bytes: Uint8Array): boolean => bytes[0] === 0xab;

/** A transcoder downloads its own code, so the image need not be what is at fault. It may keep the bytes that it is given. */
export async function transcodeWith(transcode: DecodeImage, bytes: Uint8Array<ArrayBuffer>): Promise<Image> {
  let image;
  try {
    image = await transcode(bytes.slice());
  } catch (cause) {
    throw new BrazierError('badFile', `the KTX2 transcoder failed: ${messageOf(cause)}`, { cause });
  }
  return checkedImage(image, 'decoders.ktx2');
}

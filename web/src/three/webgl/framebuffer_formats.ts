// The formats of the framebuffer that is being drawn into. WebGL copies only between equal ones.
import type { Texture } from 'three';

export type Format = NonNullable<Texture['internalFormat']>;

export interface Formats {
  color: Format;
  depth: Format;
}

/** For one that WebGL will not tell of: the canvas's, or a headset's. Browsers keep a stencil there, asked for or not. */
export function usualFormats(gl: WebGL2RenderingContext): Formats {
  return { color: gl.getContextAttributes()?.alpha === false ? 'RGB8' : 'RGBA8', depth: 'DEPTH24_STENCIL8' };
}

/** It waits for the GPU's process, so ask once for each framebuffer. */
export function queryFormats(gl: WebGL2RenderingContext): Formats {
  const partsOf = (attachment: number) => {
    const ask = (name: number) => gl.getFramebufferAttachmentParameter(gl.DRAW_FRAMEBUFFER, attachment, name) as number;
    return ask(gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) === gl.NONE ? () => 0 : ask;
  };
  const [color, depth] = [partsOf(gl.COLOR_ATTACHMENT0), partsOf(gl.DEPTH_ATTACHMENT)];

  const sizes = [
    gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE,
    gl.FRAMEBUFFER_ATTACHMENT_GREEN_SIZE,
    gl.FRAMEBUFFER_ATTACHMENT_BLUE_SIZE,
    gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE,
  ].map(color);
  const [bits = 8] = sizes;
  const channels = 'RGBA'.slice(0, sizes.filter(Boolean).length);
  const packed: Partial<Record<number, string>> = {
    4: 'RGBA4',
    5: sizes[3] ? 'RGB5_A1' : 'RGB565',
    10: 'RGB10_A2',
    11: 'R11F_G11F_B10F',
  };
  const isSrgb = color(gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) === gl.SRGB;

  const depthBits = depth(gl.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  const depthSize = depthBits === 32 ? '32F' : `${depthBits}`;
  return {
    color: (isSrgb ? 'SRGB8_ALPHA8' : (packed[bits] ?? `${channels}${bits}${bits > 8 ? 'F' : ''}`)) as Format,
    depth: (depth(gl.FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE)
      ? `DEPTH${depthSize}_STENCIL8`
      : `DEPTH_COMPONENT${depthSize}`) as Format,
  };
}

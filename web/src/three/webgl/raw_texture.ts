import {
  DataArrayTexture,
  FramebufferTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RGBAFormat,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { TextureChanges } from '../../index.js';
import { release } from '../scene/release.js';

type InternalFormat = NonNullable<Texture['internalFormat']>;

/** A texture that three.js makes and binds, and that is filled by WebGL's own calls. */
export class RawTexture {
  readonly texture: Texture;
  readonly handle: WebGLTexture | null;
  readonly #gl: WebGL2RenderingContext;
  readonly #target: number;

  private constructor(renderer: WebGLRenderer, texture: Texture, format: InternalFormat) {
    const gl = (this.#gl = renderer.getContext() as WebGL2RenderingContext);
    this.#target = texture instanceof DataArrayTexture ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    this.texture = Object.assign(texture, { format: RGBAFormat, internalFormat: format, needsUpdate: true });
    let handle: WebGLTexture | null = null;
    texture.onUpdate = () => (handle = this.#bound());
    renderer.initTexture(texture);
    this.handle = handle;
  }

  static flat(
    renderer: WebGLRenderer,
    width: number,
    height: number,
    format: InternalFormat,
    isSmooth = false,
  ): RawTexture {
    const texture = new FramebufferTexture(width, height);
    texture.minFilter = texture.magFilter = isSmooth ? LinearFilter : NearestFilter;
    return new RawTexture(renderer, texture, format);
  }

  static atlas(
    renderer: WebGLRenderer,
    { width, height, layers, levels }: Omit<TextureChanges, 'isNew' | 'patches'>,
  ): RawTexture {
    // Earlier releases cannot make a texture without filling it.
    const texels = release < 162 ? new Uint8Array(4 * width * height * layers) : null;
    const texture = new DataArrayTexture(texels, width, height, layers);
    Object.assign(texture, { minFilter: LinearMipmapLinearFilter, magFilter: LinearFilter, mipmaps: Array(levels) });
    texture.source.dataReady = false;
    const made = new RawTexture(renderer, texture, 'SRGB8_ALPHA8');
    texture.image.data = null;
    return made;
  }

  /** Runs `write` with it bound, and leaves all as three.js believes it to be. */
  whileBound(write: (gl: WebGL2RenderingContext, target: number) => void): void {
    const gl = this.#gl;
    const before = this.#bound();
    gl.bindTexture(this.#target, this.handle);
    write(gl, this.#target);
    gl.bindTexture(this.#target, before);
  }

  /** As its colour or its depth, whichever the format is for. */
  attachTo(framebuffer: WebGLFramebuffer): void {
    const gl = this.#gl;
    const format = this.texture.internalFormat ?? '';
    const depthPoint = format.includes('STENCIL') ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
    const before = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(
      gl.DRAW_FRAMEBUFFER,
      format.startsWith('DEPTH') ? depthPoint : gl.COLOR_ATTACHMENT0,
      gl.TEXTURE_2D,
      this.handle,
      0,
    );
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, before);
  }

  dispose(): void {
    this.texture.dispose();
  }

  #bound(): WebGLTexture | null {
    const gl = this.#gl;
    return gl.getParameter(
      this.#target === gl.TEXTURE_2D ? gl.TEXTURE_BINDING_2D : gl.TEXTURE_BINDING_2D_ARRAY,
    ) as WebGLTexture | null;
  }
}

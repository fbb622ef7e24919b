import { Vector2, Vector4, type WebGLRenderer } from 'three';
import { type Format, type Formats, queryFormats, usualFormats } from './framebuffer_formats.js';
import { RawTexture } from './raw_texture.js';
import { currentViewport, targetSize } from './target_area.js';

type Aspect = keyof Formats;

interface Copy {
  texture: RawTexture;
  format: Format;
  framebuffer: WebGLFramebuffer;
  /** Of the pass that it was last filled for. */
  stamp: number;
  idleFrames: number;
}

interface Source {
  formats: Formats;
  /** Once it has been tried. */
  works: Partial<Record<Aspect, boolean>>;
}

const mostIdleFrames = 600;

const size = new Vector2();
const viewport = new Vector4();

/** Copies of the depth and colour that have been drawn so far. None is made until an effect asks. */
export class SceneCopies {
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #copies = new Map<string, Copy>();
  readonly #sources = new WeakMap<object, Source>();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#gl = renderer.getContext() as WebGL2RenderingContext;
  }

  /** With its texels where the target's pixels are. It is copied once for each `stamp`. Undefined if WebGL refuses. */
  take(aspect: Aspect, stamp: number): Readonly<Copy> | undefined {
    const gl = this.#gl;
    const framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const { formats, works } = this.#sourceOf(framebuffer);
    if (works[aspect] === false) return undefined;
    const copy = this.#copyFor(aspect, formats[aspect]);
    if (copy.stamp !== stamp) {
      // Asking for an error waits for the GPU's process, so only the first copy is checked.
      for (let old = 0; works[aspect] === undefined && old < 8 && gl.getError() !== gl.NO_ERROR;) old++;
      this.#fill(copy, aspect, framebuffer);
      works[aspect] ??= gl.getError() === gl.NO_ERROR;
    }
    Object.assign(copy, { stamp, idleFrames: 0 });
    return works[aspect] === false ? undefined : copy;
  }

  beginFrame(): void {
    for (const [key, copy] of this.#copies) if (++copy.idleFrames > mostIdleFrames) this.#drop(key, copy);
  }

  dispose(): void {
    for (const [key, copy] of this.#copies) this.#drop(key, copy);
  }

  #drop(key: string, { texture, framebuffer }: Copy): void {
    texture.dispose();
    this.#gl.deleteFramebuffer(framebuffer);
    this.#copies.delete(key);
  }

  #sourceOf(framebuffer: WebGLFramebuffer | null): Source {
    const gl = this.#gl;
    let source = this.#sources.get(framebuffer ?? gl);
    if (!source) {
      const isOpaque =
        !framebuffer || framebuffer === this.#renderer.xr.getSession()?.renderState.baseLayer?.framebuffer;
      source = { formats: isOpaque ? usualFormats(gl) : queryFormats(gl), works: {} };
      this.#sources.set(framebuffer ?? gl, source);
    }
    return source;
  }

  #copyFor(aspect: Aspect, format: Format): Copy {
    const gl = this.#gl;
    const { x: width, y: height } = targetSize(this.#renderer, size);
    const key = `${format} ${width} ${height}`;
    let copy = this.#copies.get(key);
    if (copy) return copy;

    // A window that is being dragged has a new size in every frame.
    for (const [old, each] of this.#copies)
      if (each.idleFrames > 1 && old.startsWith(`${format} `)) this.#drop(old, each);
    const texture = RawTexture.flat(
      this.#renderer,
      width,
      height,
      format,
      aspect === 'color' && !format.endsWith('32F'),
    );
    copy = { texture, format, framebuffer: gl.createFramebuffer(), stamp: 0, idleFrames: 0 };
    texture.attachTo(copy.framebuffer);
    this.#copies.set(key, copy);
    return copy;
  }

  #fill(copy: Copy, aspect: Aspect, source: WebGLFramebuffer | null): void {
    const gl = this.#gl;
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    const { x, y, z, w } = currentViewport(this.#renderer, viewport);
    const [left, bottom] = [Math.max(x, 0), Math.max(y, 0)];
    const [right, top] = [Math.max(Math.min(x + z, size.x), left), Math.max(Math.min(y + w, size.y), bottom)];
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    if (aspect === 'color' && !source) {
      copy.texture.whileBound((_, target) =>
        gl.copyTexSubImage2D(target, 0, left, bottom, left, bottom, right - left, top - bottom),
      );
    } else {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy.framebuffer);
      const bit = aspect === 'color' ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT;
      gl.blitFramebuffer(left, bottom, right, top, left, bottom, right, top, bit, gl.NEAREST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, source);
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
  }
}

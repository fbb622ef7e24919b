import { type Texture, Vector4, type WebGLRenderer } from 'three';
import type { Format } from './framebuffer_formats.js';
import { RawTexture } from './raw_texture.js';
import { currentViewport } from './target_area.js';

interface Attachments {
  key: string;
  color: RawTexture;
  depth: RawTexture | undefined;
  framebuffer: WebGLFramebuffer;
  idleFrames: number;
}

/** The scene's depth, with one sample. */
export interface DepthSource {
  framebuffer: WebGLFramebuffer;
  format: Format;
}

const mostIdleFrames = 120;

/** A target half as wide and high as the viewport, which takes one draw in the place of the game's. */
export class HalfTarget {
  /** The scale, and then the offset, from one of its pixels to the game's target. */
  readonly toTarget = new Vector4();
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  /** For each size and format that is in use, since a mirror's view may be drawn between two of another. */
  readonly #kept = new Map<string, Attachments>();
  #latest: Attachments | undefined;
  /** What was bound, while this is. */
  #games: { framebuffer: WebGLFramebuffer | null; hasScissor: boolean } | undefined;
  readonly #viewport = new Vector4();

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#gl = renderer.getContext() as WebGL2RenderingContext;
  }

  get color(): Texture | null {
    return this.#latest?.color.texture ?? null;
  }

  get depth(): Texture | null {
    return this.#latest?.depth?.texture ?? null;
  }

  /** Binds it, cleared, and with a sample of each four of the scene's depths. three.js knows nothing of that. */
  begin(source: DepthSource | undefined): void {
    const gl = this.#gl;
    const { x, y, z, w } = currentViewport(this.#renderer, this.#viewport);
    const [width, height] = [Math.ceil(z / 2), Math.ceil(w / 2)];
    const framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.#games = { framebuffer, hasScissor: gl.isEnabled(gl.SCISSOR_TEST) };
    this.#latest = this.#attachmentsFor(width, height, source?.format);
    this.#latest.idleFrames = 0;
    this.toTarget.set(z / width, w / height, x, y);
    gl.disable(gl.SCISSOR_TEST);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#latest.framebuffer);
    gl.viewport(0, 0, width, height);
    this.#renderer.state.buffers.color.setMask(true);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    if (!source) return;
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.framebuffer);
    gl.blitFramebuffer(x, y, x + z, y + w, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
  }

  /** Leaves all as three.js believes it to be. Returns whether it had begun. */
  end(): boolean {
    const [gl, games] = [this.#gl, this.#games];
    if (!games) return false;
    this.#games = undefined;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, games.framebuffer);
    gl.viewport(...this.#viewport.toArray());
    if (games.hasScissor) gl.enable(gl.SCISSOR_TEST);
    return true;
  }

  beginFrame(): void {
    // A window that is being dragged has a new size in every frame.
    for (const each of this.#kept.values())
      if (++each.idleFrames > (each === this.#latest ? mostIdleFrames : 2)) this.#drop(each);
  }

  dispose(): void {
    for (const each of this.#kept.values()) this.#drop(each);
  }

  #drop({ key, color, depth, framebuffer }: Attachments): void {
    color.dispose();
    depth?.dispose();
    this.#gl.deleteFramebuffer(framebuffer);
    this.#kept.delete(key);
  }

  #attachmentsFor(width: number, height: number, depthFormat: Format | undefined): Attachments {
    const renderer = this.#renderer;
    // A canvas clamps after each fragment, and so must what stands in for it.
    const { extensions } = renderer;
    const hasFloats = extensions.has('EXT_color_buffer_float') || extensions.has('EXT_color_buffer_half_float');
    const format = renderer.getRenderTarget() && hasFloats ? 'RGBA16F' : 'RGBA8';
    const key = `${width} ${height} ${format} ${depthFormat ?? ''}`;
    let made = this.#kept.get(key);
    if (made) return made;
    const color = RawTexture.flat(renderer, width, height, format);
    const depth = depthFormat && RawTexture.flat(renderer, width, height, depthFormat);
    made = { key, color, depth, framebuffer: this.#gl.createFramebuffer(), idleFrames: 0 };
    color.attachTo(made.framebuffer);
    depth?.attachTo(made.framebuffer);
    this.#kept.set(key, made);
    return made;
  }
}

import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  REVISION,
  type RenderTarget,
  type Texture,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector2,
  WebGLRenderTarget,
} from 'three';
import type { WebGPURenderer } from 'three/webgpu';

const size = new Vector2();

/** Textures that one target's depth and colour can be copied into. Each has one texel until an effect asks for it. */
export class TargetCopies {
  readonly depth: DepthTexture;
  readonly color = new FramebufferTexture(1, 1);
  /** Updates since its target was last drawn into. */
  idleFrames = 0;
  readonly #renderer: WebGPURenderer;
  readonly #target: RenderTarget | null;
  /** In r171, a depth texture has samples on WebGPU only if a target has given it them. */
  readonly #holder: RenderTarget | undefined;
  /** Of the passes that they were last filled for. */
  readonly #stamps = { depth: 0, color: 0 };

  constructor(renderer: WebGPURenderer, target: RenderTarget | null, isWebGl: boolean) {
    this.#renderer = renderer;
    this.#target = target;
    // A browser keeps a stencil with a WebGL canvas's depth, asked for or not.
    const hasStencil = target ? target.stencilBuffer : renderer.stencil || isWebGl;
    const isFloat = (renderer as Partial<WebGPURenderer>).reversedDepthBuffer === true && (target !== null || !isWebGl);
    this.depth = new DepthTexture(1, 1);
    this.depth.format = target?.depthTexture?.format ?? (hasStencil ? DepthStencilFormat : DepthFormat);
    this.depth.type =
      target?.depthTexture?.type ?? (isFloat ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType);
    const samples = target?.samples ?? renderer.samples;
    // Some releases would give it a stencil, which a multisampled buffer of that type lacks.
    if (isWebGl && samples > 0 && !hasStencil && this.depth.type === UnsignedIntType)
      this.depth.internalFormat = 'DEPTH_COMPONENT24';
    if (!isWebGl && samples > 1 && REVISION === '171') {
      this.#holder = new WebGLRenderTarget(1, 1, { samples, stencilBuffer: hasStencil, depthTexture: this.depth });
      Object.assign(this.depth, { isMultisampleRenderTargetTexture: true });
      this.#giveSamples();
    }
    if (!target) return;
    const { format, colorSpace, internalFormat } = target.texture;
    Object.assign(this.color, { format, colorSpace, internalFormat });
  }

  /** Gives one its full size. Call it before the view's first draw, which may bind the texture that this replaces. */
  reserve(aspect: 'depth' | 'color'): void {
    const texture: Texture = this[aspect];
    const image = texture.image as { width: number; height: number };
    const { width, height } = this.#target ?? this.#renderer.getDrawingBufferSize(size);
    if (image.width === width && image.height === height) return;
    Object.assign(image, { width, height });
    texture.needsUpdate = true;
    if (aspect === 'depth') this.#giveSamples();
  }

  /** It is copied once for each `stamp`. */
  fill(aspect: 'depth' | 'color', stamp: number): void {
    if (this.#stamps[aspect] !== stamp) this.#renderer.copyFramebufferToTexture(this[aspect] as FramebufferTexture);
    this.#stamps[aspect] = stamp;
  }

  dispose(): void {
    this.depth.dispose();
    this.color.dispose();
    this.#holder?.dispose();
  }

  #giveSamples(): void {
    const [renderer, holder] = [this.#renderer, this.#holder];
    if (!holder) return;
    const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const { width, height } = this.depth.image;
    holder.setSize(width, height);
    renderer.setRenderTarget(holder);
    void renderer.clear();
    renderer.setRenderTarget(...before);
  }
}

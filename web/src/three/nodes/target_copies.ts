import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  FramebufferTexture,
  type RenderTarget,
  type Texture,
  UnsignedInt248Type,
  UnsignedIntType,
  Vector2,
  WebGLRenderTarget,
} from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { release } from '../scene/release.js';

/** Before, three.js could not give a shader the depth of a WebGPU texture that has a stencil too. */
const bindsDepthBesideStencil = release >= 187;

const size = new Vector2();

type Aspect = 'depth' | 'color';

/** Textures that one target's depth and colour can be copied into. Each has one texel until an effect asks for it. */
export class TargetCopies {
  readonly depth: DepthTexture;
  /** Updates since its target was last drawn into. */
  idleFrames = 0;
  readonly #color = new FramebufferTexture(1, 1);
  readonly #canCopy: Record<Aspect, boolean>;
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
    const targetHasStencil = target ? target.stencilBuffer : renderer.stencil || isWebGl;
    const samples = target?.samples ?? renderer.samples;
    const isCompatible = (renderer.backend as { compatibilityMode?: boolean }).compatibilityMode === true;
    const isFlat = (target?.depth ?? 1) === 1;
    this.#canCopy = {
      depth: isFlat && !(isCompatible && samples > 1) && (isWebGl || !targetHasStencil || bindsDepthBesideStencil),
      // On WebGPU it would be the first face's.
      color: isFlat && (isWebGl || !(target && 'isCubeTexture' in target.texture)),
    };
    const hasStencil = targetHasStencil && this.#canCopy.depth;
    const like = this.#canCopy.depth ? target?.depthTexture : undefined;
    const isFloat = (renderer as Partial<WebGPURenderer>).reversedDepthBuffer === true && (target !== null || !isWebGl);
    this.depth = new DepthTexture(1, 1);
    this.depth.format = like?.format ?? (hasStencil ? DepthStencilFormat : DepthFormat);
    this.depth.type = like?.type ?? (isFloat ? FloatType : hasStencil ? UnsignedInt248Type : UnsignedIntType);
    // Some releases would give it a stencil, which a multisampled buffer of that type lacks.
    if (isWebGl && samples > 0 && !hasStencil && this.depth.type === UnsignedIntType)
      this.depth.internalFormat = 'DEPTH_COMPONENT24';
    if (!isWebGl && samples > 1 && release === 171) {
      this.#holder = new WebGLRenderTarget(1, 1, { samples, stencilBuffer: hasStencil, depthTexture: this.depth });
      Object.assign(this.depth, { isMultisampleRenderTargetTexture: true });
      this.#giveSamples();
    }
    if (!target) return;
    const { format, colorSpace, internalFormat } = target.texture;
    Object.assign(this.#color, { format, colorSpace, internalFormat });
  }

  /** Undefined until it has been filled, since only a copy gives it the target's format. */
  get color(): Texture | undefined {
    return this.#stamps.color === 0 ? undefined : this.#color;
  }

  canCopy(aspect: Aspect): boolean {
    return this.#canCopy[aspect] && this.#renderer.getActiveMipmapLevel() === 0;
  }

  /** Gives one its full size. Call it before the view's first draw, which may bind the texture that this replaces. */
  reserve(aspect: Aspect): void {
    const texture = this.#textureOf(aspect);
    const image = texture.image as { width: number; height: number };
    const { width, height } = this.#target ?? this.#renderer.getDrawingBufferSize(size);
    if (!this.canCopy(aspect) || (image.width === width && image.height === height)) return;
    Object.assign(image, { width, height });
    texture.needsUpdate = true;
    this.#stamps[aspect] = 0;
    if (aspect === 'depth') this.#giveSamples();
  }

  /** It is copied once for each `stamp`. False if it cannot be. */
  fill(aspect: Aspect, stamp: number): boolean {
    if (!this.canCopy(aspect)) return false;
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- It takes a depth texture too.
    const texture = this.#textureOf(aspect) as FramebufferTexture;
    if (this.#stamps[aspect] !== stamp) this.#renderer.copyFramebufferToTexture(texture);
    this.#stamps[aspect] = stamp;
    return true;
  }

  dispose(): void {
    this.depth.dispose();
    this.#color.dispose();
    this.#holder?.dispose();
  }

  #textureOf(aspect: Aspect): Texture {
    return aspect === 'depth' ? this.depth : this.#color;
  }

  #giveSamples(): void {
    const [renderer, holder] = [this.#renderer, this.#holder];
    if (!holder) return;
    const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
    const { width = 1, height = 1 } = this.depth.image;
    holder.setSize(width, height);
    renderer.setRenderTarget(holder);
    renderer.clear();
    renderer.setRenderTarget(...before);
  }
}

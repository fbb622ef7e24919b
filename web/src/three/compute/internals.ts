// All that the adapter takes from three.js's private members. Tested with r188.
import {
  type BufferAttribute,
  HalfFloatType,
  REVISION,
  type RenderTarget,
  type Texture,
  Vector2,
  type Vector4,
} from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { textureUsage } from '../../gpu/constants.js';
import type { TargetFormat, View } from '../../index.js';

interface RenderContext {
  depth: boolean;
  stencil: boolean;
  viewport: boolean;
  scissor: boolean;
  viewportValue: Vector4;
  scissorValue: Vector4;
  depthTexture: Texture | null;
  occlusionQueryCount: number;
}

/** The depth of the pass that three.js is in. */
export interface PassDepth {
  texture: GPUTexture;
  viewport: Vector4;
  isReversed: boolean;
}

interface Recording {
  encoder: GPUCommandEncoder;
  currentPass: GPURenderPassEncoder | GPURenderBundleEncoder | null;
  descriptor: {
    colorAttachments: GPURenderPassColorAttachment[];
    depthStencilAttachment?: GPURenderPassDepthStencilAttachment;
  };
}

interface Backend {
  device: GPUDevice;
  isWebGPUBackend?: boolean;
  compatibilityMode: boolean;
  utils: { getPreferredCanvasFormat(): string };
  get(context: RenderContext): Recording;
  get(texture: Texture): { texture: GPUTexture };
  get(attribute: BufferAttribute): { buffer: GPUBuffer };
  updateViewport(context: RenderContext): void;
  updateScissor(context: RenderContext): void;
  _continueTimestampQuery(descriptor: object): void;
  _resetRenderContextData(recording: Recording): void;
}

interface Renderer {
  backend: Backend;
  needsFrameBufferTarget: boolean;
  _currentRenderContext: RenderContext;
  _callDepth: number;
  _compilationPromises: unknown[] | null;
  _textures: { get(target: RenderTarget): { depthTexture: Texture | null } };
}

const needed = {
  renderer: [
    '_currentRenderContext',
    '_callDepth',
    '_compilationPromises',
    '_textures',
    'needsFrameBufferTarget',
    'getOutputBufferType',
    'initRenderTarget',
    'getCanvasTarget',
  ],
  backend: [
    'device',
    'compatibilityMode',
    'utils',
    'get',
    'updateViewport',
    'updateScissor',
    '_continueTimestampQuery',
    '_resetRenderContextData',
  ],
  utils: ['getPreferredCanvasFormat'],
};

const size = new Vector2();

const isSame = (a: { color?: string; depth?: string; samples?: number }, b: TargetFormat) =>
  a.color === b.color && a.depth === b.depth && a.samples === b.samples;

const lacking = (owner: object | undefined, members: string[]) =>
  members.find((member) => (owner as Record<string, unknown> | undefined)?.[member] === undefined);

/** Why Brazier's compute shaders cannot share an initialised renderer's passes, or undefined if they can. */
export function obstacleIn(renderer: WebGPURenderer): string | undefined {
  const backend = renderer.backend as Partial<Backend>;
  if (!backend.isWebGPUBackend) return 'three.js has fallen back to WebGL';
  if (backend.compatibilityMode) return 'the device has only the compatibility mode of WebGPU';
  const missing =
    lacking(renderer, needed.renderer) ?? lacking(backend, needed.backend) ?? lacking(backend.utils, needed.utils);
  if (missing !== undefined) return `three.js r${REVISION} has no ${missing}, by which Brazier shares its passes`;
  if (renderer.logarithmicDepthBuffer) return 'the depth buffer is logarithmic';
  return renderer.stencil && renderer.reversedDepthBuffer
    ? 'the depth buffer is reversed and has a stencil'
    : undefined;
}

export class Internals {
  readonly device: GPUDevice;
  readonly #renderer: Renderer;
  readonly #depthViews = new WeakMap<GPUTexture, GPUTextureView>();

  /** There must be no obstacle in the renderer. */
  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer as unknown as Renderer;
    this.device = this.#renderer.backend.device;
  }

  /** What `render` draws into. That is the canvas itself if three.js need convert no colours. */
  get ownTarget(): TargetFormat {
    const renderer = this.#renderer as Renderer & Omit<WebGPURenderer, keyof Renderer>;
    const { depth, stencil, reversedDepthBuffer: reversedDepth, needsFrameBufferTarget: converts } = renderer;
    const buffer = renderer.getOutputBufferType() === HalfFloatType ? 'rgba16float' : 'rgba8unorm';
    const depthFormat = stencil ? 'depth24plus-stencil8' : reversedDepth ? 'depth32float' : 'depth24plus';
    return {
      color: converts ? buffer : (renderer.backend.utils.getPreferredCanvasFormat() as TargetFormat['color']),
      depth: depth ? depthFormat : 'none',
      samples: renderer.samples >= 4 ? 4 : 1,
      reversedDepth,
      depthBindable: converts || !stencil,
      colorBindable: converts,
    };
  }

  /** three.js calls objects' hooks while it compiles them too, with no pass open. */
  get isCompiling(): boolean {
    return this.#renderer._compilationPromises !== null;
  }

  /** A view that is drawn within another, as a mirror's is, has a higher one. */
  get nesting(): number {
    return this.#renderer._callDepth;
  }

  /** Undefined if a shader cannot read it, or the pass cannot be interrupted just before a draw. */
  get depth(): PassDepth | undefined {
    const renderer = this.#renderer as Renderer & Omit<WebGPURenderer, keyof Renderer>;
    const { backend, _currentRenderContext: context } = renderer;
    const target = renderer.getRenderTarget();
    const own = target ? context.depthTexture : renderer.getCanvasTarget().depthTexture;
    const texture = context.depth && own ? (backend.get(own).texture as GPUTexture | undefined) : undefined;
    const isKept = !target || (target.storeMultisampledColorBuffer && target.storeMultisampledDepthBuffer);
    const isPlain = texture?.depthOrArrayLayers === 1 && (texture.usage & textureUsage.binding) !== 0;
    const isOpen =
      backend.get(context).currentPass instanceof GPURenderPassEncoder && context.occlusionQueryCount === 0;
    if (!isKept || !isPlain || !isOpen || renderer.getActiveMipmapLevel() > 0) return undefined;
    return { texture, viewport: context.viewportValue, isReversed: renderer.reversedDepthBuffer };
  }

  /** It makes the texture if three.js has not yet. */
  textureOf(texture: Texture): GPUTexture {
    (this.#renderer as unknown as WebGPURenderer).initTexture(texture);
    return this.#renderer.backend.get(texture).texture;
  }

  /** Has three.js take `buffer` for an attribute's own. */
  adopt(attribute: BufferAttribute, buffer: GPUBuffer): BufferAttribute {
    this.#renderer.backend.get(attribute).buffer = buffer;
    return attribute;
  }

  /** Whether the view that is beginning draws into all of a plain target of this format, which it can keep. */
  drawsInto(format: TargetFormat): boolean {
    const renderer = this.#renderer as Renderer & Omit<WebGPURenderer, keyof Renderer>;
    const { backend, _currentRenderContext: context } = renderer;
    const target = renderer.getRenderTarget();
    const { width, height } = target ?? renderer.getDrawingBufferSize(size);
    const viewport = context.viewportValue;
    const isInside =
      viewport.x >= 0 &&
      viewport.y >= 0 &&
      viewport.x + viewport.width <= width &&
      viewport.y + viewport.height <= height;
    const isCut = (target?.scissorTest ?? renderer.getScissorTest()) && !context.scissorValue.equals(viewport);
    if (!isInside || isCut) return false;
    if (!target) return !renderer.needsFrameBufferTarget && isSame(this.ownTarget, format);

    if (target.textures.length > 1 || target.depth > 1 || renderer.getActiveMipmapLevel() > 0) return false;
    if (!target.storeMultisampledColorBuffer || !target.storeMultisampledDepthBuffer) return false;
    renderer.initRenderTarget(target);
    const depth = renderer._textures.get(target).depthTexture;
    const formatOf = (texture: Texture) => backend.get(texture).texture.format;
    const depthFormat = depth && target.depthBuffer ? formatOf(depth) : 'none';
    return isSame(
      { color: formatOf(target.texture), depth: depthFormat, samples: target.samples >= 4 ? 4 : 1 },
      format,
    );
  }

  /**
   * Ends the pass that three.js is in, lets `record` add its own, and begins it again. Call it from an object's
   * `onAfterRender`, when any occlusion query before it has ended.
   */
  interrupt(record: (encoder: GPUCommandEncoder, view: View) => void): void {
    const { backend, _currentRenderContext: context } = this.#renderer;
    const recording = backend.get(context);
    (recording.currentPass as GPURenderPassEncoder).end();
    try {
      record(recording.encoder, this.#viewOf(context, recording));
    } finally {
      this.#resume(context, recording);
    }
  }

  /** It names no resolve target, since the pass that is begun again will resolve. */
  #viewOf(context: RenderContext, { descriptor }: Recording): View {
    const { x, y, width, height } = context.viewportValue;
    return {
      viewport: { x, y, width, height },
      color: descriptor.colorAttachments[0]?.view,
      depth: descriptor.depthStencilAttachment?.view,
      depthSampled: context.stencil && context.depthTexture ? this.#depthAspect(context.depthTexture) : undefined,
    };
  }

  #depthAspect(depth: Texture): GPUTextureView {
    const { texture } = this.#renderer.backend.get(depth);
    let view = this.#depthViews.get(texture);
    if (!view) this.#depthViews.set(texture, (view = texture.createView({ aspect: 'depth-only' })));
    return view;
  }

  #resume(context: RenderContext, recording: Recording): void {
    const { backend } = this.#renderer;
    const { descriptor } = recording;
    for (const attachment of descriptor.colorAttachments) attachment.loadOp = 'load';
    if (descriptor.depthStencilAttachment && context.depth) descriptor.depthStencilAttachment.depthLoadOp = 'load';
    if (descriptor.depthStencilAttachment && context.stencil) descriptor.depthStencilAttachment.stencilLoadOp = 'load';
    backend._continueTimestampQuery(descriptor);
    recording.currentPass = recording.encoder.beginRenderPass(descriptor);
    backend._resetRenderContextData(recording);
    if (context.viewport) backend.updateViewport(context);
    if (context.scissor) backend.updateScissor(context);
  }
}

// All that the adapter takes from three.js's private members. Tested with r188.
import { REVISION, type Texture, type WebGPURenderer } from 'three/webgpu';
import { BrazierError, type TargetFormat, type View } from '../index.js';

interface RenderContext {
  width: number;
  height: number;
  depth: boolean;
  stencil: boolean;
  viewport: boolean;
  scissor: boolean;
  viewportValue: { x: number; y: number; width: number; height: number };
  textures: Texture[] | null;
  depthTexture: Texture | null;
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
  utils: {
    getCurrentColorFormat(context: RenderContext): string;
    getCurrentDepthStencilFormat(context: RenderContext): string | undefined;
    getSampleCountRenderContext(context: RenderContext): number;
    getPreferredCanvasFormat(): string;
  };
  get(context: RenderContext): Recording;
  get(texture: Texture): { texture: GPUTexture };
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
}

/** The pass that three.js is in the middle of. */
export interface OpenPass {
  /** Such as "rgba16float, depth24plus, 4 samples". */
  format: string;
  /** Why nothing can be drawn into it, whatever its format. */
  obstacle: string | undefined;
  /** Ends the pass, lets `record` add its own, and begins it again. */
  interrupt(record: (encoder: GPUCommandEncoder, view: View) => void): void;
}

export function describeFormat({
  color,
  depth,
  samples,
}: {
  color?: string;
  depth?: string;
  samples?: number;
}): string {
  return `${color ?? 'no colour'}, depth ${depth ?? 'none'}, ${samples === 1 ? 'no ' : ''}MSAA`;
}

function requireMembers(owner: object | null | undefined, name: string, members: string[]): void {
  const missing = members.find(
    (member) => (owner as Record<string, unknown> | null | undefined)?.[member] === undefined,
  );
  if (missing === undefined) return;
  throw new BrazierError(
    'otherFailure',
    `three.js r${REVISION} has no ${name}.${missing}, which Brazier's adapter needs; use three.js r188, or a newer Brazier`,
  );
}

export class Internals {
  readonly device: GPUDevice;
  readonly #renderer: Renderer;
  readonly #depthViews = new WeakMap<GPUTexture, GPUTextureView>();

  /** The renderer must have been initialised. */
  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer as unknown as Renderer;
    const { backend } = this.#renderer;
    if (!backend.isWebGPUBackend)
      throw new BrazierError('noGpu', 'Brazier needs WebGPU, and three.js has fallen back to WebGL');
    requireMembers(renderer, 'renderer', [
      '_currentRenderContext',
      '_callDepth',
      '_compilationPromises',
      'needsFrameBufferTarget',
    ]);
    requireMembers(backend, 'backend', [
      ...['device', 'compatibilityMode', 'utils', 'get', 'updateViewport', 'updateScissor'],
      ...['_continueTimestampQuery', '_resetRenderContextData'],
    ]);
    requireMembers(backend.utils, 'backend.utils', [
      ...[
        'getCurrentColorFormat',
        'getCurrentDepthStencilFormat',
        'getSampleCountRenderContext',
        'getPreferredCanvasFormat',
      ],
    ]);
    if (backend.compatibilityMode)
      throw new BrazierError('noGpu', 'Brazier needs full WebGPU, and this device has only its compatibility mode');
    this.device = backend.device;
  }

  /** The canvas's format if three.js draws straight into it, as it does when it need convert no colours. */
  get directFormat(): TargetFormat['color'] {
    const { needsFrameBufferTarget, backend } = this.#renderer;
    return needsFrameBufferTarget ? undefined : (backend.utils.getPreferredCanvasFormat() as TargetFormat['color']);
  }

  /** three.js calls objects' hooks while it compiles them too, with no pass open. */
  get isCompiling(): boolean {
    return this.#renderer._compilationPromises !== null;
  }

  /** A view that is drawn within another, as a mirror's is, has a higher one. */
  get nesting(): number {
    return this.#renderer._callDepth;
  }

  /** Call from an object's `onAfterRender`, when any occlusion query before it has ended. */
  openPass(): OpenPass {
    const { backend, _currentRenderContext: context } = this.#renderer;
    requireMembers(context, 'renderContext', ['width', 'height', 'viewportValue', 'textures', 'depthTexture']);
    const recording = backend.get(context);
    requireMembers(recording, 'renderContextData', ['encoder', 'currentPass', 'descriptor']);
    const { utils } = backend;
    return {
      format: describeFormat({
        color: utils.getCurrentColorFormat(context),
        depth: utils.getCurrentDepthStencilFormat(context),
        samples: utils.getSampleCountRenderContext(context),
      }),
      obstacle: obstacleOf(context, recording),
      interrupt: (record) => {
        (recording.currentPass as GPURenderPassEncoder).end();
        try {
          record(recording.encoder, this.#viewOf(context, recording));
        } finally {
          this.#resume(context, recording);
        }
      },
    };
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

function obstacleOf(context: RenderContext, { currentPass, descriptor }: Recording): string | undefined {
  const { x, y, width, height } = context.viewportValue;
  if (!(currentPass instanceof GPURenderPassEncoder)) return 'it is a render bundle or has layers';
  if (x < 0 || y < 0 || x + width > context.width || y + height > context.height)
    return 'its viewport reaches past its target';
  const discards =
    descriptor.colorAttachments[0]?.storeOp === 'discard' ||
    descriptor.depthStencilAttachment?.depthStoreOp === 'discard';
  return discards ? 'its target does not store its multisampled buffers' : undefined;
}

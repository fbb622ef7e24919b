import shaders from '../../generated/three_kernels.js';
import { bufferUsage } from '../../gpu/constants.js';
import type { PassDepth } from './internals.js';
import { Kernels } from './kernels.js';

const [tilePixels, headerBytes] = [8, 28];

/** A view's depth, made coarse enough that a few reads cover any instance. */
export class DepthPyramid {
  /** What says that nothing is hidden. */
  readonly empty: GPUBuffer;
  readonly #device: GPUDevice;
  readonly #onFailure: (error: unknown) => void;
  readonly #kernels = new Map<number, Kernels<'reduce_pixels' | 'reduce_tiles'>>();
  /** For each nesting of views, since a header is written before the passes round it are submitted. */
  readonly #buffers: { buffer: GPUBuffer; header: string; depth?: GPUTexture; group?: GPUBindGroup }[] = [];

  constructor(device: GPUDevice, onFailure: (error: unknown) => void) {
    this.#device = device;
    this.#onFailure = onFailure;
    this.empty = device.createBuffer({ size: 32, usage: bufferUsage.storage });
  }

  /** False while its shaders compile. */
  canReduce({ texture }: PassDepth): boolean {
    return this.#kernelsFor(texture.sampleCount).pipelines !== undefined;
  }

  reduce(pass: GPUComputePassEncoder, { texture, viewport, isReversed }: PassDepth, nesting: number): GPUBuffer {
    const [device, kernels] = [this.#device, this.#kernelsFor(texture.sampleCount)];
    const tiles = [viewport.width, viewport.height].map((pixels) => Math.ceil(pixels / tilePixels)) as [number, number];
    // Halving rounds up, so each level may have a row and a column more than a quarter.
    const size =
      16 * Math.ceil((headerBytes + 4 * ((4 / 3) * tiles[0] * tiles[1] + 2 * (tiles[0] + tiles[1]) + 16)) / 16);
    let own = this.#buffers[nesting];
    if (!own || own.buffer.size < size) {
      own?.buffer.destroy();
      const buffer = device.createBuffer({ size, usage: bufferUsage.storage | bufferUsage.copyTarget });
      own = this.#buffers[nesting] = { buffer, header: '' };
    }
    const header = new Float32Array([...viewport.toArray(), 0, 0, isReversed ? -1 : 1]);
    if (own.header !== (own.header = header.join())) {
      new Uint32Array(header.buffer).set(tiles, 4);
      device.queue.writeBuffer(own.buffer, 0, header);
    }
    if (own.depth !== texture) own.group = kernels.bind([own.buffer, texture.createView({ aspect: 'depth-only' })]);
    own.depth = texture;
    pass.setBindGroup(0, own.group ?? null);
    kernels.dispatch(pass, 'reduce_pixels', Math.ceil(tiles[0] / 8), Math.ceil(tiles[1] / 8));
    kernels.dispatch(pass, 'reduce_tiles');
    return own.buffer;
  }

  dispose(): void {
    for (const own of this.#buffers.splice(0).filter(Boolean)) own.buffer.destroy();
    this.empty.destroy();
  }

  #kernelsFor(samples: number): Kernels<'reduce_pixels' | 'reduce_tiles'> {
    let kernels = this.#kernels.get(samples);
    if (!kernels) {
      const multisampled = samples > 1;
      const code = multisampled
        ? shaders.pyramid.replace('depth_2d', 'depth_multisampled_2d').replace('kSamples = 1', `kSamples = ${samples}`)
        : shaders.pyramid;
      const bindings = [{ buffer: { type: 'storage' } }, { texture: { sampleType: 'depth', multisampled } }] as const;
      kernels = new Kernels(this.#device, code, ['reduce_pixels', 'reduce_tiles'], [...bindings], this.#onFailure);
      this.#kernels.set(samples, kernels);
    }
    return kernels;
  }
}

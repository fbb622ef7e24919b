import type { WebGPURenderer } from 'three/webgpu';
import { messageOf } from '../../core/errors.js';
import shaders from '../../generated/three_kernels.js';
import type { Population } from '../instances/data/population.js';
import type { ListMaker } from '../instances/drawing/content.js';
import { DepthPyramid } from './depth_pyramid.js';
import { type CullKernels, GpuList, type Phase, type Schedule } from './gpu_list.js';
import { Internals } from './internals.js';
import { Kernels } from './kernels.js';

const storage = { buffer: { type: 'storage' } } as const;

/** Culls instances on three.js's device. Until its shaders have compiled, which begins at the first need, the CPU does. */
export class GpuCulling implements ListMaker, Schedule {
  readonly internals: Internals;
  readonly waiting = { early: new Set<GpuList>(), late: new Set<GpuList>() };
  readonly #onFailure: (error: unknown) => void;
  #kernels: CullKernels | undefined;
  #pyramid: DepthPyramid | undefined;

  constructor(renderer: WebGPURenderer, log: (message: string) => void) {
    this.internals = new Internals(renderer);
    this.#onFailure = (error) => log(`a shader that culls instances did not compile: ${messageOf(error)}`);
  }

  get kernels(): CullKernels {
    return (this.#kernels ??= new Kernels(
      this.internals.device,
      shaders.cull,
      ['find_early', 'find_late', 'lay_out_early', 'lay_out_late', 'fill'],
      [
        { buffer: {} },
        { texture: { sampleType: 'uint' } },
        storage,
        storage,
        storage,
        { storageTexture: { format: 'r32uint' } },
        { buffer: { type: 'read-only-storage' } },
      ],
      this.#onFailure,
    ));
  }

  get isReady(): boolean {
    return this.kernels.pipelines !== undefined && !this.internals.isCompiling;
  }

  newList(population: Population): GpuList {
    return new GpuList(population, this);
  }

  /** What is submitted here runs before the pass that three.js is recording. */
  run(phase: Phase): void {
    const { internals } = this;
    const { device } = internals;
    const pyramid = (this.#pyramid ??= new DepthPyramid(device, this.#onFailure));
    if (phase === 'late' && this.waiting.early.size > 0) this.run('early');
    const found = phase === 'late' ? internals.depth : undefined;
    const depth = found && pyramid.canReduce(found) ? found : undefined;
    // A list of the view round this one must wait for that view's depth.
    const lists = [...this.waiting[phase]].filter((list) => phase === 'early' || list.nesting === internals.nesting);
    const record = (encoder: GPUCommandEncoder) => {
      const pass = encoder.beginComputePass({ label: 'Brazier instances' });
      const buffer = depth ? pyramid.reduce(pass, depth, internals.nesting) : pyramid.empty;
      for (const list of lists) {
        this.waiting[phase].delete(list);
        list.record(pass, phase, buffer);
      }
      pass.end();
    };
    if (depth) {
      internals.interrupt(record);
      return;
    }
    const encoder = device.createCommandEncoder();
    record(encoder);
    device.queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.#pyramid?.dispose();
  }
}

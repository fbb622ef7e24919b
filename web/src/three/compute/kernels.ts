import { shaderStage } from '../../gpu/constants.js';

/** Compute pipelines that share a module and one bind group. They compile in the background. */
export class Kernels<Name extends string> {
  /** Undefined until all are ready. */
  pipelines: Record<Name, GPUComputePipeline> | undefined;
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;

  constructor(
    device: GPUDevice,
    code: string,
    names: Name[],
    bindings: Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[],
    onFailure: (error: unknown) => void,
  ) {
    const entries = bindings.map((entry, binding) => ({ ...entry, binding, visibility: shaderStage.compute }));
    this.#device = device;
    this.#layout = device.createBindGroupLayout({ entries });
    const layout = device.createPipelineLayout({ bindGroupLayouts: [this.#layout] });
    const module = device.createShaderModule({ label: 'Brazier instances', code });
    const compile = async (entryPoint: Name) =>
      [entryPoint, await device.createComputePipelineAsync({ layout, compute: { module, entryPoint } })] as const;
    Promise.all(names.map(compile)).then((all) => {
      this.pipelines = Object.fromEntries(all) as Record<Name, GPUComputePipeline>;
    }, onFailure);
  }

  bind(resources: (GPUBuffer | GPUTextureView)[]): GPUBindGroup {
    const entries = resources.map((each, binding) => ({ binding, resource: 'size' in each ? { buffer: each } : each }));
    return this.#device.createBindGroup({ layout: this.#layout, entries });
  }

  dispatch(pass: GPUComputePassEncoder, name: Name, x = 1, y = 1): void {
    pass.setPipeline((this.pipelines as Record<Name, GPUComputePipeline>)[name]);
    pass.dispatchWorkgroups(x, y);
  }
}

// The imports that make pipelines. They compile in the background, so that a page goes on drawing meanwhile.
import { BrazierError, messageOf } from '../core/errors.js';
import type { Memory } from '../engine/memory.js';
import type { ShaderText } from '../generated/types.js';
import { blends, formats } from './constants.js';
import type { Objects } from './objects.js';

export interface Pipeline {
  /** One that is wanted before it has compiled is made again, by the call that stalls the queue. */
  get(): GPUComputePipeline & GPURenderPipeline;
  isBuilt(): boolean;
}

/** src/effect/user_functions.cpp puts it before each name that the user's WGSL declares. */
const withoutPrefix = (text: string): string => text.replaceAll('hosts_own_', '');

/** A browser reuses a pipeline only once it has compiled, so a device's worlds take turns at those that can wait. */
const lastTurns = new WeakMap<GPUDevice, Promise<unknown>>();

export class Pipelines {
  readonly #device: GPUDevice;
  readonly #modules = new Map<string, GPUShaderModule>();
  /** Each comes to its error, if it has one. */
  #compiling: Promise<unknown>[] = [];
  /** Those that no first frame needs. Until they are wanted, they take turns. */
  readonly #waiting: (() => Promise<unknown>)[] = [];
  #background: Promise<unknown> | undefined;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  imports(objects: Objects, memory: Memory) {
    const device = this.#device;
    const layoutOf = (group: number) =>
      device.createPipelineLayout({ bindGroupLayouts: [objects.get<GPUBindGroupLayout>(group)] });
    return {
      wantEveryPipeline: () => {
        this.#compiling.push(Promise.resolve(this.#background), ...this.#waiting.splice(0).map((begin) => begin()));
      },
      isBuilt: (pipeline: number) => objects.get<Pipeline>(pipeline).isBuilt(),
      createKernel: (
        source: number,
        sourceLength: number,
        entry: number,
        entryLength: number,
        group: number,
        later: number,
      ) => {
        const entryPoint = memory.text(entry, entryLength);
        const compute = { module: this.#module(memory.text(source, sourceLength)), entryPoint };
        const wanted = { label: entryPoint, layout: layoutOf(group), compute };
        return objects.add(
          this.#track(
            () => device.createComputePipelineAsync(wanted),
            () => device.createComputePipeline(wanted),
            later !== 0,
          ),
        );
      },
      createPipeline: (
        source: number,
        sourceLength: number,
        vertex: number,
        vertexLength: number,
        fragment: number,
        fragmentLength: number,
        group: number,
        colorFormat: number,
        depthFormat: number,
        samples: number,
        blend: number,
        reversedDepth: number,
        depthTest: number,
        depthWrite: number,
        cullBack: number,
        lines: number,
        writeMask: number,
        later: number,
      ) => {
        const module = this.#module(memory.text(source, sourceLength));
        const [color, depth] = [formats[colorFormat], formats[depthFormat]];
        const entryPoint = memory.text(fragment, fragmentLength);
        const nearer = reversedDepth ? 'greater-equal' : 'less-equal';
        const wanted: GPURenderPipelineDescriptor = {
          label: entryPoint,
          layout: layoutOf(group),
          vertex: { module, entryPoint: memory.text(vertex, vertexLength) },
          fragment: entryPoint
            ? { module, entryPoint, targets: color ? [{ format: color, blend: blends[blend], writeMask }] : [] }
            : undefined,
          primitive: { topology: lines ? 'line-list' : 'triangle-list', cullMode: cullBack ? 'back' : 'none' },
          depthStencil: depth && {
            format: depth,
            depthWriteEnabled: depthWrite !== 0,
            depthCompare: depthTest ? nearer : 'always',
          },
          multisample: { count: samples },
        };
        return objects.add(
          this.#track(
            () => device.createRenderPipelineAsync(wanted),
            () => device.createRenderPipeline(wanted),
            later !== 0,
          ),
        );
      },
    };
  }

  /** Waits for all that are wanted, and returns the first error among them. */
  async settle(): Promise<unknown> {
    const wanted = [...this.#compiling];
    const errors = await Promise.all(wanted);
    this.#compiling = this.#compiling.filter((each) => !wanted.includes(each));
    return errors.find((error) => error !== undefined);
  }

  /** The same, but it throws. `functions` is the user's WGSL, with which some modules begin. */
  async finish(functions: ShaderText = {}): Promise<void> {
    const modules = [...this.#modules];
    this.#modules.clear();
    const failure = await this.settle();
    if (failure === undefined) return;

    const { name = 'wgsl', text = '' } = functions;
    for (const [source, module] of modules) {
      const error = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
      if (!error) continue;
      if (text === '' || !withoutPrefix(source).startsWith(text))
        throw new BrazierError('gpuFailure', `a shader was refused: ${error.message}`);
      const line = error.lineNum <= text.split('\n').length ? `:${error.lineNum}` : '';
      throw new BrazierError('badArgument', `${name}${line}: ${withoutPrefix(error.message)}`);
    }
    throw new BrazierError('gpuFailure', `could not create a pipeline: ${messageOf(failure)}`);
  }

  /** Begins on those that can wait, one at a time. */
  buildTheRest(): void {
    const turn = () => (this.#background ??= this.#compileTheRest());
    lastTurns.set(this.#device, Promise.resolve(lastTurns.get(this.#device)).then(turn));
  }

  #module(code: string): GPUShaderModule {
    let module = this.#modules.get(code);
    if (!module) this.#modules.set(code, (module = this.#device.createShaderModule({ code })));
    return module;
  }

  /** Begins no more. */
  close(): void {
    this.#waiting.length = 0;
  }

  async #compileTheRest(): Promise<unknown> {
    let failure: unknown;
    for (let begin; (begin = this.#waiting.shift());) failure = (await begin()) ?? failure;
    return failure;
  }

  #track<T>(compile: () => Promise<T>, makeNow: () => T, later: boolean): { get(): T; isBuilt(): boolean } {
    let pipeline: T | undefined;
    const begin = () =>
      compile().then(
        (made) => void (pipeline ??= made),
        (error: unknown) => error,
      );
    if (later) this.#waiting.push(begin);
    else this.#compiling.push(begin());
    return { get: () => (pipeline ??= makeNow()), isBuilt: () => pipeline !== undefined };
  }
}

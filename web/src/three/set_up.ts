// Chooses the back end and the presenters for a renderer, and downloads only those.
import { REVISION, type WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { BrazierError, refuse } from '../core/errors.js';
import type { World, WorldOptions } from '../index.js';
import type { ComputePresenter } from './compute/compute_presenter.js';
import type { Driver } from './instances/drawing/content.js';
import { ListPresenter } from './list/list_presenter.js';
import type { Shading } from './list/shading.js';
import { release } from './scene/release.js';

/** A `WebGLRenderer` or a `WebGPURenderer`, of any release. */
export interface Renderer {
  readonly domElement: unknown;
  getRenderTarget(): unknown;
  /** @internal */
  readonly transparent?: boolean;
  /** @internal */
  readonly xr?: { isPresenting?: boolean };
}

/** @internal */
export interface Presenters {
  renderer: Renderer;
  backend: string;
  list: ListPresenter;
  instancing: Driver;
  compute?: ComputePresenter;
  /** That the world was made with. */
  options: WorldOptions;
}

const isWebGl = (renderer: Renderer): renderer is WebGLRenderer => 'isWebGLRenderer' in Object(renderer);
const isWebGpu = (renderer: Renderer): renderer is WebGPURenderer => 'isWebGPURenderer' in Object(renderer);

function demandRelease(kind: string, least: number): void {
  if (release >= least) return;
  throw new BrazierError('badArgument', `Brazier takes a ${kind} from three.js r${least} on, and this is r${REVISION}`);
}

/** A renderer, and why its effects must be evaluated on the CPU if they must. */
type Checked =
  { renderer: WebGLRenderer | WebGPURenderer; reason: string } | { renderer: WebGPURenderer; reason?: undefined };

/** It throws if effects cannot be drawn at all. */
async function check(renderer: Renderer): Promise<Checked> {
  if (isWebGl(renderer)) {
    demandRelease('WebGLRenderer', 147);
    if (!('texStorage3D' in renderer.getContext()))
      throw new BrazierError('noGpu', 'Brazier needs WebGL 2, and this renderer has only WebGL 1');
    return { renderer, reason: 'WebGLRenderer has no compute shaders' };
  }
  if (!isWebGpu(renderer)) return refuse('the renderer', 'a WebGLRenderer or a WebGPURenderer', renderer);
  demandRelease('WebGPURenderer', 171);
  try {
    if (!renderer.hasInitialized()) await renderer.init(); // Some releases throw if asked twice.
  } catch (cause) {
    throw new BrazierError('noGpu', 'three.js could start neither WebGPU nor WebGL 2', { cause });
  }
  const reason = (await import('./compute/compute_presenter.js')).obstacleIn(renderer);
  return reason === undefined ? { renderer } : { renderer, reason };
}

async function join({ renderer, reason }: Checked, world: World, options: WorldOptions): Promise<Presenters> {
  const { shading, instancing }: { shading: Shading; instancing: Driver } = isWebGpu(renderer)
    ? (await import('./nodes/index.js')).partsFor(renderer)
    : (await import('./webgl/index.js')).partsFor(renderer);
  const list = new ListPresenter(world, renderer, shading);
  if (reason !== undefined) return { renderer, options, list, instancing, backend: `cpu: ${reason}` };
  const { ComputePresenter, GpuCulling } = await import('./compute/compute_presenter.js');
  instancing.gpuLists = new GpuCulling(renderer, (message) => world.link.log(message));
  const compute = new ComputePresenter(world, renderer, options.target ?? {}, Boolean(options.functions?.text));
  const backend = 'webgpu: its compute shaders share the device of three.js';
  return { renderer, options, list, instancing, compute, backend };
}

/** @internal */
export async function setUp(renderer: Renderer, given: WorldOptions): Promise<[World, Presenters]> {
  let checked = await check(renderer);
  if (checked.reason !== undefined && given.backend === 'webgpu')
    throw new BrazierError('noGpu', `the back end "webgpu" was asked for, but ${checked.reason}`);
  if (given.backend === 'cpu') checked = { ...checked, reason: 'the option "backend" asks for it' };
  if (checked.reason !== undefined) {
    const { createWorld } = await import('../cpu.js');
    const world = await createWorld({ ...given, backend: 'cpu' });
    return [world, await join(checked, world, given)];
  }
  const [{ createWorld }, { Internals }] = await Promise.all([
    import('../both.js'),
    import('./compute/compute_presenter.js'),
  ]);
  const { device, ownTarget } = new Internals(checked.renderer);
  const options = { ...given, target: { ...ownTarget, ...given.target } };
  const world = await createWorld(device, options);
  return [world, await join(checked, world, options)];
}

/** @internal For a world that had another renderer. */
export async function presentersFor(renderer: Renderer, world: World, options: WorldOptions): Promise<Presenters> {
  const checked = await check(renderer);
  if (world.backend === 'cpu')
    return join({ ...checked, reason: checked.reason ?? 'the world began on it' }, world, options);
  if (checked.reason !== undefined)
    throw new BrazierError(
      'noGpu',
      `this world is on WebGPU, but ${checked.reason}; make a new one with createBrazier`,
    );
  const { Internals } = await import('./compute/compute_presenter.js');
  await world.replaceDevice(new Internals(checked.renderer).device);
  return join(checked, world, options);
}

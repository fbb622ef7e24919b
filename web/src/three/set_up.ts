// Chooses the back end and the presenters for a renderer, and downloads only those.
import { REVISION, type WebGLRenderer } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import { BrazierError, refuse } from '../core/errors.js';
import type { World, WorldOptions } from '../index.js';
import type { ComputePresenter } from './compute/compute_presenter.js';
import { ListPresenter } from './list/list_presenter.js';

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
  compute?: ComputePresenter;
  /** That the world was made with. */
  options: WorldOptions;
}

const oldest = { webGl: 147, webGpu: 171 };

const isWebGpu = (renderer: Renderer): renderer is WebGPURenderer => 'isWebGPURenderer' in renderer;

/** Why the renderer's effects must be evaluated on the CPU, or undefined if they need not. It throws if they cannot be drawn. */
async function reasonForCpu(renderer: Renderer): Promise<string | undefined> {
  if (
    typeof renderer !== 'object' ||
    !('isWebGLRenderer' in Object(renderer) || 'isWebGPURenderer' in Object(renderer))
  )
    refuse('the renderer', 'a WebGLRenderer or a WebGPURenderer', renderer);
  const [kind, least] = isWebGpu(renderer) ? ['WebGPURenderer', oldest.webGpu] : ['WebGLRenderer', oldest.webGl];
  if (parseInt(REVISION) < least)
    throw new BrazierError(
      'badArgument',
      `Brazier takes a ${kind} from three.js r${least} on, and this is r${REVISION}`,
    );
  if (!isWebGpu(renderer)) {
    if (!('texStorage3D' in (renderer as WebGLRenderer).getContext()))
      throw new BrazierError('noGpu', 'Brazier needs WebGL 2, and this renderer has only WebGL 1');
    return 'WebGLRenderer has no compute shaders';
  }
  try {
    if (!renderer.hasInitialized()) await renderer.init(); // Some releases throw if asked twice.
  } catch (cause) {
    throw new BrazierError('noGpu', 'three.js could start neither WebGPU nor WebGL 2', { cause });
  }
  return (await import('./compute/compute_presenter.js')).obstacleIn(renderer);
}

async function listPresenterFor(renderer: Renderer, world: World): Promise<ListPresenter> {
  const shading = isWebGpu(renderer)
    ? new (await import('./nodes/node_shading.js')).NodeShading(renderer)
    : new (await import('./webgl/webgl_shading.js')).WebGlShading(renderer as WebGLRenderer);
  return new ListPresenter(world, renderer, shading);
}

async function join(renderer: Renderer, world: World, options: WorldOptions, reason?: string): Promise<Presenters> {
  const list = await listPresenterFor(renderer, world);
  if (reason !== undefined) return { renderer, options, list, backend: `cpu: ${reason}` };
  const { ComputePresenter } = await import('./compute/compute_presenter.js');
  const compute = new ComputePresenter(
    world,
    renderer as WebGPURenderer,
    options.target ?? {},
    Boolean(options.functions?.text),
  );
  return { renderer, options, list, compute, backend: 'webgpu: its compute shaders share the device of three.js' };
}

/** @internal */
export async function setUp(renderer: Renderer, given: WorldOptions): Promise<[World, Presenters]> {
  const obstacle = await reasonForCpu(renderer);
  if (obstacle !== undefined && given.backend === 'webgpu')
    throw new BrazierError('noGpu', `the back end "webgpu" was asked for, but ${obstacle}`);
  const reason = given.backend === 'cpu' ? 'the option "backend" asks for it' : obstacle;
  if (reason !== undefined) {
    const { createWorld } = await import('../cpu.js');
    const world = await createWorld({ ...given, backend: 'cpu' });
    return [world, await join(renderer, world, given, reason)];
  }
  const [{ createWorld }, { Internals }] = await Promise.all([
    import('../both.js'),
    import('./compute/compute_presenter.js'),
  ]);
  const { device, ownTarget } = new Internals(renderer as WebGPURenderer);
  const options = { ...given, target: { ...ownTarget, ...given.target } };
  const world = await createWorld(device, options);
  return [world, await join(renderer, world, options)];
}

/** @internal For a world that had another renderer. */
export async function presentersFor(renderer: Renderer, world: World, options: WorldOptions): Promise<Presenters> {
  const reason = (await reasonForCpu(renderer)) ?? (world.backend === 'cpu' ? 'the world began on it' : undefined);
  if (reason === undefined) {
    const { Internals } = await import('./compute/compute_presenter.js');
    await world.replaceDevice(new Internals(renderer as WebGPURenderer).device);
  } else if (world.backend !== 'cpu') {
    throw new BrazierError('noGpu', `this world is on WebGPU, but ${reason}; make a new one with createBrazier`);
  }
  return join(renderer, world, options, reason);
}

import type { Mesh, Vector3 } from 'three';
import { BrazierError } from '../../core/errors.js';
import type * as brazier from '../../index.js';
import { type SurfaceShape, isSkinned, shapeOf } from './surface_shape.js';

export interface Surface extends Omit<SurfaceShape, 'arrays'> {
  mesh: brazier.Mesh;
}

const mostKept = 64;
const mostJoints = 1024;

function keyOf(part: Mesh, scale: Vector3): string {
  const { geometry } = part;
  const position = geometry.getAttribute('position');
  const { version } = 'data' in position ? position.data : position;
  return [geometry.id, geometry.index?.version, version, isSkinned(part), ...scale].join();
}

/** Lets copies of a model share a surface. It keeps those used last, and a play keeps its own in any case. */
export class SurfaceCache {
  readonly #world: brazier.World;
  /** From the one that was used longest ago. */
  readonly #surfaces = new Map<string, Surface>();

  constructor(world: brazier.World) {
    this.#world = world;
  }

  get(name: string, parts: Mesh[], scales: Vector3[]): Surface {
    const key = parts.map((part, at) => keyOf(part, scales[at] as Vector3)).join(' ');
    const surface = this.#surfaces.get(key) ?? this.#make(name, parts, scales);
    this.#surfaces.delete(key);
    this.#surfaces.set(key, surface);
    for (const [oldest, { mesh }] of this.#surfaces) {
      if (this.#surfaces.size <= mostKept) break;
      mesh.dispose();
      this.#surfaces.delete(oldest);
    }
    return surface;
  }

  #make(name: string, parts: Mesh[], scales: Vector3[]): Surface {
    const { arrays, ...shape } = shapeOf(parts, scales);
    if (shape.joints.length > mostJoints) {
      throw new BrazierError(
        'overLimit',
        `the surface "${name}" has ${shape.joints.length} joints, and may have ${mostJoints}: each rigid mesh is one, and so is each bone of each skinned mesh`,
      );
    }
    const { positions, indices, ...skin } = arrays;
    return { ...shape, mesh: this.#world.addMesh({ positions, indices }, skin) };
  }
}

import { Object3D } from 'three';
import type { ParticleSystem } from './particle_system.js';
import type { Json } from './parts/part.js';

export interface SerializationOptions {
  /** Names each image by its `url`, and does not embed it. */
  useUrlForImage?: boolean;
}

/** @internal Has three.js gather the materials and geometries of an object that is saved by itself. */
export function toRootJSON(write: (meta: Json) => unknown): Json {
  const holder = new Object3D();
  holder.children.push({ toJSON: write } as unknown as Object3D);
  const json = holder.toJSON() as Json;
  return { ...json, object: (json.object as { children: Json[] }).children[0] };
}

/** A system's place in the scene. */
export class ParticleEmitter extends Object3D {
  override readonly type = 'ParticleEmitter';
  system: ParticleSystem;

  constructor(system: ParticleSystem) {
    super();
    this.system = system;
  }

  /** With a copy of its system, which has yet to be added to a renderer. */
  override clone(recursive = true): this {
    return this.system.clone().emitter.copy(this, recursive) as this;
  }

  override dispose(): void {
    // It holds nothing.
  }

  /** The entries of one table of three.js's `meta`. */
  extractFromCache(cache: Record<string, Json>): Json[] {
    return Object.values(cache).map((entry) =>
      Object.fromEntries(Object.entries(entry).filter(([key]) => key !== 'metadata')),
    );
  }

  override toJSON(meta?: Json | string, options: SerializationOptions = {}): Json & ReturnType<Object3D['toJSON']> {
    type Saved = ReturnType<Object3D['toJSON']>;
    if (typeof meta !== 'object') return toRootJSON((own) => this.toJSON(own, options)) as Saved;
    const json = super.toJSON(meta as Parameters<Object3D['toJSON']>[0]);
    Object.assign(json.object, { ps: this.system.toJSON(meta, options) });
    return json;
  }
}

import type { Instance, Mesh, Scenery, World } from 'brazier';
import { among } from '../document/file_names.ts';
import type { Rig } from './rig.ts';

/** A scene does not tell its model's instance, so the puppet stands in for that, on a layer of its own. */
export const puppetLayer = 2;

/** An instance of a model that takes each stance of its rig. */
export class Puppet {
  readonly rig: Rig;
  readonly #scenery: Scenery;
  readonly #mesh: Mesh;
  readonly #instance: Instance;
  readonly #clips: string[];

  private constructor(rig: Rig, scenery: Scenery, mesh: Mesh) {
    this.rig = rig;
    this.#scenery = scenery;
    this.#mesh = mesh;
    this.#instance = scenery.add({ mesh, layers: puppetLayer });
    this.#clips = scenery.clips(mesh).map(({ name }) => name);
  }

  static async create(world: World, files: File[]): Promise<Puppet> {
    const [{ readGltf }, { Rig }, scenery] = await Promise.all([
      import('./gltf.ts'),
      import('./rig.ts'),
      world.scenery(),
    ]);
    const rig = new Rig(await readGltf(files));
    return new Puppet(rig, scenery, await scenery.loadModel(files[0] as File, among(files)));
  }

  follow(): void {
    const { position, rotation, clip, time } = this.rig.stance;
    const name = this.#clips[clip];
    this.#scenery.set(this.#instance, { position, rotation });
    if (name === undefined) this.#scenery.stopClips(this.#instance);
    else this.#scenery.playClip(this.#instance, name, { time, speed: 0 });
  }

  dispose(): void {
    this.#scenery.remove(this.#instance);
    this.#mesh.dispose();
  }
}

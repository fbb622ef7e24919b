import { Box3, Group } from 'three';
import type { Backdrop } from '../document/history.ts';
import { disposeOf, readGltf } from './gltf.ts';
import { modelOf } from './models.ts';
import { type Orbit, orbitAround } from './orbit.ts';
import { Rig } from './rig.ts';

/** The model behind the effect. Brazier's own scenes need compute shaders. */
export class WebGlBackdrop {
  readonly group = new Group();
  rig: Rig | undefined;
  #latest = 0;

  async show(backdrop: Backdrop | null): Promise<string | undefined> {
    const request = ++this.#latest;
    const files = await modelOf(backdrop);
    const rig = files && new Rig(await readGltf(files));
    if (request !== this.#latest) return undefined;
    if (this.rig) disposeOf(this.rig.object);
    this.rig = rig;
    const model = rig?.object;
    // Real lamps and daylight would turn it white.
    for (const light of model?.getObjectsByProperty('isLight', true) ?? []) light.layers.disableAll();
    if (model) this.group.add(model);
    return backdrop && !model
      ? 'The backdrop is a scene, which only WebGPU shows. A glTF model shows in both.'
      : undefined;
  }

  overview(): Orbit | undefined {
    const box = new Box3().setFromObject(this.group);
    return box.isEmpty() ? undefined : orbitAround(box);
  }
}

import { kindOf } from 'brazier';
import { Box3, Group, type Object3D } from 'three';
import { anywhere } from '../document/file_names.ts';
import type { Backdrop } from '../document/history.ts';
import { disposeOf, readGltf } from './gltf.ts';
import { type Orbit, orbitAround } from './orbit.ts';

/** The model behind the effect. Brazier's own scenes need compute shaders. */
export class WebGlBackdrop {
  readonly group = new Group();
  #model: Object3D | undefined;
  #latest = 0;

  async show(backdrop: Backdrop | null): Promise<string | undefined> {
    const request = ++this.#latest;
    const files = backdrop && 'files' in backdrop ? backdrop.files : [];
    const isModel = files[0] !== undefined && (await kindOf(files[0], anywhere)) === 'modelFile';
    const model = isModel ? (await readGltf(files)).scene : undefined;
    if (request !== this.#latest) return undefined;
    if (this.#model) disposeOf(this.#model);
    this.#model = model;
    // Real lamps and daylight would turn it white.
    for (const light of model?.getObjectsByProperty('isLight', true) ?? []) light.layers.disableAll();
    if (model) this.group.add(model);
    return backdrop && !isModel
      ? 'The backdrop is a scene, which only WebGPU shows. A glTF model shows in both.'
      : undefined;
  }

  overview(): Orbit | undefined {
    const box = new Box3().setFromObject(this.group);
    return box.isEmpty() ? undefined : orbitAround(box);
  }
}

// Models as three.js reads them.
import { LoadingManager, type Mesh, type Object3D, Texture } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { decoders } from '../document/decoders.ts';
import { findNamed } from '../document/file_names.ts';
import { standIn } from '../document/images.ts';
import { messageOf } from '../document/settings.ts';

export const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** The first file is the model. It can read the others and its own data, and nothing is ever fetched. */
export async function readGltf(files: File[]): Promise<GLTF> {
  const [main] = files as [File];
  const lent: string[] = [];
  const manager = new LoadingManager().setURLModifier((address) => {
    // The loader makes a blob of each image within a GLB.
    if (/^(data|blob):/i.test(address)) return address;
    const url = URL.createObjectURL(findNamed(files, decoded(address)) ?? new Blob([standIn]));
    lent.push(url);
    return url;
  });
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(decoders.meshopt);
    return await loader
      .setDRACOLoader(decoders.draco as object as DRACOLoader)
      .parseAsync(await main.arrayBuffer(), '');
  } catch (cause) {
    throw new Error(`${main.name}: three.js cannot read it: ${messageOf(cause)}`, { cause });
  } finally {
    for (const url of lent) URL.revokeObjectURL(url);
  }
}

export function disposeOf(model: Object3D): void {
  model.removeFromParent();
  model.traverse((part) => {
    if (!isMesh(part)) return;
    part.geometry.dispose();
    for (const material of [part.material].flat()) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}

// For compressed models. There is none for KTX2, whose transcoder evaluates text, which the page's policy forbids.
import type { Decoders } from 'brazier';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';

/** The calls that Brazier and GLTFLoader make of a DRACOLoader. */
interface Draco {
  preload(): unknown;
  decodeDracoFile(...values: unknown[]): unknown;
}

let loader: Promise<Draco> | undefined;

/** It needs three.js, so it is downloaded only for a model that uses it. */
const draco: Draco = {
  preload: () => undefined,
  decodeDracoFile(...values) {
    loader ??= import('three/addons/loaders/DRACOLoader.js').then(
      ({ DRACOLoader }) => new DRACOLoader().setWorkerLimit(1) as unknown as Draco,
    );
    loader.then((loaded) => loaded.decodeDracoFile(...values), values.at(-1) as (cause: unknown) => void);
  },
};

export const decoders = { meshopt: MeshoptDecoder, draco } satisfies Decoders;

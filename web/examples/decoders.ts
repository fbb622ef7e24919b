import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { KTX2Loader, type KTX2LoaderWorkerConfig } from 'three/addons/loaders/KTX2Loader.js';
import type { Decoders } from 'brazier';

// With no GPU format to choose from, it gives plain RGBA.
const ktx2 = new KTX2Loader();
ktx2.workerConfig = {} as KTX2LoaderWorkerConfig;

export const decoders: Decoders = {
  meshopt: MeshoptDecoder,
  draco: new DRACOLoader(),
  ktx2: (bytes) =>
    new Promise((resolve, reject) => {
      ktx2.parse(
        bytes.buffer,
        ({ image: { width, height }, mipmaps }) => {
          resolve({ width, height, rgba: mipmaps[0]?.data as Uint8Array });
        },
        reject,
      );
    }),
};

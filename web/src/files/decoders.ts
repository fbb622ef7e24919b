// The game's own decoders for compressed glTF, as src/formats/gltf/browser/decoders.cpp imports them.
import { BrazierError, messageOf, refuse } from '../core/errors.js';
import type { Memory } from '../engine/memory.js';
import { type Bytes, type Encoded, sameBytes } from './files.js';
import type { DecodeImage } from './images.js';

/** The decoders for compressed glTF. Each is needed only by the files that use it. */
export interface Decoders {
  /** `MeshoptDecoder`, from three.js or the meshoptimizer package. */
  meshopt?: {
    ready: Promise<unknown>;
    decodeGltfBuffer(
      to: Uint8Array,
      count: number,
      stride: number,
      from: Uint8Array,
      mode: string,
      filter: string,
    ): void;
  };
  /** A `DRACOLoader` of three.js's. */
  draco?: object;
  /** Gives the pixels of a KTX2 texture. */
  ktx2?: DecodeImage;
}

interface DracoAttribute {
  array: ArrayLike<number>;
  count: number;
  itemSize: number;
  /** Where rows are padded. */
  data?: { stride: number };
}

interface DracoGeometry {
  index: DracoAttribute | null;
  attributes: Partial<Record<string, DracoAttribute>>;
}

/** The call that GLTFLoader makes of it, which its published types leave out. */
interface DracoLoader {
  decodeDracoFile(
    bytes: ArrayBuffer,
    onDecoded: (geometry: DracoGeometry) => void,
    ids: Record<string, number>,
    types: Record<string, string | undefined>,
    colorSpace: undefined,
    onError: (cause: unknown) => void,
  ): unknown;
}

// In the order of the engine's enums.
const modes = ['ATTRIBUTES', 'TRIANGLES', 'INDICES'];
const filters = ['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'];
const firstComponentType = 5120;
const componentTypes = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32'];

/** @internal */
export function checkDecoders({ meshopt, draco, ktx2, ...others }: Decoders = {}): void {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined)
    throw new BrazierError('badArgument', `decoders has no "${unknown}"; it has meshopt, draco and ktx2`);
  if (meshopt && !('decodeGltfBuffer' in Object(meshopt))) refuse('decoders.meshopt', 'a MeshoptDecoder', meshopt);
  if (draco && !('decodeDracoFile' in Object(draco))) refuse('decoders.draco', 'a DRACOLoader', draco);
  if (ktx2 && typeof ktx2 !== 'function') refuse('decoders.ktx2', 'a function', ktx2);
}

/** Each attribute is named by its id. */
function decodeDraco(loader: DracoLoader, { bytes, attributes }: Encoded): Promise<DracoGeometry> {
  const ids: Record<string, number> = {};
  const types: Record<string, string | undefined> = {};
  for (let at = 0; at < attributes.length; at += 2) {
    const [id = 0, type = 0] = attributes.slice(at);
    ids[id] = id;
    types[id] = `${componentTypes[type - firstComponentType] ?? 'Float32'}Array`;
  }
  // The loader hands the buffer over to a worker.
  return new Promise((resolve, reject) =>
    loader.decodeDracoFile(bytes.slice().buffer, resolve, ids, types, undefined, reject),
  );
}

/** @internal The compressed meshes of one load. */
export class MeshDecoding {
  readonly #decoders: Decoders;
  readonly #memory: Memory;
  #meshes: { bytes: Bytes; geometry: DracoGeometry | BrazierError }[] = [];
  #passedLimit = '';
  #found: DracoGeometry | undefined;

  constructor(decoders: Decoders, memory: Memory) {
    this.#decoders = decoders;
    this.#memory = memory;
  }

  /** Past a limit, it decodes nothing. */
  async prepare(path: string, meshes: Encoded[], passedLimit: string): Promise<void> {
    const failure = (cause: unknown) => {
      const reason = messageOf((cause as { error?: unknown } | undefined)?.error ?? cause);
      return new BrazierError('badFile', `${path}: the Draco decoder failed: ${reason}`, { cause });
    };
    const decode = async (mesh: Encoded) => ({
      bytes: mesh.bytes,
      geometry: await decodeDraco(this.#decoders.draco as DracoLoader, mesh).catch(failure),
    });
    this.#passedLimit = `${path}: ${passedLimit}`;
    if (!passedLimit) this.#meshes = await Promise.all(meshes.map(decode));
    await this.#decoders.meshopt?.ready;
  }

  readonly imports = {
    decodeMeshopt: (
      to: number,
      count: number,
      stride: number,
      from: number,
      size: number,
      mode: number,
      filter: number,
    ): boolean => {
      const [decoded, encoded] = [this.#memory.span(to, count * stride), this.#memory.span(from, size)];
      try {
        this.#decoders.meshopt?.decodeGltfBuffer(
          decoded,
          count,
          stride,
          encoded,
          modes[mode] as string,
          filters[filter] as string,
        );
        return true;
      } catch {
        return false;
      }
    },

    findMesh: (from: number, size: number): void => {
      const bytes = this.#memory.span(from, size);
      const geometry = this.#meshes.find((mesh) => sameBytes(mesh.bytes, bytes))?.geometry;
      if (!geometry || geometry instanceof BrazierError)
        throw geometry ?? new BrazierError('badFile', this.#passedLimit);
      this.#found = geometry;
    },

    copyNumbers: (id: number, to: number): number => {
      const attribute = id < 0 ? this.#found?.index : this.#found?.attributes[id];
      if (!attribute) return 0;
      const { array, count, itemSize, data } = attribute;
      const numbers = new Float64Array(this.#memory.bytes.buffer, to, to === 0 ? 0 : count * itemSize);
      for (let at = 0; at < numbers.length; at++)
        numbers[at] = array[Math.floor(at / itemSize) * (data?.stride ?? itemSize) + (at % itemSize)] as number;
      return count * itemSize;
    },
  };
}

import { DataArrayTexture, DataTexture, LinearFilter, RGBAIntegerFormat, SRGBColorSpace, UnsignedIntType } from 'three';
import type { DrawList, TexturePatch } from '../../index.js';

function makeAtlas(width: number, height: number, layers: number): DataArrayTexture {
  const atlas = new DataArrayTexture(new Uint8Array(8 * width * height * layers), width, height, 2 * layers);
  return Object.assign(atlas, {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

function makeLooks(width: number, height: number): DataTexture {
  const looks = new DataTexture(new Uint32Array(4 * width * height), width, height, RGBAIntegerFormat, UnsignedIntType);
  return Object.assign(looks, { needsUpdate: true });
}

/** `left` and `layer` are where the patch's own layer and level lie. */
function write(texture: DataArrayTexture | DataTexture, patch: TexturePatch, left: number, layer: number): void {
  const { data, width, height } = texture.image;
  const texels = new Uint8Array((data as Uint8Array).buffer);
  const { bytes } = patch;
  const rowBytes = bytes.length / patch.height;
  for (let row = 0; row < patch.height; row++) {
    const first = (layer * height + patch.y + row) * width + left + patch.x;
    texels.set(bytes.subarray(row * rowBytes, (row + 1) * rowBytes), (first * rowBytes) / patch.width);
  }
  texture.needsUpdate = true;
}

/**
 * The atlas and the table of looks. WebGPURenderer cannot be given the mip levels of an array, so each layer is followed
 * by one that has its smaller levels side by side.
 */
export class NodeTextures {
  atlas = makeAtlas(1, 1, 1);
  looks = makeLooks(1, 1);
  revision: bigint | number = 0;
  #isAtlasUploaded = false;

  take({ atlas, looks, revision }: DrawList): void {
    if (revision === this.revision) return;
    if (atlas.isNew && atlas.layers > 0) {
      this.atlas.dispose();
      this.atlas = makeAtlas(atlas.width, atlas.height, atlas.layers);
      this.#isAtlasUploaded = false;
      this.atlas.onUpdate = () => (this.#isAtlasUploaded = true);
    }
    if (looks.isNew && looks.height > 0) {
      this.looks.dispose();
      this.looks = makeLooks(looks.width, looks.height);
    }
    for (const patch of atlas.patches) {
      const layer = 2 * patch.layer + Math.min(patch.level, 1);
      write(this.atlas, patch, atlas.width - (atlas.width >> Math.max(patch.level - 1, 0)), layer);
      if (this.#isAtlasUploaded) this.atlas.addLayerUpdate(layer);
    }
    for (const patch of looks.patches) write(this.looks, patch, 0, 0);
    this.revision = revision;
  }

  dispose(): void {
    this.atlas.dispose();
    this.looks.dispose();
  }
}

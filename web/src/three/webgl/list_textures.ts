import type { WebGLRenderer } from 'three';
import type { DrawList, TextureChanges } from '../../index.js';
import { withPlainUnpacking } from '../instances/drawing/gl_upload.js';
import { RawTexture } from './raw_texture.js';

/** The atlas and the table of looks. Only what has changed is uploaded. */
export class ListTextures {
  atlas: RawTexture;
  looks: RawTexture;
  revision: bigint | number = 0;
  readonly #renderer: WebGLRenderer;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.atlas = RawTexture.atlas(renderer, { width: 1, height: 1, layers: 1, levels: 1 });
    this.looks = RawTexture.flat(renderer, 1, 1, 'RGBA32UI');
  }

  take({ atlas, looks, revision }: DrawList): void {
    if (revision === this.revision) return;
    if (atlas.isNew && atlas.layers > 0) {
      this.atlas.dispose();
      this.atlas = RawTexture.atlas(this.#renderer, atlas);
    }
    if (looks.isNew && looks.height > 0) {
      this.looks.dispose();
      this.looks = RawTexture.flat(this.#renderer, looks.width, looks.height, 'RGBA32UI');
    }
    patch(this.atlas, atlas);
    patch(this.looks, looks);
    this.revision = revision;
  }

  dispose(): void {
    this.atlas.dispose();
    this.looks.dispose();
  }
}

function patch(texture: RawTexture, { patches }: TextureChanges): void {
  if (patches.length === 0) return;
  texture.whileBound((gl, target) => {
    withPlainUnpacking(gl, () => {
      for (const { x, y, width, height, layer, level, bytes } of patches) {
        if (target === gl.TEXTURE_2D_ARRAY) {
          gl.texSubImage3D(target, level, x, y, layer, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        } else {
          const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
          gl.texSubImage2D(target, level, x, y, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
        }
      }
    });
  });
}

import {
  Box3,
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';

export const recordWords = 16;
/** A record's four vectors, as the materials name them. */
export const recordAttributes = ['brazier_a', 'brazier_b', 'brazier_c', 'brazier_d'];

const leastRecords = 256;
const leastVertices = 192;
/** One that has been too large for so many views is made anew. */
const patience = 600;

/** Some records of a list, as instances. It cannot grow, so `suits` says when to make another. */
export class RecordGeometry extends InstancedBufferGeometry {
  readonly #buffer: InstancedInterleavedBuffer;
  readonly #vertices: number;
  #viewsTooLarge = 0;

  constructor(count = 0, vertices = 3) {
    super();
    const words = new Uint32Array(recordWords * Math.max(Math.ceil(1.5 * count), leastRecords));
    this.#buffer = new InstancedInterleavedBuffer(words, recordWords);
    recordAttributes.forEach((name, at) =>
      this.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * at)),
    );
    // Nothing reads it, but a node material asks for it.
    this.#vertices = Math.max(vertices, leastVertices);
    this.setAttribute('position', new BufferAttribute(new Float32Array(3 * this.#vertices), 3));
    this.boundingBox = new Box3(); // An empty one adds nothing to the scene's.
    this.boundingSphere = new Sphere();
    this.instanceCount = 0;
    this.setDrawRange(0, vertices);
    if (count > 0) this.#buffer.setUsage(DynamicDrawUsage);
  }

  suits(count: number, vertices: number): boolean {
    const capacity = this.#buffer.count;
    this.#viewsTooLarge = capacity > 4 * Math.max(count, leastRecords) ? this.#viewsTooLarge + 1 : 0;
    return count <= capacity && vertices <= this.#vertices && this.#viewsTooLarge < patience;
  }

  /** It takes a copy, since three.js may draw a mirror's view before it uploads this one's. */
  fill(words: Uint32Array, vertices: number): void {
    const buffer = this.#buffer;
    buffer.array.set(words);
    buffer.needsUpdate = true;
    this.setDrawRange(0, vertices);
    if ('addUpdateRange' in (buffer as object)) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, words.length);
    } else {
      Object.assign(buffer, { updateRange: { offset: 0, count: words.length } });
    }
  }
}

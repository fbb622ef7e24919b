import { Box3, type BufferAttribute, type BufferGeometry, type Mesh, Vector3 } from 'three';
import type { Pool } from './table.js';

export type Morphed = Pick<Mesh, 'geometry'> & Partial<Pick<Mesh, 'morphTargetInfluences' | 'morphTargetDictionary'>>;

/** A frame holds weights in slots, as it does the rows of matrices. */
export const weightsPerSlot = 12;

const [base, shift] = [new Vector3(), new Vector3()];

const noShift = () => new Box3(new Vector3(), new Vector3());

/** How far a morph target moves a vertex's position or normal. The next call overwrites it. */
export function shiftOf(
  geometry: BufferGeometry,
  name: 'position' | 'normal',
  target: number,
  vertex: number,
): Vector3 {
  const attribute = geometry.morphAttributes[name]?.[target];
  if (!attribute) return shift.set(0, 0, 0);
  shift.fromBufferAttribute(attribute, vertex);
  return geometry.morphTargetsRelative
    ? shift
    : shift.sub(base.fromBufferAttribute(geometry.attributes[name] as BufferAttribute, vertex));
}

/** The morph targets of one mesh of a model. three.js applies them until a clip moves them, and then the shader does. */
export class Morphs {
  readonly geometry: BufferGeometry;
  readonly names: Record<string, number>;
  readonly rest: readonly number[];
  /** What three.js is given in place of the mesh's weights, once they are stored. */
  readonly zeros: number[];
  /** As the rig is posed. */
  readonly weights: number[];
  /** In the pool, and that of their first slot in a frame. Zero until they are stored. */
  address = 0;
  slot = 0;
  readonly #vertices: number;
  /** Of each target's shifts. */
  readonly #boxes: Box3[];

  constructor({ geometry, morphTargetInfluences = [], morphTargetDictionary = {} }: Morphed) {
    this.geometry = geometry;
    this.names = morphTargetDictionary;
    this.rest = [...morphTargetInfluences];
    this.zeros = this.rest.map(() => 0);
    this.weights = [...this.rest];
    this.#vertices = geometry.attributes.position?.count ?? 0;
    this.#boxes = this.rest.map((_, target) => {
      const box = noShift();
      for (let vertex = 0; vertex < this.#vertices; vertex++)
        box.expandByPoint(shiftOf(geometry, 'position', target, vertex));
      return box;
    });
  }

  /** Each vertex has a texel for its normal, and then two for each target. */
  store(pool: Pool): void {
    const { geometry, rest } = this;
    const { normal } = geometry.attributes;
    const texels = 1 + 2 * rest.length;
    this.address = pool.allot(texels * this.#vertices);
    for (let vertex = 0; vertex < this.#vertices; vertex++) {
      let at = 4 * (this.address + texels * vertex);
      if (normal)
        shift
          .fromBufferAttribute(normal, vertex)
          .divideScalar(shift.lengthSq() || 1)
          .toArray(pool.floats, at);
      for (const target of rest.keys()) {
        shiftOf(geometry, 'position', target, vertex).toArray(pool.floats, (at += 4));
        shiftOf(geometry, 'normal', target, vertex).toArray(pool.floats, (at += 4));
      }
    }
  }

  weightsIn(frame: Float32Array): Float32Array {
    return frame.subarray(weightsPerSlot * this.slot, weightsPerSlot * this.slot + this.rest.length);
  }

  /** Holds the shift of every vertex in a frame. While the game sets the weights, it allows for any one target in full too. */
  shiftsIn(frame: Float32Array): Box3 {
    const [sum, weights] = [noShift(), this.address ? this.weightsIn(frame) : this.rest];
    this.#boxes.forEach(({ min, max }, target) => {
      const weight = weights[target] as number;
      sum.min.addScaledVector(weight < 0 ? max : min, weight);
      sum.max.addScaledVector(weight < 0 ? min : max, weight);
    });
    return this.address ? sum : this.#boxes.reduce((all, box) => all.union(box), sum);
  }
}

import { Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { BrazierError } from '../../core/errors.js';
import type * as brazier from '../../index.js';
import type { Pose } from './pose.js';
import type { Surface, SurfaceCache } from './surface_cache.js';
import { type ShapePart, isSkinned } from './surface_shape.js';

/** Scales are rounded to so many steps of a doubling, so that copies of a model can share a surface. */
const scaleSteps = 8;

const matrix = new Matrix4();

const isPart = (object: Object3D): object is Mesh => 'isMesh' in object && !('isInstancedMesh' in object);

function partsOf(model: Object3D): Mesh[] {
  const parts: Mesh[] = [];
  const add = (object: Object3D) => {
    if (isPart(object) && object.geometry.hasAttribute('position')) parts.push(object);
    for (const child of object.children) if (child.visible) add(child);
  };
  add(model);
  if (parts.length === 0) throw new BrazierError('badArgument', `the surface "${model.name}" has no meshes`);
  return parts;
}

const showsIn = (object: Object3D | null, model: Object3D): boolean =>
  object === model || (object !== null && object.visible && showsIn(object.parent, model));

/** From a part's geometry to the world, for the vertices that follow one bone. It is valid until the next call. */
function toWorld(part: Mesh, bone: number): Matrix4 {
  const joint = isSkinned(part) ? part.skeleton.bones[bone] : undefined;
  (joint ?? part).updateWorldMatrix(true, false);
  if (!joint || !isSkinned(part)) return matrix.copy(part.matrixWorld);
  const { skeleton, bindMatrix, bindMatrixInverse, bindMode, matrixWorld } = part;
  matrix.multiplyMatrices(joint.matrixWorld, skeleton.boneInverses[bone] as Matrix4).multiply(bindMatrix);
  if (bindMode === 'attached') return matrix;
  part.updateWorldMatrix(true, false);
  return matrix.premultiply(bindMatrixInverse).premultiply(matrixWorld);
}

/** As shares of the largest. The X of a part that is mirrored in the play's space is negative. */
function scalesOf(parts: Mesh[], toPlay: Matrix4): Vector3[] {
  const measures = parts.map((part) => {
    const own = toWorld(part, isSkinned(part) ? part.geometry.getAttribute('skinIndex').getX(0) : 0);
    const sign = own.determinant() * toPlay.determinant() < 0 ? -1 : 1;
    return { sign, scale: new Vector3().setFromMatrixScale(own) };
  });
  const largest = measures.reduce((most, { scale }) => Math.max(most, ...scale), 0);
  // A part that has yet to grow from nothing counts as whole.
  const rounded = (length: number) => 2 ** (Math.round(scaleSteps * Math.log2(length / largest || 1)) / scaleSteps);
  return measures.map(({ sign, scale }) => scale.set(sign * rounded(scale.x), rounded(scale.y), rounded(scale.z)));
}

/** Keeps one play's surface in the pose of a model's bones and parts. */
export class ModelSurface {
  readonly model: Object3D;
  readonly #parts: Mesh[];
  readonly #surface: Surface;
  readonly #fromHome = new Matrix4();
  readonly #toPlay = new Matrix4();
  readonly #matrices: Float32Array;

  /** `pose` is the play's. */
  constructor(model: Object3D, cache: SurfaceCache, toHome: Matrix4, pose: Pose | undefined) {
    this.model = model;
    this.#parts = partsOf(model);
    this.#place(toHome, pose);
    this.#surface = cache.get(model.name, this.#parts, scalesOf(this.#parts, this.#toPlay));
    this.#matrices = new Float32Array(16 * this.#surface.joints.length);
  }

  get mesh(): brazier.Mesh {
    return this.#surface.mesh;
  }

  /** `pose` is the play's, if that has changed. */
  bend(play: brazier.Play, toHome: Matrix4, pose: Pose | undefined): void {
    this.#place(toHome, pose);
    this.#surface.joints.forEach(({ part, bone }, number) => {
      this.#jointToWorld(part, bone)
        .premultiply(this.#toPlay)
        .toArray(this.#matrices, 16 * number);
    });
    play.setJoints(this.#matrices);
  }

  #place(toHome: Matrix4, pose: Pose | undefined): void {
    if (pose) this.#fromHome.compose(pose.position, pose.rotation, pose.scale).invert();
    this.#toPlay.multiplyMatrices(this.#fromHome, toHome);
  }

  /** A play's triangles are fixed, so those of a part that has gone shrink into one that is still there. */
  #jointToWorld(part: number, bone: number): Matrix4 {
    const own = this.#parts[part] as Mesh;
    const host = showsIn(own, this.model) ? -1 : this.#parts.findIndex((each) => showsIn(each, this.model));
    const { toGeometry, core } = this.#surface.parts[host < 0 ? part : host] as ShapePart;
    if (host < 0) return toWorld(own, bone).multiply(toGeometry);
    return toWorld(this.#parts[host] as Mesh, core.bone).multiply(core.shrink);
  }
}

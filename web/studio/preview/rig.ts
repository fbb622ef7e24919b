// A model's clips and joints. three.js poses it for both back ends, since a stage does not tell a model's skin.
import { AnimationMixer, Group, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { type Pose, type Stance, resting } from './poses.ts';
import { Skin } from './skin.ts';

/** As the file spells it. */
const nameOf = ({ userData }: Object3D) => userData.name as string | undefined;

export class Rig {
  readonly object = new Group();
  readonly clips: string[];
  readonly joints: string[];
  /** The last that it took, with a time that is within the clip. */
  stance = resting;
  readonly #gltf: GLTF;
  readonly #mixer: AnimationMixer;
  readonly #nodes: Object3D[] = [];
  #skin: Skin | undefined;

  constructor(gltf: GLTF) {
    this.#gltf = gltf;
    this.#mixer = new AnimationMixer(gltf.scene);
    this.object.add(gltf.scene);
    gltf.scene.traverse((node) => {
      // A skin's bounds are those of one pose.
      node.frustumCulled = false;
      if (node !== gltf.scene && nameOf(node) !== undefined) this.#nodes.push(node);
    });
    this.clips = gltf.animations.map(({ name }) => name);
    this.joints = this.#nodes.map((node) => nameOf(node) ?? '');
  }

  get skin(): Skin {
    this.object.updateMatrixWorld(true);
    return (this.#skin ??= new Skin(this.object));
  }

  take(stance: Stance): void {
    const clip = this.#gltf.animations[stance.clip];
    if (stance.clip !== this.stance.clip) {
      this.#mixer.stopAllAction();
      if (clip) this.#mixer.clipAction(clip).play();
    }
    this.stance = { ...stance, time: clip && clip.duration > 0 ? stance.time % clip.duration : 0 };
    this.#mixer.setTime(this.stance.time);
    this.object.position.set(...stance.position);
    this.object.quaternion.set(...stance.rotation);
    this.object.updateMatrixWorld(true);
  }

  /** In the world. */
  joint(number: number): Pose {
    const [position, rotation] = [new Vector3(), new Quaternion()];
    (this.#nodes[number]?.matrixWorld ?? new Matrix4()).decompose(position, rotation, new Vector3());
    const { x, y, z, w } = rotation.normalize();
    return { position: position.toArray(), rotation: [x, y, z, w] };
  }
}

import { AdditiveAnimationBlendMode, type AnimationClip, type InstancedMesh, type LOD, Matrix4, Object3D } from 'three';
import { BrazierError, refuse } from '../../core/errors.js';
import { decompose } from '../scene/pose.js';
import { checkKind } from './data/checks.js';
import type { ClipOptions, ClipState, Clips } from './data/clips.js';
import { type Ids, partsWord } from './data/records.js';
import { isSkinned, loadedName } from './data/rig.js';
import { type Part, type Source, morphedKind, rigidKind, skinnedKind } from './drawing/content.js';
import { type Home, Instances } from './instances.js';
import { showsNode } from './picking.js';

/** What `GLTFLoader` gives, or any object with the clips that it has. */
export type Model = Object3D | { scene: Object3D; animations?: AnimationClip[] };

/** The shader has their bits as a float. */
const mostSwitches = 24;
const [matrix, pose] = [new Matrix4(), new Matrix4()];

function sceneOf(model: Model): Object3D {
  const scene = 'scene' in Object(model) ? (model as { scene: Object3D }).scene : model;
  checkKind(scene, 'Object3D', 'the model');
  return scene as Object3D;
}

/** Copies of a whole model, each of which can play its clips. */
export class InstancedModel extends Instances {
  readonly #home: Home;
  readonly #scene: Object3D;
  readonly #clips: Clips;
  /** The joint of each prop. */
  readonly #props = new Map<Object3D, { joint: string; parts: Part[]; switch: Object3D }[]>();
  readonly #joints = new Map<Object3D, { id: number; slot: number }>();

  /** @internal */
  constructor(home: Home, model: Model, count: number) {
    const scene = sceneOf(model);
    super(home, true);
    this.#home = home;
    this.#scene = scene;
    this.#clips = this.content.population.clips as Clips;
    this.name = scene.name;
    this.animations = [...(model.animations ?? [])];
    this.parts.push(...this.#partsOf(scene));
    if (this.parts.length === 0) refuse('the model', 'one that has a mesh', scene.name);
    this.castShadow = this.parts.some(({ source }) => source.castShadow);
    this.receiveShadow = this.parts.some(({ source }) => source.receiveShadow);
    this.count = count;
  }

  /**
   * From this distance on, an instance is drawn as `model`, whose joints have the same names. With none, its own meshes
   * are simplified as far as can hardly be seen there.
   */
  addLevel(distance: number, model?: Model): this {
    if (!model) return this.insertLevel(distance, undefined, ({ slot }) => this.#restOf(slot).getMaxScaleOnAxis());
    const props = [...this.#props.values()].flat().flatMap(({ parts }) => parts);
    return this.insertLevel(distance, () => [...this.#partsOf(sceneOf(model), undefined, true), ...props]);
  }

  /** Takes one of `animations` by its name, or any clip for these joints. It is baked when it is first played. */
  playClip(ids: Ids, clip: string | AnimationClip, options: ClipOptions = {}): void {
    this.#clips.play(this.records.checkAll(ids), this.#clipOf(clip), options);
  }

  /** They go back to the pose that the model had. */
  stopClips(ids: Ids, options: Pick<ClipOptions, 'fade'> = {}): void {
    this.#clips.play(this.records.checkAll(ids), undefined, options);
  }

  /** Call it while loading, to spare a clip's first play the time that baking takes. */
  bakeClip(clip: string | AnimationClip): void {
    this.#clips.bake(this.#clipOf(clip));
    this.#clips.catchUp(); // The others need room for any morph weights that it moves.
  }

  /** The clip that an instance is playing, if any, and how far it has come. */
  getClipAt(id: number): ClipState | undefined {
    this.records.check(id);
    return this.#clips.stateOf(id);
  }

  /** Where a joint or any other node is now, in this object's space. */
  getJointMatrixAt(id: number, name: string, into: Matrix4): Matrix4 {
    return this.#placeOf(id, this.#slotOf(name), into);
  }

  /**
   * A new child of this object, which follows a joint in each update until you remove it or delete the instance. Play an
   * effect on it, or add a light to it.
   */
  jointAt(id: number, name: string): Object3D {
    this.records.check(id);
    const slot = this.#slotOf(name);
    const joint = Object.assign(new Object3D(), { name });
    this.#joints.set(joint, { id, slot });
    this.add(joint);
    this.#moveJoint(joint, id, slot);
    this.#home.chores.add(this.#moveJoints);
    return joint;
  }

  /** Draws `prop` as a child of a joint, for these instances. The GPU moves it, so thousands cost the CPU nothing. */
  attachAt(ids: Ids, joint: string, prop: Object3D): void {
    checkKind(prop, 'Object3D', 'the prop');
    const [all, known] = [this.records.checkAll(ids), this.#props.get(prop) ?? []];
    let own = known.find((each) => each.joint === joint);
    if (!own) {
      const parent = this.#clips.rig.find(joint);
      const toggle = Object.assign(new Object3D(), { visible: false });
      this.#bitOf(toggle);
      const parts = this.#partsOf(prop, parent).map((part) => ({ ...part, lineage: [toggle, ...part.lineage] }));
      for (const level of this.content.levels) level.parts.push(...parts);
      this.#props.set(prop, [...known, (own = { joint, parts, switch: toggle })]);
    }
    this.#show(all, own.switch, true);
  }

  /** From any joint. */
  detachAt(ids: Ids, prop: Object3D): void {
    const all = this.records.checkAll(ids);
    for (const own of this.#props.get(prop) ?? []) this.#show(all, own.switch, false);
  }

  /** Shows or hides a node of the model, with all below it, for these instances. For the others, its `visible` counts. */
  setPartVisibleAt(ids: Ids, name: string, isVisible: boolean): void {
    const node =
      this.#scene.getObjectByName(name) ??
      this.#scene.getObjectByName(loadedName(name)) ??
      refuse('the name', 'that of a node of the model', name);
    this.#show(this.records.checkAll(ids), node, isVisible);
  }

  /** Removes an instance, and the objects that follow its joints. */
  override deleteInstance(id: number): void {
    super.deleteInstance(id);
    for (const [joint, own] of this.#joints) if (own.id === id) joint.removeFromParent();
  }

  override dispose(): void {
    super.dispose();
    for (const joint of this.#joints.keys()) joint.removeFromParent();
    this.#joints.clear();
  }

  #clipOf(given: string | AnimationClip): AnimationClip {
    const clip = typeof given === 'string' ? this.animations.find(({ name }) => name === given) : given;
    if (!clip || !('tracks' in Object(clip))) {
      const names = this.animations.map(({ name }) => name);
      const named =
        names.length > 0
          ? `or a name among [${names.join(', ')}]`
          : 'since the model came with none (give `instance` the whole glTF, not its scene)';
      refuse('the clip', `an AnimationClip, ${named}`, given);
    }
    if (clip.blendMode === AdditiveAnimationBlendMode) refuse('the clip', 'one that is not additive', clip.name);
    return clip;
  }

  /** With `isLevel`, its nodes stand for the model's own of the same names. */
  #partsOf(tree: Object3D, parent?: Object3D, isLevel = false): Part[] {
    const { rig } = this.#clips;
    const copies = rig.graft(tree, parent, isLevel);
    const parts: Part[] = [];
    const visit = (node: Object3D, above: Object3D[]) => {
      const lineage = [...above, (isLevel && node.name ? this.#scene.getObjectByName(node.name) : undefined) ?? node];
      if ('isMesh' in node || 'isLine' in node || 'isPoints' in node) {
        const source = node as Object3D as Source;
        const { slot, morphs } = rig.addMesh(source, copies, isLevel);
        const kind = (isSkinned(source) ? skinnedKind : rigidKind) | (morphs ? morphedKind : 0);
        const count = 'isInstancedMesh' in node ? (node as InstancedMesh).count : 1;
        if (count > 0) parts.push({ source, kind, slot, morphs, copies: count, isMirrored: false, lineage });
      }
      if ('isSprite' in node) rig.leaveOut(`the sprite "${node.name}"`);
      if ((node as Partial<InstancedMesh>).instanceColor) rig.leaveOut(`the colours of the copies in "${node.name}"`);
      const coarser = (node as Partial<LOD>).levels?.slice(1) ?? [];
      for (const child of node.children) if (!coarser.some(({ object }) => object === child)) visit(child, lineage);
    };
    visit(tree, []);
    rig.sampler()(0);
    return parts.map((part) => ({
      ...part,
      lineage: part.lineage.slice(1), // The game may well have hidden the original.
      isMirrored: this.#restOf(part.slot, false).determinant() < 0,
    }));
  }

  #restOf(slot: number, resets = true): Matrix4 {
    const { rig } = this.#clips;
    if (resets) rig.sampler()(0);
    return rig.matrixOf(slot, pose);
  }

  #bitOf(node: Object3D): number {
    const { switches } = this.content;
    if (!switches.has(node) && switches.size === mostSwitches)
      throw new BrazierError('overLimit', `${mostSwitches} parts and props can differ among a model's instances`);
    return switches.get(node) ?? (switches.set(node, 1 << switches.size).get(node) as number);
  }

  #show(ids: number[], node: Object3D, isVisible: boolean): void {
    const [bit, { records }] = [this.#bitOf(node), this];
    for (const id of ids) {
      if (showsNode(this.content, id, node) === isVisible) continue;
      (records.table.words[records.at(id) + partsWord] as number) ^= bit;
      records.touch(id, partsWord);
    }
  }

  #slotOf(name: string): number {
    return this.#clips.rig.slotOf(this.#clips.rig.find(name));
  }

  #placeOf(id: number, slot: number, into: Matrix4): Matrix4 {
    this.#clips.catchUp();
    return this.getMatrixAt(id, into).multiply(this.#clips.poseOf(id, slot, pose));
  }

  #moveJoint(joint: Object3D, id: number, slot: number): void {
    const { position, quaternion: rotation, scale } = joint;
    decompose(this.#placeOf(id, slot, matrix), { position, rotation, scale });
    joint.visible = this.records.isShown(id);
  }

  readonly #moveJoints = (): boolean => {
    for (const [joint, { id, slot }] of this.#joints) {
      if (joint.parent === this) this.#moveJoint(joint, id, slot);
      else this.#joints.delete(joint);
    }
    return this.#joints.size > 0;
  };
}

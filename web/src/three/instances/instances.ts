import {
  type Box3,
  type BufferAttribute,
  Color,
  type ColorRepresentation,
  Group,
  type Intersection,
  type Matrix4,
  Object3D,
  type Raycaster,
  Sphere,
} from 'three';
import { BrazierError, refuse } from '../../core/errors.js';
import type { Link } from '../../engine/link.js';
import { checkKind, checkedNumber } from './data/checks.js';
import { Clips } from './data/clips.js';
import { Population } from './data/population.js';
import { type Ids, Records } from './data/records.js';
import { Rig, componentOf } from './data/rig.js';
import { type TweenOptions, Tweens, allChannels, colorChannels, poseChannels } from './data/tweens.js';
import { type Content, type Part, type Setting, hasTriangles } from './drawing/content.js';
import { Presenter } from './drawing/presenter.js';
import { mostLevels } from './drawing/sight.js';
import type { InstanceEvents } from './events.js';
import { pick } from './picking.js';
import { simplified } from './simplify.js';

/** @internal */
export interface Home extends Setting {
  link: Link;
  /** The Brazier object, in whose space effects play. */
  object: Object3D;
}

/** One to four numbers, or a three.js vector or colour. */
export type InstanceValue = number | ArrayLike<number> | { toArray(): number[] };

/** Of the distance. It is about a pixel of a picture that is 1,080 high and 55° tall. */
const simplifyingError = 1e-3;
const color = new Color();

/** Changes reach the GPU by themselves, so `needsUpdate` is only taken and never needed. */
const standIn = (
  setter: string,
): Pick<BufferAttribute, 'needsUpdate' | 'array'> & { setUsage(usage: number): unknown } => ({
  needsUpdate: false,
  setUsage() {
    return this;
  },
  get array(): never {
    throw new BrazierError('badArgument', `these instances have no array to write into; call ${setter}`);
  },
});

/** Copies of one thing, which three.js draws with the game's own materials. Their ids never change. */
export abstract class Instances extends Object3D<InstanceEvents> {
  /** Instances that are farther from the camera are not drawn. */
  maxDistance = Infinity;
  /** Under WebGPU, those that are hidden behind other things are not drawn, if there are enough to be worth it. */
  occlusionCulled = true;
  /** For code that was written for three.js. It has no array, so call `setMatrixAt`. */
  readonly instanceMatrix = standIn('setMatrixAt');
  /** For code that was written for three.js. It has no array, so call `setColorAt`. */
  readonly instanceColor = standIn('setColorAt');
  /** @internal */
  protected readonly content: Content;
  /** @internal */
  protected readonly records: Records;
  readonly #home: Home;
  readonly #tweens: Tweens;
  readonly #presenter: Presenter;
  /** The version of each of the game's instanced attributes that has been read. */
  readonly #read = new WeakMap<object, number>();

  /** @internal */
  constructor(home: Home, isModel: boolean) {
    super();
    const records = (this.records = new Records(isModel));
    const { clock } = home;
    this.#home = home;
    this.#tweens = new Tweens(records, clock, (instanceId, tween) =>
      this.dispatchEvent({ type: 'tweenend', instanceId, tween }),
    );
    const clips = isModel
      ? new Clips(new Rig(records.pool, (message) => home.link.log(message)), records, clock, (instanceId, clip) =>
          this.dispatchEvent({ type: 'clipend', instanceId, clip }),
        )
      : undefined;
    const population = new Population(records, this.#tweens, clips);
    const levels = [{ distance: 0, parts: [] }];
    this.content = {
      owner: this,
      population,
      levels,
      switches: new Map(),
      settle: () => this.#settle(),
      keepOrder: () => this.#keepOrder(),
    };
    this.add((this.#presenter = new Presenter(this.content, home)));
  }

  /** Ids are below this. Raising it makes instances at the origin, and lowering it hides the last until it rises again. */
  override get count(): number {
    return this.records.count;
  }

  override set count(count: number) {
    this.records.count = count;
  }

  /** Of all that are shown, through their tweens and clips. It is always up to date. */
  get boundingBox(): Box3 {
    this.#settle();
    return this.content.population.box;
  }

  /** The sphere around `boundingBox`. */
  get boundingSphere(): Sphere {
    return this.boundingBox.getBoundingSphere(new Sphere());
  }

  /** For code that was written for three.js. You need not call it. */
  computeBoundingBox(): void {
    this.#settle();
  }

  /** For code that was written for three.js. You need not call it. */
  computeBoundingSphere(): void {
    this.#settle();
  }

  /** Returns its id, which may be that of a deleted one. */
  addInstance(matrix?: Matrix4): number {
    if (matrix) checkMatrix(matrix);
    const id = this.records.add();
    if (matrix) this.records.writeMatrix(id, matrix);
    return id;
  }

  /** Removes an instance. The others keep their ids. */
  deleteInstance(id: number): void {
    this.records.check(id);
    this.#halt(id);
    this.records.delete(id);
  }

  /** Says whether an id names an instance that has not been deleted. */
  hasInstance(id: number): boolean {
    return id < this.count && this.records.has(id);
  }

  /** It ends a tween of the instance's place. An id past the last makes the instances up to it. */
  setMatrixAt(id: number, matrix: Matrix4): void {
    checkMatrix(matrix);
    this.records.reach(id);
    this.#tweens.stop(id, poseChannels);
    this.records.writeMatrix(id, matrix);
  }

  /** As it is now, part-way through a tween too. */
  getMatrixAt(id: number, matrix: Matrix4): Matrix4 {
    this.records.check(id);
    return this.#tweens.matrixOf(id, matrix);
  }

  /** It multiplies the material's colour. On a model, it tints every part, and the props that are attached too. */
  setColorAt(id: number, given: ColorRepresentation): void {
    this.records.reach(id);
    this.#tweens.stop(id, colorChannels);
    this.records.writeColor(id, color.set(given));
  }

  /** Writes an instance's present colour to `into`, and returns that. */
  getColorAt(id: number, into: Color): Color {
    this.records.check(id);
    return this.#tweens.colorOf(id, into);
  }

  /** Shows or hides one instance. */
  setVisibleAt(id: number, isVisible: boolean): void {
    this.records.reach(id);
    this.records.setVisible(id, isVisible);
  }

  /** Says whether an instance is shown. */
  getVisibleAt(id: number): boolean {
    this.records.check(id);
    return this.records.isVisible(id);
  }

  /** Your shader reads it as an attribute of this name. It is zero for instances that have been given none. */
  setValueAt(id: number, name: string, value: InstanceValue): void {
    const { records } = this;
    const parts = typeof value === 'number' ? [value] : 'toArray' in Object(value) ? (value as Color).toArray() : value;
    const { length } = parts as ArrayLike<number>;
    const { texel, size } = records.values.get(name) ?? records.addValue(name, length);
    if (length !== size) refuse(`the value "${name}"`, `${size} long, as before`, length);
    const at = records.reach(id);
    records.table.floats.set(parts as ArrayLike<number>, at + 4 * texel);
    records.touch(id, 4 * texel);
  }

  /** The numbers of one of an instance's values, as `setValueAt` gives them. */
  getValueAt(id: number, name: string): number[] {
    this.#settle();
    const { texel, size } = this.records.values.get(name) ?? refuse('the name', 'that of a value', name);
    const at = this.records.check(id) + 4 * texel;
    return [...this.records.table.floats.subarray(at, at + size)];
  }

  /** The GPU follows it. Returns the number that its `tweenend` events have. */
  tween(ids: Ids, options: TweenOptions): number {
    return this.#tweens.start(this.records.checkAll(ids), options);
  }

  /** One-way tweens stay where they are, and pulses go back to rest. */
  stopTweens(ids: Ids): void {
    for (const id of this.records.checkAll(ids)) this.#tweens.stop(id, allChannels);
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    pick(this.content, raycaster, hits);
  }

  /** Instances belong to their Brazier object, so a copy of a scene has a plain group in their place. */
  override clone(recursive?: boolean): this {
    return new Group().copy(this, recursive) as unknown as this;
  }

  /** Frees what it has on the GPU, and ends its tweens and events. Your geometries and materials are yours to dispose of. */
  override dispose(): void {
    this.#presenter.release();
    for (const { texture } of [this.records.table, this.records.pool]) texture.dispose();
    for (const part of this.content.levels.flatMap(({ parts }) => parts)) if (part.simplified) part.geometry?.dispose();
    for (let id = 0; id < this.records.size; id++) this.#halt(id);
  }

  /** @internal Without `partsFor`, it simplifies the finest, each of which is `scaleOf` times as large in an instance. */
  protected insertLevel(distance: number, partsFor?: () => Part[], scaleOf: (part: Part) => number = () => 1): this {
    const { levels } = this.content;
    checkedNumber(distance, 'the distance', 1e-6, 1e30);
    if (levels.length === mostLevels) throw new BrazierError('overLimit', `there can be ${mostLevels} levels`);
    const simplify = (part: Part) =>
      hasTriangles(part) ? { ...part, simplified: { error: (distance * simplifyingError) / scaleOf(part) } } : part;
    levels.push({ distance, parts: partsFor?.() ?? this.parts.map(simplify) });
    levels.at(-1)?.parts.forEach(this.#simplify);
    levels.sort((one, other) => one.distance - other.distance);
    return this;
  }

  /** @internal Of the finest level. */
  protected get parts(): Part[] {
    return this.content.levels[0]?.parts ?? [];
  }

  /** No event will come of it. */
  #halt(id: number): void {
    this.#tweens.stop(id, allChannels);
    this.content.population.clips?.forget(id);
  }

  #keepOrder(): void {
    if (this.content.isInOrder) return;
    this.content.isInOrder = true;
    this.#home.link.log(
      `the instances "${this.name}" cannot be culled, since their shader has an instanced attribute that is no value`,
    );
  }

  #settle(): void {
    const { population, levels } = this.content;
    for (const { parts } of levels) parts.forEach(this.#simplify);
    if (this.#presenter.parent !== this) this.add(this.#presenter); // The game has cleared this object.
    for (const { source } of this.parts) {
      const { attributes } = source.geometry;
      for (const name in attributes) this.#readAttribute(name, attributes[name] as BufferAttribute);
    }
    population.settle(population.clips ? undefined : this.parts[0]?.source.geometry);
  }

  /** Again whenever the game has replaced the geometry. */
  readonly #simplify = (part: Part): void => {
    const { simplified: own, source } = part;
    if (!own || own.from === source.geometry) return;
    if (own.from) part.geometry?.dispose();
    part.geometry = simplified(this.#home.link, (own.from = source.geometry), own.error);
  };

  /** Culling reorders instances, so an instanced attribute becomes a value of each. */
  #readAttribute(name: string, attribute: BufferAttribute & { data?: BufferAttribute }): void {
    const { records } = this;
    const buffer: BufferAttribute & { meshPerAttribute?: number } = attribute.data ?? attribute;
    const { meshPerAttribute, version } = buffer;
    if (meshPerAttribute === undefined || attribute.itemSize > 4) return;
    const count = Math.min(records.size, attribute.count * meshPerAttribute);
    if (this.#read.get(attribute) === version + count / 2 ** 25) return;
    this.#read.set(attribute, version + count / 2 ** 25);
    const { texel, size } = records.values.get(name) ?? records.addValue(name, attribute.itemSize);
    for (let id = 0; id < count; id++) {
      for (let part = 0; part < size; part++) {
        const at = records.at(id) + 4 * texel + part;
        const value = Math.fround(componentOf(attribute, Math.floor(id / meshPerAttribute), part));
        if (records.table.floats[at] !== value) records.touch(id, 4 * texel);
        records.table.floats[at] = value;
      }
    }
  }
}

function checkMatrix(matrix: Matrix4): void {
  let sum = 0;
  const elements = (matrix as Matrix4 | undefined)?.elements ?? [];
  for (let at = 0; at < 16; at++) sum += Math.abs(elements[at] as number);
  if (sum < 1e30) return;
  checkKind(matrix, 'Matrix4', 'the matrix');
  refuse('the matrix', 'finite', elements.join(', '));
}

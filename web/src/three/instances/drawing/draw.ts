import { Box3, type BufferGeometry, type Camera, type Material, Matrix4, Mesh, type Texture } from 'three';
import type { Clock } from '../data/clock.js';
import { type Content, type Part, geometryOf, materialOf, movingMorphsOf, plainKind } from './content.js';
import { type List, type Run, lateRuns } from './list.js';
import { Twin } from './twin.js';

export interface DrawPlace {
  content: Content;
  clock: Clock;
  part: Part;
  /** Of the geometry's, if the part has several materials. */
  group: number | undefined;
  /** Of a list: twice its level, one more for mirrored instances, and `lateRuns` more for late ones. */
  run: number;
  /** The list of a view, or else of a shadow map. With no camera, that has every instance. */
  listFor(camera: Camera | undefined, isShadow?: boolean): List | undefined;
}

type Instanced = BufferGeometry & { instanceCount: number };

const nowhere = new Box3();
const views = new WeakMap<BufferGeometry, Instanced>();

/** The game's geometry, as one that is drawn many times. It has the same id and listeners, so they are freed together. */
function instanced(geometry: BufferGeometry): Instanced {
  let view = views.get(geometry);
  if (!view) {
    (geometry as { _listeners?: object })._listeners ??= {};
    const drawRange = { start: 0, count: 0 };
    const own = { isInstancedBufferGeometry: true, instanceCount: 0, _maxInstanceCount: Infinity, drawRange };
    views.set(geometry, (view = Object.assign(Object.create(geometry) as BufferGeometry, own)));
  }
  return view;
}

/**
 * The mesh by which three.js draws one material of one part, for a run of instances. A game that walks its scene meets
 * it, so what is set on it reaches the instances.
 */
export abstract class Draw extends Mesh<Instanced, Material> implements Run {
  readonly place: DrawPlace;
  readonly run: number;
  readonly copies: number;
  readonly range: [number, number] = [0, 0];
  /** What the shader reads. */
  readonly inputs: { list: Texture; records: Texture; pool: Texture; draw: Matrix4 };
  /** Whether the view that is being gathered, or its shadows, may have any of its instances. */
  isNeeded = true;
  /** The first draw of its mesh and material. A walk meets only that, so all take what the game sets there. */
  leader: Draw = this;
  /** A material that the game has set here, which leaves the model's own as it is. */
  #replacement: { material: Material; instead: Material } | undefined;
  readonly #twins = new Map<Material, Twin>();
  #layers = NaN;

  constructor(place: DrawPlace) {
    super();
    const { content, part, run } = place;
    const { owner, population, levels } = content;
    const { source } = part;
    const { table, pool } = population.records;
    this.place = place;
    this.run = run;
    this.copies = part.copies;
    this.name = source.name;
    this.inputs = { list: table.texture, records: table.texture, pool: pool.texture, draw: new Matrix4() };
    // Its shader mirrors each vertex back. That has three.js turn its faces round.
    if (part.isMirrored !== (run % 2 === 1)) this.scale.x = -1;
    this.updateMatrix();
    this.matrixAutoUpdate = false;
    for (const kind of ['isLine', 'isLineLoop', 'isLineSegments', 'isPoints'])
      if (kind in source) Object.assign(this, { isMesh: false, [kind]: true });

    // If the model says which of its meshes have shadows, only those do.
    const shadows = (key: 'castShadow' | 'receiveShadow') => ({
      get: () =>
        !(key === 'castShadow' && run >= lateRuns) &&
        owner[key] &&
        (source[key] || !levels[0]?.parts.some((each) => each.source[key])),
      set: (value: boolean) => (owner[key] = source[key] = value),
    });
    // The game has `visible` to itself.
    this.layers.test = ({ mask }) => this.isNeeded && (mask & this.layers.mask) !== 0;
    Object.defineProperties(this, {
      castShadow: shadows('castShadow'),
      receiveShadow: shadows('receiveShadow'),
      geometry: { get: () => instanced(geometryOf(part)), set: () => undefined },
      material: {
        get: () => this.twinOf(this.original).material,
        set: (material: Material) => this.#replace(Twin.originalOf(material)),
      },
      morphTargetInfluences: {
        get: () => movingMorphsOf(part)?.zeros ?? source.morphTargetInfluences,
        set: () => undefined,
      },
      boundingBox: { get: () => (this.scale.x < 0 ? nowhere : (content.settle(), population.box)) },
    });
  }

  /** The game's material. */
  get original(): Material {
    const inherited = this.#inherited;
    const replacement = this.leader.#replacement;
    return replacement?.instead === inherited ? replacement.material : inherited;
  }

  get #inherited(): Material {
    const { part, group } = this.place;
    const material = materialOf(part);
    return Array.isArray(material)
      ? (material[geometryOf(part).groups[group ?? 0]?.materialIndex ?? 0] as Material)
      : material;
  }

  /** Takes the game's settings, for a view that is being gathered. Returns whether any instance may show it. */
  refresh(): boolean {
    const { content, part, group, clock } = this.place;
    const { owner, population, switches } = content;
    const { drawRange, index, attributes, groups } = geometryOf(part);
    const { start = 0, count = Infinity } = groups[group ?? -1] ?? {};
    const corners = (index ?? attributes.position)?.count ?? 0;
    this.range[0] = Math.max(start, drawRange.start);
    this.range[1] = Math.max(Math.min(start + count, drawRange.start + drawRange.count, corners) - this.range[0], 0);
    this.renderOrder = owner.renderOrder + (part.kind === plainKind ? 0 : part.source.renderOrder);
    if (this.run >= lateRuns) this.renderOrder += 0.5; // After all that may hide them, but before a game's overlays.
    const { mask } = part.source.layers.mask === 1 ? owner.layers : part.source.layers;
    if (this.#layers !== mask) this.layers.mask = this.#layers = mask;

    let [bits, hidden, isShown] = [0, 0, this.leader.visible];
    for (const node of part.lineage) {
      const bit = switches.get(node) ?? 0;
      bits |= bit;
      if (!node.visible) hidden |= bit;
      isShown &&= node.visible || bit !== 0;
    }
    const { stride } = population.records;
    const { now, before } = clock;
    const morphs = movingMorphsOf(part);
    // prettier-ignore
    this.inputs.draw.fromArray([
      this.run, part.slot, this.copies, this.scale.x,
      now >>> 16, now & 0xffff, Math.min(now - before, 0xffff), stride,
      bits, hidden, population.clips?.rest ?? 0, 0,
      morphs?.address ?? 0, morphs?.rest.length ?? 0, morphs?.slot ?? 0, 0,
    ]);
    return isShown;
  }

  release(): void {
    for (const twin of this.#twins.values()) twin.dispose();
    this.#twins.clear();
    (this as { dispose?(): void }).dispose?.();
  }

  override raycast(): void {
    // Its owner answers for it.
  }

  #replace(material: Material): void {
    this.#replacement = material === this.#replacement?.instead ? undefined : { material, instead: this.#inherited };
  }

  /** What makes a material draw instances. */
  protected abstract membersFor(material: Material): object;

  /** They are kept until the game disposes of theirs, so that a change of materials and back compiles nothing. */
  protected twinOf(material: Material, more?: () => object): Twin {
    let twin = this.#twins.get(material);
    if (!twin) {
      twin = new Twin(material, Object.assign(this.membersFor(material), more?.()), () => this.#twins.delete(material));
      this.#twins.set(material, twin);
    }
    return twin;
  }

  /** Just before it is drawn. Without a list it draws nothing. */
  protected take(list: List | undefined): void {
    const { geometry, inputs } = this;
    const { table, pool } = this.place.content.population.records;
    geometry.setDrawRange(...this.range);
    geometry.instanceCount = 0;
    geometry.indirect = null;
    list?.direct(geometry, this);
    inputs.list = list?.texture ?? table.texture;
    inputs.records = table.texture;
    inputs.pool = pool.texture;
  }
}

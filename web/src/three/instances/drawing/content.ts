// What a set of instances draws.
import type { BufferGeometry, Material, Mesh, Object3D } from 'three';
import type { Clock } from '../data/clock.js';
import type { Morphs } from '../data/morphs.js';
import type { Population } from '../data/population.js';
import type { Table } from '../data/table.js';
import type { Draw, DrawPlace } from './draw.js';
import type { List } from './list.js';

/** As the shader numbers them: placed by its instance alone, by one node too, or by joints. The last is added to either of those two. */
export const [plainKind, rigidKind, skinnedKind, morphedKind] = [0, 1, 2, 4];

export type Source = Object3D & Pick<Mesh, 'geometry' | 'material' | 'morphTargetInfluences'>;

/** One mesh of what each instance is. */
export interface Part {
  /** Its geometry, material and settings are read for each view, so the game can change them. */
  source: Source;
  /** In place of the source's. */
  geometry?: BufferGeometry;
  material?: Material | Material[];
  /** If `geometry` is a simplified copy: of what, and by how much it may stray. */
  simplified?: { from?: BufferGeometry; error: number };
  kind: number;
  /** Its first in the rig. */
  slot: number;
  morphs?: Morphs;
  /** More than one for an `InstancedMesh` within a model. */
  copies: number;
  isMirrored: boolean;
  /** It shows if all these do. */
  lineage: Object3D[];
}

export interface Level {
  /** From which it is drawn. */
  distance: number;
  parts: Part[];
}

export interface Content {
  owner: Object3D & { maxDistance: number; occlusionCulled: boolean };
  population: Population;
  /** From the finest. */
  levels: Level[];
  /** The bit of each node whose visibility differs among instances. */
  switches: Map<Object3D, number>;
  /** Set once a shader reads an instanced attribute that cannot be made a value, and so needs all instances in order. */
  isInOrder?: boolean;
  keepOrder(): void;
  /** Brings the population up to date. */
  settle(): void;
}

export interface ListMaker {
  readonly isReady: boolean;
  newList(population: Population): List;
  dispose(): void;
}

/** What drawing instances asks of each kind of renderer. */
export interface Driver {
  readonly renderer: { xr?: { isPresenting?: boolean }; shadowMap: { enabled: boolean } };
  /** It gathers objects only to compile them. */
  readonly isCompiling?: boolean;
  newDraw(place: DrawPlace): Draw;
  gpuLists?: ListMaker;
  /** Uploads what has changed. */
  upload(table: Table): void;
}

/** What all of a Brazier object's instances share. */
export interface Setting {
  driver: Driver;
  clock: Clock;
  /** Each is called in every update, until it returns false. */
  chores: Set<() => boolean>;
}

/** WebGPURenderer draws a shadow map as a view of the scene. */
export const isShadowPass = ({ overrideMaterial }: Object3D & { overrideMaterial?: unknown }): boolean =>
  'isShadowPassMaterial' in Object(overrideMaterial) || 'isShadowNodeMaterial' in Object(overrideMaterial);

export const hasTriangles = ({ source }: Part): boolean => !('isLine' in source || 'isPoints' in source);
/** Those that clips move, unless the game has since replaced their geometry. */
export const movingMorphsOf = ({ morphs, source }: Part): Morphs | undefined =>
  morphs?.address && morphs.geometry === source.geometry ? morphs : undefined;
export const geometryOf = (part: Part): BufferGeometry => part.geometry ?? part.source.geometry;
export const materialOf = (part: Part): Material | Material[] => part.material ?? part.source.material;

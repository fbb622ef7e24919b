// What a system is made of, as opposed to how far it has played.
import {
  AdditiveBlending,
  type Blending,
  type BufferGeometry,
  DoubleSide,
  Layers,
  type Material,
  MeshBasicMaterial,
  PlaneGeometry,
  type Texture,
} from 'three';
import { refuse } from '../core/errors.js';
import { mapOf } from './describing/look.js';
import type { Behavior } from './parts/behavior.js';
import { type AnyColor, ConstantColor } from './parts/colors.js';
import { Vector4 } from './parts/maths.js';
import { vet } from './parts/part.js';
import { RenderMode } from './parts/render_mode.js';
import type { Scribe } from './parts/scribe.js';
import { type EmitterShape, SphereEmitter } from './parts/shapes.js';
import { ConstantValue, ReportingGenerator, type Value } from './parts/values.js';
import type { RotationGenerator, Vector3Generator } from './parts/vectors.js';

export interface BurstParameters {
  /** Seconds into the cycle. */
  time: number;
  /** Before three.quarks 0.11, it was a number. */
  count: Value | number;
  probability?: number;
  /** As in three.quarks, these two do nothing. */
  cycle?: number;
  interval?: number;
}

/** The first two are for a stretched billboard, and the others for a trail. */
export interface RendererEmitterSettings {
  speedFactor?: number;
  lengthFactor?: number;
  /** In steps of a sixtieth of a second. */
  startLength?: Value;
  followLocalOrigin?: boolean;
}

/** Generators and the shape. Assigning one that is not built in throws. */
export interface Parts {
  startLife: Value;
  startSpeed: Value;
  startRotation: Value | RotationGenerator;
  startSize: Value | Vector3Generator;
  startColor: AnyColor;
  startTileIndex: Value;
  emissionOverTime: Value;
  emissionOverDistance: Value;
  emitterShape: EmitterShape;
}

interface Collections {
  emissionBursts: BurstParameters[];
  behaviors: Behavior[];
  rendererEmitterSettings: RendererEmitterSettings;
}

export interface VFXBatchSettings {
  instancingGeometry: BufferGeometry;
  material: Material;
  uTileCount: number;
  vTileCount: number;
  blendTiles: boolean;
  softParticles: boolean;
  softNearFade: number;
  softFarFade: number;
  renderMode: RenderMode;
  renderOrder: number;
  layers: Layers;
}

export interface ParticleSystemParameters extends Partial<Omit<Parts, 'emitterShape'>>, Partial<VFXBatchSettings> {
  autoDestroy?: boolean;
  looping?: boolean;
  prewarm?: boolean;
  duration?: number;
  shape?: EmitterShape;
  emissionBursts?: BurstParameters[];
  onlyUsedByOther?: boolean;
  behaviors?: Behavior[];
  rendererEmitterSettings?: RendererEmitterSettings;
  worldSpace?: boolean;
  speedFactor?: number;
  startLength?: Value;
  /** Before three.quarks 0.10, these three stood for a material. */
  texture?: Texture | null;
  blending?: Blending;
  transparent?: boolean;
}

let sharedQuad: BufferGeometry | undefined;

/** @internal */
export const quad = (): BufferGeometry => (sharedQuad ??= new PlaneGeometry());

/** @internal */
export const defaultTrailLength = 30;

function materialOf({
  material,
  texture: map = null,
  blending,
  transparent = true,
}: ParticleSystemParameters): Material {
  if (material && !('isMaterial' in material)) refuse("a ParticleSystem's material", 'a Material', material);
  if (material) return material;
  const plain = new MeshBasicMaterial({ map, transparent, side: DoubleSide });
  plain.blending = blending ?? (map ? plain.blending : AdditiveBlending);
  return plain;
}

export abstract class SystemSettings {
  autoDestroy: boolean;
  looping: boolean;
  prewarm: boolean;
  duration: number;
  onlyUsedByOther: boolean;
  worldSpace: boolean;
  rendererSettings: VFXBatchSettings;
  /** @internal Rises when the game has had the chance to change a part that does not tell of that itself. */
  edition = 0;
  /** @internal Rises when its material and its other looks are to be read again. */
  lookEdition = 0;
  readonly #parts: Parts & Collections;

  // The static block gives these their accessors.
  declare startLife: Parts['startLife'];
  declare startSpeed: Parts['startSpeed'];
  declare startRotation: Parts['startRotation'];
  declare startSize: Parts['startSize'];
  declare startColor: Parts['startColor'];
  declare startTileIndex: Parts['startTileIndex'];
  declare emissionOverTime: Parts['emissionOverTime'];
  declare emissionOverDistance: Parts['emissionOverDistance'];
  declare emitterShape: Parts['emitterShape'];
  declare emissionBursts: BurstParameters[];
  declare behaviors: Behavior[];
  declare rendererEmitterSettings: RendererEmitterSettings;
  declare uTileCount: number;
  declare vTileCount: number;
  declare blendTiles: boolean;
  declare softParticles: boolean;
  declare softNearFade: number;
  declare softFarFade: number;
  declare renderOrder: number;

  static {
    const parts = [
      'startLife',
      'startSpeed',
      'startRotation',
      'startSize',
      'startColor',
      'startTileIndex',
      'emissionOverTime',
      'emissionOverDistance',
      'emitterShape',
    ] as const;
    const collections = ['emissionBursts', 'behaviors', 'rendererEmitterSettings'] as const;
    for (const key of [...parts, ...collections]) {
      const role = collections.some((each) => each === key)
        ? undefined
        : key === 'emitterShape'
          ? 'shape'
          : 'generator';
      Object.defineProperty(this.prototype, key, {
        get(this: SystemSettings) {
          const part = this.#parts[key];
          if (!(part instanceof ReportingGenerator)) this.edition++;
          return part;
        },
        set(this: SystemSettings, part: unknown) {
          Reflect.set(this.#parts, key, role ? vet(part, role, key) : part);
          this.edition++;
        },
      });
    }
    for (const key of [
      'uTileCount',
      'vTileCount',
      'blendTiles',
      'softParticles',
      'softNearFade',
      'softFarFade',
      'renderOrder',
    ] as const) {
      Object.defineProperty(this.prototype, key, {
        get(this: SystemSettings) {
          return this.rendererSettings[key];
        },
        set(this: SystemSettings, value: unknown) {
          Reflect.set(this.rendererSettings, key, value);
          this.lookEdition++;
        },
      });
    }
  }

  constructor(given: ParticleSystemParameters) {
    this.autoDestroy = given.autoDestroy ?? false;
    this.looping = given.looping ?? true;
    this.prewarm = given.prewarm ?? false;
    this.duration = given.duration ?? 1;
    this.onlyUsedByOther = given.onlyUsedByOther ?? false;
    this.worldSpace = given.worldSpace ?? false;
    this.#parts = {
      emissionBursts: given.emissionBursts ?? [],
      behaviors: given.behaviors ?? [],
      rendererEmitterSettings: given.rendererEmitterSettings ?? {},
      startLife: given.startLife ?? new ConstantValue(5),
      startSpeed: given.startSpeed ?? new ConstantValue(0),
      startRotation: given.startRotation ?? new ConstantValue(0),
      startSize: given.startSize ?? new ConstantValue(1),
      startColor: given.startColor ?? new ConstantColor(new Vector4(1, 1, 1, 1)),
      startTileIndex:
        typeof given.startTileIndex === 'number'
          ? new ConstantValue(given.startTileIndex)
          : (given.startTileIndex ?? new ConstantValue(0)),
      emissionOverTime: given.emissionOverTime ?? new ConstantValue(10),
      emissionOverDistance: given.emissionOverDistance ?? new ConstantValue(0),
      emitterShape: given.shape ?? new SphereEmitter(),
    };
    const renderMode = given.renderMode ?? RenderMode.BillBoard;
    this.rendererSettings = {
      instancingGeometry: given.instancingGeometry ?? quad(),
      material: materialOf(given),
      uTileCount: given.uTileCount ?? 1,
      vTileCount: given.vTileCount ?? 1,
      blendTiles: given.blendTiles ?? false,
      softParticles: given.softParticles ?? false,
      softNearFade: given.softNearFade ?? 0,
      softFarFade: given.softFarFade ?? 0,
      renderMode,
      renderOrder: given.renderOrder ?? 0,
      layers: given.layers ?? new Layers(),
    };
    const settings = this.#parts.rendererEmitterSettings;
    if (renderMode === RenderMode.Trail)
      settings.startLength ??= given.startLength ?? new ConstantValue(defaultTrailLength);
    if (renderMode !== RenderMode.StretchedBillBoard) return;
    settings.speedFactor = given.speedFactor ?? settings.speedFactor ?? 0;
    settings.lengthFactor ??= 0;
  }

  /** Set it after changing the material, or `rendererSettings`. */
  get neededToUpdateRender(): boolean {
    return false;
  }

  set neededToUpdateRender(isNeeded: boolean) {
    if (isNeeded) this.lookEdition++;
  }

  get layers(): Layers {
    return this.rendererSettings.layers;
  }

  get material(): Material {
    return this.rendererSettings.material;
  }

  set material(material: Material) {
    this.rendererSettings.material = materialOf({ material });
    this.lookEdition++;
  }

  get texture(): Texture | null {
    return mapOf(this.material) ?? null;
  }

  set texture(map: Texture | null) {
    this.material = Object.assign(this.material, { map });
  }

  get blending(): Blending {
    return this.material.blending;
  }

  set blending(blending: Blending) {
    this.material = Object.assign(this.material, { blending });
  }

  getRendererSettings(): VFXBatchSettings {
    return this.rendererSettings;
  }

  addBehavior(behavior: Behavior): void {
    vet(behavior, 'behavior', 0);
    this.behaviors.push(behavior);
  }

  /** @internal Whether its particles go wherever its emitter does, and so can take their play's scale. */
  get isCarried(): boolean {
    const isTrail = this.rendererSettings.renderMode === RenderMode.Trail;
    return !this.worldSpace || (isTrail && this.#parts.rendererEmitterSettings.followLocalOrigin === true);
  }

  /** @internal For a rate that varies, it is a sample. */
  get birthsPerMetre(): number {
    return this.#parts.emissionOverDistance.genValue([], 0.5);
  }

  /** @internal Whether it has forces or distances that are the world's, whatever its scale. */
  get feelsScale(): boolean {
    if (!this.isCarried) return false;
    const perMetre = this.#parts.emissionOverDistance;
    if (!(perMetre instanceof ConstantValue) || perMetre.value !== 0) return true;
    return this.#parts.behaviors.some(({ type }) => type === 'ForceOverLife' || type === 'EmitSubParticleSystem');
  }

  /** @internal All that decides its births. */
  describe(to: Scribe): void {
    const parts = this.#parts;
    const { behaviors } = parts;
    to.choice('looping', this.looping);
    to.choice('prewarm', this.prewarm);
    to.choice('worldSpace', this.worldSpace);
    to.number('duration', this.duration);
    to.part('shape', parts.emitterShape, 'shape');
    to.part('startLife', parts.startLife, 'generator');
    to.part('startSpeed', parts.startSpeed, 'generator');
    to.part('startRotation', parts.startRotation, 'generator');
    to.part('startSize', parts.startSize, 'generator');
    to.part('startColor', parts.startColor, 'generator');
    to.part('startTileIndex', parts.startTileIndex, 'generator');
    to.part('emissionOverTime', parts.emissionOverTime, 'generator');
    to.part('emissionOverDistance', parts.emissionOverDistance, 'generator');
    this.#describeBursts(to);
    this.#describeMode(to);
    to.open('behaviors', behaviors.length);
    for (let place = 0; place < behaviors.length; place++) to.part(place, behaviors[place], 'behavior');
    to.close();
  }

  #describeBursts(to: Scribe): void {
    const bursts = this.#parts.emissionBursts;
    to.open('emissionBursts', bursts.length);
    for (let place = 0; place < bursts.length; place++) {
      const { time, count, probability } = bursts[place] as BurstParameters;
      to.open(place);
      to.number('time', time);
      to.part('count', typeof count === 'number' ? new ConstantValue(count) : count, 'generator');
      to.number('probability', probability ?? 1);
      to.close();
    }
    to.close();
  }

  #describeMode(to: Scribe): void {
    const { renderMode } = this.rendererSettings;
    const settings = this.#parts.rendererEmitterSettings;
    to.choice('renderMode', renderMode);
    to.open('rendererEmitterSettings');
    if (renderMode === RenderMode.StretchedBillBoard) {
      to.number('speedFactor', settings.speedFactor ?? 0);
      to.number('lengthFactor', settings.lengthFactor ?? 0);
    } else if (renderMode === RenderMode.Trail) {
      to.part('startLength', settings.startLength, 'generator');
      to.choice('followLocalOrigin', settings.followLocalOrigin === true);
    }
    to.close();
  }
}

// Where particles start. Shapes point along Z.
import type { BufferGeometry } from 'three';
import { enumeration } from './enumeration.js';
import { type Json, Part, declareBuiltIn } from './part.js';
import { cannot } from './refusals.js';
import type { Scribe } from './scribe.js';
import { ConstantValue, type Value, ValueGeneratorFromJSON } from './values.js';

export const EmitterMode = enumeration({ Random: 0, Loop: 1, PingPong: 2, Burst: 3 });
export type EmitterMode = (typeof EmitterMode)[keyof typeof EmitterMode];

/** What a loader has read of a file, by uuid. */
export interface JsonMetaData {
  geometries: Partial<Record<string, BufferGeometry>>;
}

export abstract class EmitterShape extends Part {
  abstract readonly type: string;

  static fromJSON<Shape>(this: new (parameters: never) => Shape, json: Json, meta?: JsonMetaData): Shape {
    if ((this as unknown) === MeshSurfaceEmitter)
      return new this(meta?.geometries[String(json.geometry ?? json.mesh)] as never);
    const speed = json.speed === undefined ? undefined : ValueGeneratorFromJSON(json.speed as Json);
    return new this({ ...json, speed } as never);
  }

  initialize(): never {
    return cannot('a call of initialize() on a shape', 'shape');
  }

  update(): never {
    return cannot('a call of update() on a shape', 'shape');
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
  }
}

export class PointEmitter extends EmitterShape {
  readonly type = 'point';
}

export interface OutlineParameters {
  /** 1 fills the shape, and 0 is its rim. */
  thickness?: number;
  mode?: EmitterMode;
  /** The share of the way round to which places are snapped. */
  spread?: number;
  /** Times round a second, in the modes Loop and PingPong. */
  speed?: Value;
}

/** One that particles are placed round. */
export abstract class Outline extends EmitterShape {
  thickness: number;
  mode: EmitterMode;
  spread: number;
  speed: Value;

  constructor({ thickness, mode, spread, speed }: OutlineParameters) {
    super();
    this.thickness = thickness ?? 1;
    this.mode = mode ?? EmitterMode.Random;
    this.spread = spread ?? 0;
    this.speed = speed ?? new ConstantValue(1);
  }

  /** @internal */
  override describe(to: Scribe): void {
    to.choice('type', this.type);
    to.number('thickness', this.thickness);
    to.choice('mode', this.mode);
    to.number('spread', this.spread);
    to.part('speed', this.speed, 'generator');
  }
}

export interface RoundParameters extends OutlineParameters {
  radius?: number;
  /** Radians. */
  arc?: number;
}

export abstract class RoundShape extends Outline {
  radius: number;
  arc: number;

  constructor(parameters: RoundParameters = {}) {
    super(parameters);
    this.radius = parameters.radius ?? 10;
    this.arc = parameters.arc ?? 2 * Math.PI;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    to.number('radius', this.radius);
    to.number('arc', this.arc);
  }
}

export class CircleEmitter extends RoundShape {
  readonly type = 'circle';
}

export class SphereEmitter extends RoundShape {
  readonly type = 'sphere';
}

export class HemisphereEmitter extends RoundShape {
  readonly type = 'hemisphere';
}

export class ConeEmitter extends RoundShape {
  readonly type = 'cone';
  angle: number;

  constructor(parameters: RoundParameters & { angle?: number } = {}) {
    super(parameters);
    this.angle = parameters.angle ?? Math.PI / 6;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    to.number('angle', this.angle);
  }
}

export class DonutEmitter extends RoundShape {
  readonly type = 'donut';
  donutRadius: number;

  constructor(parameters: RoundParameters & { donutRadius?: number } = {}) {
    super(parameters);
    this.donutRadius = parameters.donutRadius ?? 0.2 * this.radius;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    to.number('donutRadius', this.donutRadius);
  }
}

export class RectangleEmitter extends Outline {
  readonly type = 'rectangle';
  width: number;
  height: number;

  constructor(parameters: OutlineParameters & { width?: number; height?: number } = {}) {
    super(parameters);
    this.width = parameters.width ?? 10;
    this.height = parameters.height ?? 10;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    to.number('width', this.width);
    to.number('height', this.height);
  }
}

export class GridEmitter extends EmitterShape {
  readonly type = 'grid';
  width: number;
  height: number;
  column: number;
  row: number;

  constructor({ width, height, column, row }: { width?: number; height?: number; column?: number; row?: number } = {}) {
    super();
    this.width = width ?? 1;
    this.height = height ?? 1;
    this.column = column ?? 10;
    this.row = row ?? 10;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    to.number('width', this.width);
    to.number('height', this.height);
    to.number('column', this.column);
    to.number('row', this.row);
  }
}

export class MeshSurfaceEmitter extends EmitterShape {
  readonly type = 'mesh_surface';
  geometry: BufferGeometry | undefined;

  constructor(geometry?: BufferGeometry) {
    super();
    this.geometry = geometry;
  }

  /** @internal */
  override describe(to: Scribe): void {
    super.describe(to);
    // three.quarks writes the first of these, and reads the second.
    to.geometry('mesh', this.geometry);
    to.geometry('geometry', this.geometry);
  }
}

declareBuiltIn(
  PointEmitter,
  CircleEmitter,
  SphereEmitter,
  HemisphereEmitter,
  ConeEmitter,
  DonutEmitter,
  RectangleEmitter,
  GridEmitter,
  MeshSurfaceEmitter,
);

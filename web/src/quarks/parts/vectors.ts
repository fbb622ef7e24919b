// Generators of rotations and of sizes for each axis.
import type { EulerOrder, Quaternion as Turn, Vector3 as Point } from 'three';
import { Euler, Vector3 } from './maths.js';
import { type Json, declareBuiltIn } from './part.js';
import type { Scribe, Xyz } from './scribe.js';
import { Generator, type GeneratorMemory, type Value, ValueGeneratorFromJSON } from './values.js';

const valuesOf = (...parts: unknown[]) =>
  parts.map((part) => ValueGeneratorFromJSON(part as Json)) as [Value, Value, Value];

export class AxisAngleGenerator extends Generator {
  readonly type = 'rotation';
  axis: Point;
  angle: Value;

  constructor(axis: Point, angle: Value) {
    super();
    this.axis = axis;
    this.angle = angle;
  }

  static fromJSON(json: Json): AxisAngleGenerator {
    const { x, y, z } = json.axis as Xyz;
    return new AxisAngleGenerator(new Vector3(x, y, z), ValueGeneratorFromJSON(json.angle as Json));
  }

  override startGen(memory: GeneratorMemory): void {
    this.angle.startGen(memory);
  }

  genValue(memory: GeneratorMemory, into: Turn, delta: number, t?: number): Turn {
    return into.setFromAxisAngle(this.axis, delta * this.angle.genValue(memory, t));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'AxisAngle');
    to.open('axis');
    to.number('x', this.axis.x);
    to.number('y', this.axis.y);
    to.number('z', this.axis.z);
    to.close();
    to.part('angle', this.angle, 'generator');
  }
}

export class EulerGenerator extends Generator {
  readonly type = 'rotation';
  angleX: Value;
  angleY: Value;
  angleZ: Value;
  /** It holds the order. three.quarks spells it so. */
  eular: InstanceType<typeof Euler>;

  constructor(angleX: Value, angleY: Value, angleZ: Value, eulerOrder?: EulerOrder) {
    super();
    this.angleX = angleX;
    this.angleY = angleY;
    this.angleZ = angleZ;
    this.eular = new Euler(0, 0, 0, eulerOrder);
  }

  static fromJSON(json: Json): EulerGenerator {
    return new EulerGenerator(
      ...valuesOf(json.angleX, json.angleY, json.angleZ),
      json.eulerOrder as EulerOrder | undefined,
    );
  }

  override startGen(memory: GeneratorMemory): void {
    for (const angle of [this.angleX, this.angleY, this.angleZ]) angle.startGen(memory);
  }

  genValue(memory: GeneratorMemory, into: Turn, delta: number, t?: number): Turn {
    const turned = (angle: Value) => delta * angle.genValue(memory, t);
    return into.setFromEuler(this.eular.set(turned(this.angleX), turned(this.angleY), turned(this.angleZ)));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'Euler');
    to.part('angleX', this.angleX, 'generator');
    to.part('angleY', this.angleY, 'generator');
    to.part('angleZ', this.angleZ, 'generator');
    to.choice('eulerOrder', this.eular.order);
  }
}

export class RandomQuatGenerator extends Generator {
  readonly type = 'rotation';

  static fromJSON(json?: Json): RandomQuatGenerator;
  static fromJSON(): RandomQuatGenerator {
    return new RandomQuatGenerator();
  }

  genValue(memory: GeneratorMemory, into: Turn, delta?: number, t?: number): Turn;
  genValue(memory: GeneratorMemory, into: Turn): Turn {
    const at = this.drawnAt ?? memory.length;
    if (typeof memory[at] !== 'object') memory[at] = into.random().clone();
    return into.copy(memory[at] as Turn);
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'RandomQuat');
  }
}

export class Vector3Function extends Generator {
  readonly type = 'vec3function';
  x: Value;
  y: Value;
  z: Value;

  constructor(x: Value, y: Value, z: Value) {
    super();
    this.x = x;
    this.y = y;
    this.z = z;
  }

  static fromJSON(json: Json): Vector3Function {
    return new Vector3Function(...valuesOf(json.x, json.y, json.z));
  }

  override startGen(memory: GeneratorMemory): void {
    for (const axis of [this.x, this.y, this.z]) axis.startGen(memory);
  }

  genValue(memory: GeneratorMemory, into: Point, t?: number): Point {
    return into.set(this.x.genValue(memory, t), this.y.genValue(memory, t), this.z.genValue(memory, t));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'Vector3Function');
    to.part('x', this.x, 'generator');
    to.part('y', this.y, 'generator');
    to.part('z', this.z, 'generator');
  }
}

export type RotationGenerator = AxisAngleGenerator | EulerGenerator | RandomQuatGenerator;
export type Vector3Generator = Vector3Function;

/** One that is not known gives any rotation. */
export function RotationGeneratorFromJSON(json: Json): RotationGenerator {
  if (json.type === 'AxisAngle') return AxisAngleGenerator.fromJSON(json);
  return json.type === 'Euler' ? EulerGenerator.fromJSON(json) : new RandomQuatGenerator();
}

export const Vector3GeneratorFromJSON = (json: Json): Vector3Generator => Vector3Function.fromJSON(json);

export function GeneratorFromJSON(json: Json): Value | RotationGenerator | Vector3Generator {
  if (['AxisAngle', 'Euler', 'RandomQuat'].includes(json.type as string)) return RotationGeneratorFromJSON(json);
  return json.type === 'Vector3Function' ? Vector3Function.fromJSON(json) : ValueGeneratorFromJSON(json);
}

declareBuiltIn(AxisAngleGenerator, EulerGenerator, RandomQuatGenerator, Vector3Function);

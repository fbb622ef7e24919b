// Behaviours that move a particle.
import type { Vector3 as Point } from 'three';
import { Behavior, type Parameter } from './behavior.js';
import { Vector3 } from './maths.js';
import { type Scribe, describeVector } from './scribe.js';
import { ConstantValue, type Value } from './values.js';

export class SpeedOverLife extends Behavior {
  static override readonly params: Parameter[] = [['speed', ['valueFunc']]];
  readonly type = 'SpeedOverLife';
  speed: Value;

  constructor(speed: Value) {
    super();
    this.speed = speed;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('speed', this.speed, 'generator');
  }
}

export class LimitSpeedOverLife extends Behavior {
  static override readonly params: Parameter[] = [
    ['speed', ['valueFunc']],
    ['dampen', ['number']],
  ];
  readonly type = 'LimitSpeedOverLife';
  speed: Value;
  dampen: number;

  constructor(speed: Value, dampen: number) {
    super();
    this.speed = speed;
    this.dampen = dampen;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('speed', this.speed, 'generator');
    to.number('dampen', this.dampen);
  }
}

export class ChangeEmitDirection extends Behavior {
  static override readonly params: Parameter[] = [['angle', ['valueFunc']]];
  readonly type = 'ChangeEmitDirection';
  angle: Value;

  constructor(angle: Value) {
    super();
    this.angle = angle;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('angle', this.angle, 'generator');
  }
}

export class ForceOverLife extends Behavior {
  static override readonly params: Parameter[] = [
    ['x', ['valueFunc']],
    ['y', ['valueFunc']],
    ['z', ['valueFunc']],
  ];
  readonly type = 'ForceOverLife';
  x: Value;
  y: Value;
  z: Value;

  constructor(x: Value, y: Value, z: Value) {
    super();
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('x', this.x, 'generator');
    to.part('y', this.y, 'generator');
    to.part('z', this.z, 'generator');
  }
}

export class ApplyForce extends Behavior {
  static override readonly params: Parameter[] = [
    ['direction', ['vec3']],
    ['magnitude', ['valueFunc']],
  ];
  readonly type = 'ApplyForce';
  direction: Point;
  magnitude: Value;

  constructor(direction: Point, magnitude: Value) {
    super();
    this.direction = direction;
    this.magnitude = magnitude;
  }

  get magnitudeValue(): number {
    return this.magnitude.genValue([]);
  }

  set magnitudeValue(value: number) {
    this.magnitude = new ConstantValue(value);
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    describeVector(to, 'direction', this.direction);
    to.part('magnitude', this.magnitude, 'generator');
  }
}

export class GravityForce extends Behavior {
  static override readonly params: Parameter[] = [
    ['center', ['vec3']],
    ['magnitude', ['number']],
  ];
  readonly type = 'GravityForce';
  center: Point;
  magnitude: number;

  constructor(center: Point, magnitude: number) {
    super();
    this.center = center;
    this.magnitude = magnitude;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    describeVector(to, 'center', this.center);
    to.number('magnitude', this.magnitude);
  }
}

export class OrbitOverLife extends Behavior {
  static override readonly params: Parameter[] = [
    ['orbitSpeed', ['valueFunc']],
    ['axis', ['vec3']],
  ];
  readonly type = 'OrbitOverLife';
  orbitSpeed: Value;
  axis: Point;

  constructor(orbitSpeed: Value, axis: Point = new Vector3(0, 1, 0)) {
    super();
    this.orbitSpeed = orbitSpeed;
    this.axis = axis;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('orbitSpeed', this.orbitSpeed, 'generator');
    describeVector(to, 'axis', this.axis);
  }
}

export class TurbulenceField extends Behavior {
  static override readonly params: Parameter[] = [
    ['scale', ['vec3']],
    ['octaves', ['number']],
    ['velocityMultiplier', ['vec3']],
    ['timeScale', ['vec3']],
  ];
  readonly type = 'TurbulenceField';
  scale: Point;
  octaves: number;
  velocityMultiplier: Point;
  timeScale: Point;

  constructor(scale: Point, octaves: number, velocityMultiplier: Point, timeScale: Point) {
    super();
    this.scale = scale;
    this.octaves = octaves;
    this.velocityMultiplier = velocityMultiplier;
    this.timeScale = timeScale;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    describeVector(to, 'scale', this.scale);
    to.number('octaves', this.octaves);
    describeVector(to, 'velocityMultiplier', this.velocityMultiplier);
    describeVector(to, 'timeScale', this.timeScale);
  }
}

/** Before three.quarks 0.11, a noise had a frequency and a power for each axis. */
const asValue = (given: Value | Point): Value =>
  'isVector3' in Object(given) ? new ConstantValue((given as Point).dot(new Vector3(1, 1, 1)) / 3) : (given as Value);

export class Noise extends Behavior {
  static override readonly params: Parameter[] = [
    ['frequency', ['valueFunc']],
    ['power', ['valueFunc']],
    ['positionAmount', ['valueFunc']],
    ['rotationAmount', ['valueFunc']],
  ];
  readonly type = 'Noise';
  frequency: Value;
  power: Value;
  positionAmount: Value;
  rotationAmount: Value;

  constructor(
    frequency: Value | Point,
    power: Value | Point,
    positionAmount: Value = new ConstantValue(1),
    rotationAmount: Value = new ConstantValue(0),
  ) {
    super();
    this.frequency = asValue(frequency);
    this.power = asValue(power);
    this.positionAmount = positionAmount;
    this.rotationAmount = rotationAmount;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('frequency', this.frequency, 'generator');
    to.part('power', this.power, 'generator');
    to.part('positionAmount', this.positionAmount, 'generator');
    to.part('rotationAmount', this.rotationAmount, 'generator');
  }
}

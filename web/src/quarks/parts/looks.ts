// Behaviours that change how a particle looks.
import { Behavior, type Parameter } from './behavior.js';
import type { AnyColor } from './colors.js';
import type { Scribe } from './scribe.js';
import type { IntervalValue, Value } from './values.js';
import type { RotationGenerator, Vector3Generator } from './vectors.js';

export class ColorOverLife extends Behavior {
  static override readonly params: Parameter[] = [['color', ['colorFunc']]];
  readonly type = 'ColorOverLife';
  color: AnyColor;

  constructor(color: AnyColor) {
    super();
    this.color = color;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('color', this.color, 'generator');
  }
}

export class ColorBySpeed extends Behavior {
  static override readonly params: Parameter[] = [
    ['color', ['colorFunc']],
    ['speedRange', ['range']],
  ];
  readonly type = 'ColorBySpeed';
  color: AnyColor;
  speedRange: IntervalValue;

  constructor(color: AnyColor, speedRange: IntervalValue) {
    super();
    this.color = color;
    this.speedRange = speedRange;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('color', this.color, 'generator');
    to.part('speedRange', this.speedRange, 'generator');
  }
}

export class SizeOverLife extends Behavior {
  static override readonly params: Parameter[] = [['size', ['vec3Func']]];
  readonly type = 'SizeOverLife';
  size: Value | Vector3Generator;

  constructor(size: Value | Vector3Generator) {
    super();
    this.size = size;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('size', this.size, 'generator');
  }
}

export class SizeBySpeed extends Behavior {
  static override readonly params: Parameter[] = [
    ['size', ['vec3Func']],
    ['speedRange', ['range']],
  ];
  readonly type = 'SizeBySpeed';
  size: Value | Vector3Generator;
  speedRange: IntervalValue;

  constructor(size: Value | Vector3Generator, speedRange: IntervalValue) {
    super();
    this.size = size;
    this.speedRange = speedRange;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('size', this.size, 'generator');
    to.part('speedRange', this.speedRange, 'generator');
  }
}

export class FrameOverLife extends Behavior {
  static override readonly params: Parameter[] = [['frame', ['valueFunc']]];
  readonly type = 'FrameOverLife';
  frame: Value;

  constructor(frame: Value) {
    super();
    this.frame = frame;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('frame', this.frame, 'generator');
  }
}

export class WidthOverLength extends Behavior {
  static override readonly params: Parameter[] = [['width', ['valueFunc']]];
  readonly type = 'WidthOverLength';
  width: Value;

  constructor(width: Value) {
    super();
    this.width = width;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('width', this.width, 'generator');
  }
}

export class RotationOverLife extends Behavior {
  static override readonly params: Parameter[] = [['angularVelocity', ['valueFunc']]];
  readonly type = 'RotationOverLife';
  angularVelocity: Value;

  constructor(angularVelocity: Value) {
    super();
    this.angularVelocity = angularVelocity;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('angularVelocity', this.angularVelocity, 'generator');
  }
}

export class RotationBySpeed extends Behavior {
  static override readonly params: Parameter[] = [
    ['angularVelocity', ['valueFunc']],
    ['speedRange', ['range']],
  ];
  readonly type = 'RotationBySpeed';
  angularVelocity: Value;
  speedRange: IntervalValue;

  constructor(angularVelocity: Value, speedRange: IntervalValue) {
    super();
    this.angularVelocity = angularVelocity;
    this.speedRange = speedRange;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('angularVelocity', this.angularVelocity, 'generator');
    to.part('speedRange', this.speedRange, 'generator');
  }
}

export class Rotation3DOverLife extends Behavior {
  static override readonly params: Parameter[] = [['angularVelocity', ['rotationFunc']]];
  readonly type = 'Rotation3DOverLife';
  angularVelocity: RotationGenerator;

  constructor(angularVelocity: RotationGenerator) {
    super();
    this.angularVelocity = angularVelocity;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this.type);
    to.part('angularVelocity', this.angularVelocity, 'generator');
  }
}

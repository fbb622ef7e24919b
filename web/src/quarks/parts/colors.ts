// Generators of colours, which are four numbers that are never clamped.
import type { Vector4 as Rgba } from 'three';
import { Vector3, Vector4, lerp } from './maths.js';
import { type Json, declareBuiltIn } from './part.js';
import type { Scribe, Xyz } from './scribe.js';
import { Generator, type GeneratorMemory } from './values.js';

function rgbaOf(json: unknown): Rgba {
  const { r, g, b, a } = json as Record<string, number>;
  return new Vector4(r, g, b, a);
}

export class ConstantColor extends Generator {
  readonly type = 'value';
  color: Rgba;

  constructor(color: Rgba) {
    super();
    this.color = color;
  }

  static fromJSON(json: Json): ConstantColor {
    return new ConstantColor(rgbaOf(json.color));
  }

  genColor(_memory: GeneratorMemory, into: Rgba): Rgba {
    return into.copy(this.color);
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'ConstantColor');
    to.color('color', this.color, true);
  }
}

/** Each particle keeps one blend of two colours. */
export class ColorRange extends Generator {
  readonly type = 'value';
  a: Rgba;
  b: Rgba;

  constructor(a: Rgba, b: Rgba) {
    super();
    this.a = a;
    this.b = b;
  }

  static fromJSON(json: Json): ColorRange {
    return new this(rgbaOf(json.a), rgbaOf(json.b));
  }

  genColor(memory: GeneratorMemory | undefined, into: Rgba): Rgba {
    return into.lerpVectors(this.a, this.b, this.drawn(this instanceof RandomColor ? undefined : memory));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', this instanceof RandomColor ? 'RandomColor' : 'ColorRange');
    to.color('a', this.a, true);
    to.color('b', this.b, true);
  }
}

/** A new blend each time that it is asked. */
export class RandomColor extends ColorRange {}

/** Values, each with its place. */
export interface Track<Value> {
  keys: [Value, number][];
}

/** It holds its last value up to 1, and past that has its first. */
function sample<Value>({ keys }: Track<Value>, t: number, read: (value: Value) => number): number {
  const index = t > 1 ? -1 : keys.findLastIndex(([, place]) => place <= t);
  const [from, to] = [keys[Math.max(index, 0)], index < 0 ? undefined : keys[index + 1]];
  if (!from) return 1;
  return to ? lerp(read(from[0]), read(to[0]), (t - from[1]) / (to[1] - from[1])) : read(from[0]);
}

function describeTrack(to: Scribe, key: 'color' | 'alpha', { keys }: Track<Xyz | number>): void {
  to.open(key);
  to.choice('type', 'CLinearFunction');
  to.choice('subType', key === 'color' ? 'Color' : 'Number');
  to.open('keys', keys.length);
  for (let index = 0; index < keys.length; index++) {
    const entry = keys[index] as [Xyz | number, number];
    to.open(index);
    if (key === 'color') to.color('value', entry[0] as Xyz, false);
    else to.number('value', entry[0] as number);
    to.number('pos', entry[1]);
    to.close();
  }
  to.close();
  to.close();
}

export class Gradient extends Generator {
  readonly type = 'function';
  color: Track<Xyz>;
  alpha: Track<number>;

  /** Before three.quarks 0.10, it took ranges and their starts. */
  constructor(
    color: [Xyz, number][] | [ColorRange, number][] = [
      [new Vector3(0, 0, 0), 0],
      [new Vector3(1, 1, 1), 0],
    ],
    alpha: [number, number][] = [
      [1, 0],
      [1, 1],
    ],
  ) {
    super();
    const last = color.at(-1)?.[0];
    if (last instanceof ColorRange) {
      const keys = (color as [ColorRange, number][]).map(([{ a }, start]): [Rgba, number] => [a, start]);
      keys.push([last.b, 1]);
      this.color = { keys: keys.map(([{ x, y, z }, place]) => [new Vector3(x, y, z), place]) };
      this.alpha = { keys: keys.map(([{ w }, place]) => [w, place]) };
    } else {
      this.color = { keys: color as [Xyz, number][] };
      this.alpha = { keys: alpha };
    }
  }

  static fromJSON(json: Json): Gradient {
    const { functions, color, alpha } = json as Record<
      'color' | 'alpha',
      { keys: { value: unknown; pos: number }[] }
    > & {
      functions?: { function: Json; start: number }[];
    };
    if (functions)
      return new Gradient(
        functions.map((piece): [ColorRange, number] => [ColorRange.fromJSON(piece.function), piece.start]),
      );
    return new Gradient(
      color.keys.map(({ value, pos }): [Xyz, number] => [new Vector3().copy(rgbaOf(value)), pos]),
      alpha.keys.map(({ value, pos }) => [value as number, pos]),
    );
  }

  genColor(_memory: GeneratorMemory, into: Rgba, t: number): Rgba {
    const channel = (axis: keyof Xyz) => sample(this.color, t, (value) => value[axis]);
    return into.set(channel('x'), channel('y'), channel('z'), sample(this.alpha, t, Number));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'Gradient');
    describeTrack(to, 'color', this.color);
    describeTrack(to, 'alpha', this.alpha);
  }
}

export class RandomColorBetweenGradient extends Generator {
  readonly type = 'function';
  gradient1: Gradient;
  gradient2: Gradient;

  constructor(gradient1: Gradient, gradient2: Gradient) {
    super();
    this.gradient1 = gradient1;
    this.gradient2 = gradient2;
  }

  static fromJSON(json: Json): RandomColorBetweenGradient {
    return new RandomColorBetweenGradient(
      Gradient.fromJSON(json.gradient1 as Json),
      Gradient.fromJSON(json.gradient2 as Json),
    );
  }

  genColor(memory: GeneratorMemory, into: Rgba, t: number): Rgba {
    const other = this.gradient2.genColor(memory, new Vector4(), t);
    return this.gradient1.genColor(memory, into, t).lerp(other, this.drawn(memory));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'RandomColorBetweenGradient');
    to.part('gradient1', this.gradient1, 'generator');
    to.part('gradient2', this.gradient2, 'generator');
  }
}

export type ColorGenerator = ConstantColor | ColorRange;
export type FunctionColorGenerator = Gradient | RandomColorBetweenGradient;
export type AnyColor = ColorGenerator | FunctionColorGenerator;

/** @internal */
export const colorTypes = { ConstantColor, ColorRange, RandomColor, Gradient, RandomColorBetweenGradient };

/** One that is not known gives white. */
export function ColorGeneratorFromJSON(json: Json): AnyColor {
  const type = String(json.type);
  if (!Object.hasOwn(colorTypes, type)) return new ConstantColor(new Vector4(1, 1, 1, 1));
  return colorTypes[type as keyof typeof colorTypes].fromJSON(json);
}

declareBuiltIn(...Object.values(colorTypes));

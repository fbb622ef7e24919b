// Generators of numbers. A game may sample them itself, so they can still give values.
import { lerp } from './maths.js';
import { type Json, Part, declareBuiltIn } from './part.js';
import type { Listener, Reporter, Scribe } from './scribe.js';

/** What a particle keeps of its generators' random numbers. */
export type GeneratorMemory = unknown[];

export abstract class Generator extends Part {
  /** @internal Where in a memory its random number is. */
  declare drawnAt: number | undefined;

  /** Draws a random number into `memory`, which later values keep to. */
  startGen(memory: GeneratorMemory): void {
    this.drawnAt = memory.push(Math.random()) - 1;
  }

  /** @internal */
  drawn(memory: GeneratorMemory | undefined): number {
    return (memory?.[this.drawnAt ?? -1] as number | undefined) ?? Math.random();
  }
}

/** @internal Rises when a generator that several systems share is changed, and so tells them all to look. */
export const sharedEdits = { count: 0 };

/** Games change these most, so they tell of it, and nothing has to look. */
export abstract class ReportingGenerator extends Generator implements Reporter {
  #listener: Listener | undefined;
  #slot = 0;
  #isShared = false;

  /** @internal Its first number is in this slot. */
  reportTo(listener: Listener, slot: number): void {
    this.#isShared ||= this.#listener !== undefined && (listener !== this.#listener || slot !== this.#slot);
    this.#listener = listener;
    this.#slot = slot;
  }

  protected report(place: number, value: number): void {
    if (this.#isShared) sharedEdits.count++;
    else this.#listener?.hear(this.#slot + place, value, this);
  }
}

export class ConstantValue extends ReportingGenerator {
  readonly type = 'value';
  #value: number;

  constructor(value: number) {
    super();
    this.#value = value;
  }

  get value(): number {
    return this.#value;
  }

  set value(value: number) {
    this.report(0, (this.#value = value));
  }

  override clone(): this;
  override clone(): ConstantValue {
    return new ConstantValue(this.value);
  }

  static fromJSON(json: Json): ConstantValue {
    return new ConstantValue(json.value as number);
  }

  genValue(...unused: unknown[]): number;
  genValue(): number {
    return this.value;
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'ConstantValue');
    to.number('value', this.#value, this);
  }
}

export class IntervalValue extends ReportingGenerator {
  readonly type = 'value';
  #a: number;
  #b: number;

  constructor(a: number, b: number) {
    super();
    this.#a = a;
    this.#b = b;
  }

  get a(): number {
    return this.#a;
  }

  set a(value: number) {
    this.report(0, (this.#a = value));
  }

  get b(): number {
    return this.#b;
  }

  set b(value: number) {
    this.report(1, (this.#b = value));
  }

  override clone(): this;
  override clone(): IntervalValue {
    return new IntervalValue(this.a, this.b);
  }

  static fromJSON(json: Json): IntervalValue {
    return new IntervalValue(json.a as number, json.b as number);
  }

  genValue(memory?: GeneratorMemory, t?: number): number;
  genValue(memory?: GeneratorMemory): number {
    return lerp(this.a, this.b, this.drawn(memory));
  }

  /** @internal */
  describe(to: Scribe): void {
    to.choice('type', 'IntervalValue');
    to.number('a', this.#a, this);
    to.number('b', this.#b, this);
  }
}

type Heights = [number, number, number, number];

/** Each neighbouring pair, blended. */
const blended = (heights: number[], t: number) =>
  heights.slice(1).map((next, at) => lerp(heights[at] as number, next, t));

/** A cubic of four heights. */
export class Bezier {
  p: number[];

  constructor(...heights: Heights) {
    this.p = heights;
  }

  static fromJSON({ p0, p1, p2, p3 }: Json): Bezier {
    return new Bezier(...([p0, p1, p2, p3] as Heights));
  }

  /** The ten heights of de Casteljau's triangle, row by row. */
  hull(t: number): number[] {
    const second = blended(this.p, t);
    const third = blended(second, t);
    return [...this.p, ...second, ...third, ...blended(third, t)];
  }

  genValue(t: number): number {
    return this.hull(t)[9] as number;
  }

  getSlope(t: number): number {
    const [from, to] = this.hull(t).slice(7) as Heights;
    return 3 * (to - from);
  }

  /** The heights of each derivative in turn. */
  derivativeCoefficients(points: number[]): number[][] {
    const next = points.slice(1).map((height, at) => (points.length - 1) * (height - (points[at] as number)));
    return next.length === 0 ? [] : [next, ...this.derivativeCoefficients(next)];
  }

  /** Sets its slopes at both ends. */
  controlCurve(start: number, end: number): void {
    const [first, , , last] = this.p as Heights;
    this.p.splice(1, 2, first + start / 3, last - end / 3);
  }

  split(t: number): { left: Bezier; right: Bezier; span: number[] } {
    const span = this.hull(t);
    const pick = (...places: Heights) => new Bezier(...(places.map((place) => span[place]) as Heights));
    return { left: pick(0, 4, 7, 9), right: pick(9, 8, 6, 3), span };
  }

  clone(): Bezier {
    return new Bezier(...(this.p as Heights));
  }

  toJSON(): { p0: number; p1: number; p2: number; p3: number } {
    const [p0, p1, p2, p3] = this.p as Heights;
    return { p0, p1, p2, p3 };
  }
}

/** Pieces that each last from their start to the next one's, and the last to 1. */
export abstract class PiecewiseFunction<Piece> extends Generator {
  functions: [Piece, number][] = [];

  get numOfFunctions(): number {
    return this.functions.length;
  }

  /** -1 outside them all. */
  findFunction(t: number): number {
    return t > 1 ? -1 : this.functions.findLastIndex(([, start]) => start <= t);
  }

  getStartX(index: number): number {
    return (this.functions[index] as [Piece, number])[1];
  }

  setStartX(index: number, x: number): void {
    if (index > 0) (this.functions[index] as [Piece, number])[1] = x;
  }

  getEndX(index: number): number {
    return this.functions[index + 1]?.[1] ?? 1;
  }

  setEndX(index: number, x: number): void {
    if (index + 1 < this.functions.length) this.setStartX(index + 1, x);
  }

  insertFunction(t: number, piece: Piece): void {
    this.functions.splice(this.findFunction(t) + 1, 0, [piece, t]);
  }

  removeFunction(index: number): Piece {
    const piece = this.getFunction(index);
    this.functions.splice(index, 1);
    return piece;
  }

  getFunction(index: number): Piece {
    return (this.functions[index] as [Piece, number])[0];
  }

  setFunction(index: number, piece: Piece): void {
    (this.functions[index] as [Piece, number])[0] = piece;
  }
}

export class PiecewiseBezier extends PiecewiseFunction<Bezier> {
  readonly type = 'function';

  constructor(curves: [Bezier, number][] = [[new Bezier(0, 1 / 3, 2 / 3, 1), 0]]) {
    super();
    this.functions = curves;
  }

  static fromJSON(json: Json): PiecewiseBezier {
    const pieces = json.functions as { function: Json; start: number }[];
    return new PiecewiseBezier(pieces.map((piece) => [Bezier.fromJSON(piece.function), piece.start]));
  }

  genValue(_memory?: GeneratorMemory, t = 0): number {
    const index = this.findFunction(t);
    if (index < 0) return 0;
    const start = this.getStartX(index);
    return this.getFunction(index).genValue((t - start) / (this.getEndX(index) - start));
  }

  /** The outline of its graph, with `segments` lines. */
  toSVG(length: number, segments: number): string {
    const point = (at: number) => `${(at / segments) * length} ${this.genValue([], at / segments)}`;
    return segments < 1 ? '' : `M ${Array.from({ length: segments + 1 }, (_, at) => point(at)).join(' L ')}`;
  }

  /** @internal */
  describe(to: Scribe): void {
    const { functions } = this;
    to.choice('type', 'PiecewiseBezier');
    to.open('functions', functions.length);
    for (let index = 0; index < functions.length; index++) {
      const piece = functions[index] as [Bezier, number];
      const heights = piece[0].p as Heights;
      to.open(index);
      to.open('function');
      to.number('p0', heights[0]);
      to.number('p1', heights[1]);
      to.number('p2', heights[2]);
      to.number('p3', heights[3]);
      to.close();
      to.number('start', piece[1]);
      to.close();
    }
    to.close();
  }
}

export type ValueGenerator = ConstantValue | IntervalValue;
export type FunctionValueGenerator = PiecewiseBezier;
export type Value = ValueGenerator | FunctionValueGenerator;

/** One that is not known gives 0. */
export function ValueGeneratorFromJSON(json: Json | number | undefined): Value {
  if (typeof json !== 'object') return new ConstantValue(json ?? 0);
  if (json.type === 'IntervalValue') return IntervalValue.fromJSON(json);
  if (json.type === 'PiecewiseBezier') return PiecewiseBezier.fromJSON(json);
  return json.type === 'ConstantValue' ? ConstantValue.fromJSON(json) : new ConstantValue(0);
}

declareBuiltIn(ConstantValue, IntervalValue, PiecewiseBezier);

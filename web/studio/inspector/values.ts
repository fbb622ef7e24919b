// A value of any form, as numbers and as a formula.
import { evaluate } from '../document/formula.ts';
import { type Json, type JsonObject, listOf, objectOf, tidy } from '../document/json.ts';
import { type Key, curveKinds, eased } from './curves.ts';

export type Point = [x: number, y: number];

/** What a formula's names stand for. */
export interface Scope {
  parameters: JsonObject;
  variables: JsonObject;
  life: Json;
}

const steps = 120;
/** A fitted curve strays by at most this share of the value's largest size. */
const tolerance = 0.015;
const deepest = 16;

export const curveOf = (value: Json | undefined) => {
  const [kind = '', keys] = Object.entries(objectOf(value)).find(([key]) => Object.hasOwn(curveKinds, key)) ?? [];
  return listOf(keys).every(Array.isArray) ? curveKinds[kind]?.(listOf(keys) as Key[]) : undefined;
};

/** At `x`, from 0 to 1 through a life, a cycle or what a curve runs over. Every random number is `draw`. */
export function valueAt(value: Json | undefined, scope: Scope, x: number, draw = 0.5, depth = 0): number {
  const at = (inner: Json | undefined) => (depth < deepest ? valueAt(inner, scope, x, draw, depth + 1) : 0);
  if (typeof value === 'number') return value;
  if (Array.isArray(value)) return at(value[0]) + (at(value.at(-1)) - at(value[0])) * draw;
  if (typeof value === 'string') {
    const named = (name: string): number => {
      const [vector = '', part = ''] = name.split('.');
      if (part !== '') return at(listOf(objectOf(scope.parameters[vector]).vector)['xyz'.indexOf(part)]);
      for (const known of [scope.variables, scope.parameters]) if (Object.hasOwn(known, name)) return at(known[name]);
      if (/^(t|cycle|born|u|v)$/.test(name)) return x;
      if (/^(age|time|clock|life)$/.test(name)) return (name === 'life' ? 1 : x) * at(scope.life);
      return /random$/i.test(name) ? draw : ({ pi: Math.PI, count: 1 }[name] ?? 0);
    };
    const found = evaluate(value, named, draw);
    return Number.isFinite(found) ? found : 0;
  }
  const { from = 0, to = 1, ease, default: initial, sum, product } = objectOf(value);
  if (sum !== undefined) return listOf(sum).reduce<number>((all, each) => all + at(each), 0);
  if (product !== undefined) return listOf(product).reduce<number>((all, each) => all * at(each), 1);
  if (ease !== undefined) return at(from) + (at(to) - at(from)) * eased(ease, x);
  return curveOf(value)?.at(x) ?? (initial === undefined ? 1 : at(initial));
}

export const samplesOf = (value: Json, scope: Scope, draw = 0.5): Point[] =>
  Array.from({ length: steps + 1 }, (_, step) => [step / steps, valueAt(value, scope, step / steps, draw)]);

export const meanOf = (points: Point[]): number => points.reduce((sum, [, y]) => sum + y, 0) / points.length;

/** Few points whose straight lines follow it closely. They include a curve's own keys wherever those matter. */
export function outlineOf(value: Json, scope: Scope): Point[] {
  const keys = curveOf(value)?.handles.map(({ x }): Point => [x, valueAt(value, scope, x)]) ?? [];
  const points = [...keys, ...samplesOf(value, scope)].sort(([a], [b]) => a - b);
  const allowed = tolerance * Math.max(...points.map(([, y]) => Math.abs(y)));
  const between = (run: Point[]): Point[] => {
    const [[x0, y0], [x1, y1]] = [run[0], run.at(-1)] as [Point, Point];
    const strays = run.map(([x, y]) => Math.abs(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0 || 1) - y));
    const worst = strays.indexOf(Math.max(...strays));
    if (worst === 0 || worst === run.length - 1 || (strays[worst] ?? 0) <= allowed) return [];
    return [...between(run.slice(0, worst + 1)), run[worst] as Point, ...between(run.slice(worst))];
  };
  return [points[0] as Point, ...between(points), points.at(-1) as Point]
    .map(([x, y]): Point => [Number(x.toFixed(3)), tidy(Math.abs(y) < allowed / 100 ? 0 : y, 3)])
    .filter(([x], at, all) => x !== all[at - 1]?.[0]);
}

const bracketed = (formula: string) => (/^-?[\w.]+(\([^()]*\))?$/.test(formula) ? formula : `(${formula})`);

/** `input` is what its curves run over if they do not say. */
export function formulaOf(value: Json | undefined, scope: Scope, input: string): string {
  const of = (inner: Json | undefined) => formulaOf(inner, scope, input);
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (Array.isArray(value)) return `range(${of(value[0])}, ${of(value.at(-1))})`;
  const { sum, product, over = input, ease, from = 0, to = 1 } = objectOf(value);
  if (sum !== undefined) return listOf(sum).map(of).join(' + ');
  if (product !== undefined) return listOf(product).map(of).map(bracketed).join(' * ');
  if (ease !== undefined && (typeof from !== 'number' || typeof to !== 'number'))
    return `mix(${of(from)}, ${of(to)}, ${of({ ease, over })})`;
  const points = outlineOf(value ?? 1, scope);
  const x = bracketed(of(over));
  return points.slice(1).reduce((formula, [end, level], at) => {
    const [start, before] = points[at] as Point;
    const slope = tidy((level - before) / (end - start));
    const run = start === 0 ? `clamp(${x}, 0, ${end})` : `clamp(${x} - ${start}, 0, ${tidy(end - start)})`;
    return slope === 0 ? formula : `${formula} ${slope < 0 ? '-' : '+'} ${Math.abs(slope)} * ${run}`;
  }, String(points[0]?.[1]));
}

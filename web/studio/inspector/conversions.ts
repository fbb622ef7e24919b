// Changing a value's form, and keeping as much of its look as the new form can hold.
import { type Rgba, hexOf, previewOf } from '../document/colors.ts';
import { type Json, type JsonObject, isObject, listOf, objectOf, tidy } from '../document/json.ts';
import { eased } from './curves.ts';
import { type Schema, formFor, formsOf, itemSchema, rootSchema, sampleOf } from './schema.ts';
import { type Point, type Scope, formulaOf, meanOf, outlineOf, samplesOf } from './values.ts';

export function kindOfParameter(parameter: Json | undefined): 'number' | 'vector' | 'color' {
  if ('vector' in objectOf(parameter)) return 'vector';
  return [parameter, objectOf(parameter).default].some((value) => typeof value === 'number') ? 'number' : 'color';
}

export const parametersOf = (parameters: JsonObject, kind: string): string[] =>
  Object.keys(parameters).filter((name) => kindOfParameter(parameters[name]) === kind);

/** The easing and the ends that come nearest, by least squares. */
function fittedEase(points: Point[]): JsonObject {
  const level = meanOf(points);
  const size = Math.max(...points.map(([, y]) => Math.abs(y)));
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...points.map(([, y]) => y))) as Point;
  const fits = (rootSchema.$defs.easing?.enum ?? []).map((ease) => {
    const pairs = points.map(([x, y]): Point => [y, eased(ease, x)]);
    const middle = meanOf(pairs);
    const moment = (term: (pair: Point) => number) => meanOf(pairs.map((pair) => [0, term(pair)]));
    const slope = moment(([y, share]) => (y - level) * (share - middle)) / moment(([, share]) => (share - middle) ** 2);
    // An end beyond what the value reaches might be one that its field cannot have.
    const [from, to] = [-middle, 1 - middle].map((way) =>
      Math.min(Math.max(level + slope * way, least), most),
    ) as Point;
    return { ease, from, to, error: moment(([y, share]) => (from + (to - from) * share - y) ** 2) };
  });
  const { ease, from, to } = fits.reduce((best, fit) => (fit.error < best.error - 1e-9 * size ** 2 ? fit : best));
  return { ease, from: tidy(from, 3), to: tidy(to, 3) };
}

function asCurve(value: Json, kind: string, scope: Scope): JsonObject {
  const points = outlineOf(value, scope);
  const slopeAfter = (at: number) => {
    const [from, to] = [points[at], points[at + 1]];
    return from && to ? tidy((to[1] - from[1]) / (to[0] - from[0])) : 0;
  };
  if (kind === 'curve') return { curve: points };
  if (kind === 'hermite') return { hermite: points.map((point, at) => [...point, slopeAfter(at - 1), slopeAfter(at)]) };
  if (kind === 'ease') return fittedEase(samplesOf(value, scope));
  const pieces = points.slice(1).map(([, y], at) => {
    const [start, height] = points[at] as Point;
    return [start, ...[0, 1, 2, 3].map((third) => tidy(height + ((y - height) * third) / 3))];
  });
  return { bezier: pieces };
}

function asValue(value: Json, form: Schema, scope: Scope): Json[] {
  const levelAt = (draw: number) => tidy(meanOf(samplesOf(value, scope, draw)), 3);
  const key = form.required?.[0];
  if (form.title === 'Range') return [[levelAt(0), levelAt(1)]];
  if (form.title === 'Formula') return ['t', 'cycle'].map((input) => formulaOf(value, scope, input));
  if (key === 'sum' || key === 'product') return [{ [key]: [value] }];
  if (key === undefined) return [Math.min(Math.max(levelAt(0.5), form.minimum ?? -Infinity), form.maximum ?? Infinity)];
  const { over } = objectOf(value);
  return [{ ...asCurve(value, key, scope), ...(over === undefined ? {} : { over }) }];
}

function asColor(value: Json, form: Schema, { parameters }: Scope): Json[] {
  const shown = previewOf(value, parameters);
  const key = form.required?.[0];
  if (form.definition === 'hex') return [hexOf(shown)];
  if (form.title === 'Channels') return [shown.map((level) => tidy(level, 3))];
  if (key === 'product') return [{ product: [value] }];
  if (key === undefined) {
    const distance = (other: Rgba) => Math.hypot(...other.map((level, part) => level - (shown[part] ?? 0)));
    const away = (name: string) =>
      distance(previewOf(name, parameters)) - Number(JSON.stringify(value).includes(`"${name}"`));
    return parametersOf(parameters, 'color').sort((one, other) => away(one) - away(other));
  }
  const { gradient, between } = objectOf(value);
  const colors = gradient === undefined ? listOf(between ?? [value]) : listOf(gradient).map((stop) => listOf(stop)[1]);
  const [first = value, last = value] = [colors[0], colors.at(-1)];
  return [
    key === 'between'
      ? { between: [first, last] }
      : {
          gradient: [
            [0, first],
            [1, last],
          ],
        },
  ];
}

/** A lone gravity pulls down, and any other lone value is for all axes. */
function asVector(value: Json, form: Schema, scope: Scope, key: unknown): Json[] {
  if (form.title === 'Vector parameter') return parametersOf(scope.parameters, 'vector');
  const named = typeof value === 'string' ? objectOf(scope.parameters[value]).vector : undefined;
  if (named) return [named];
  const down = typeof value === 'number' ? 0 - value : { product: [-1, value] };
  return [key === 'gravity' ? [0, down, 0] : [value, value, value]];
}

function partOfVector(value: Json, scope: Scope, key: unknown): Json {
  const [x = 1, y = 1, z = 1] = listOf(typeof value === 'string' ? objectOf(scope.parameters[value]).vector : value);
  const mean = (part: Json) => meanOf(samplesOf(part, scope));
  return tidy(key === 'gravity' ? 0 - mean(y) : (mean(x) + mean(y) + mean(z)) / 3);
}

/** What a value may become in another of its field's forms, from the best. The library says which the field can take. */
export function converted(value: Json, schema: Schema, form: Schema, scope: Scope, key?: unknown): Json[] {
  const forms = formsOf(schema);
  const isOf = (definition: string, given?: Schema) =>
    formsOf(rootSchema.$defs[definition] ?? {}).some((each) => JSON.stringify(each) === JSON.stringify(given));
  const isNamedVector = typeof value === 'string' && kindOfParameter(scope.parameters[value]) === 'vector';
  const wasVector =
    isNamedVector || (Array.isArray(value) && value.length === 3 && formFor(forms, value)?.title === 'Vector');
  if (isOf('vector', form)) return asVector(value, form, scope, key);
  if (form.required?.includes('default')) {
    const inner = objectOf(value).default ?? value;
    return formFor(formsOf(form.properties?.default ?? {}), inner) ? [{ default: inner }] : [];
  }
  if (isOf('color', form) || form.title === 'Channels') return asColor(value, form, scope);
  if (isOf('value', form) || form.type === 'number') {
    const isPair = Array.isArray(value) && value.length === 3;
    return asValue(
      wasVector || isPair ? partOfVector(value, scope, key) : typeof value === 'boolean' ? Number(value) : value,
      form,
      scope,
    );
  }
  if (form.type === 'boolean') return [value !== 0];
  const fillsList = form.type === 'array' && !isObject(value) && formFor(formsOf(itemSchema(form, 0)), value);
  return [fillsList ? Array<Json>(form.minItems ?? 0).fill(value) : sampleOf(form)];
}

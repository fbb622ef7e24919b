// Changing a value's form, and keeping as much of it as the new form can hold.
import { hexOf, previewOf } from '../document/colors.ts';
import { type Json, type JsonObject, isObject, listOf, objectOf, tidy } from '../document/json.ts';
import { type Key, curveKinds } from './curves.ts';
import { type Schema, formFor, formsOf, itemSchema, sampleOf } from './schema.ts';

type Point = [x: number, y: number];

/** Its course from 0 to 1, as far as that is plain to see. */
function pointsOf(value: Json | undefined): Point[] {
  const { from = 0, to = 1, ease, default: initial, sum, product, ...curves } = objectOf(value);
  const [kind = '', keys] = Object.entries(curves).find(([key]) => Object.hasOwn(curveKinds, key)) ?? [];
  const curve = listOf(keys).every(Array.isArray) ? curveKinds[kind]?.(listOf(keys) as Key[]) : undefined;
  if (curve?.handles.length) return curve.handles.map(({ x }) => [tidy(x), tidy(curve.at(x))]);
  const inner = initial ?? listOf(sum ?? product)[0];
  if (inner !== undefined) return pointsOf(inner);
  const numbers = (ease === undefined ? [value].flat() : [from, to]).map(Number).filter(Number.isFinite);
  return [
    [0, numbers[0] ?? 1],
    [1, numbers.at(-1) ?? 1],
  ];
}

function asFields(value: Json, key: string, form: Schema, parameters: JsonObject): Json {
  const points = pointsOf(value);
  const [first, last] = [points[0]?.[1] ?? 1, points.at(-1)?.[1] ?? 1];
  const { over } = objectOf(value);
  const kept = over === undefined ? {} : { over };
  const color = typeof value === 'string' ? value : hexOf(previewOf(value, parameters));
  if (key === 'curve' || key === 'hermite') return { [key]: points, ...kept };
  if (key === 'ease') return { ease: 'quadOut', from: first, to: last, ...kept };
  if (key === 'gradient') return { gradient: [0, 1].map((x) => [x, color]) };
  if (key !== 'bezier') {
    const inner = formsOf(form.properties?.[key] ?? {})[0] ?? {};
    return { [key]: inner.type === 'array' ? asList(value, inner, parameters) : converted(value, inner, parameters) };
  }
  const pieces = points.slice(1).map(([, y], place) => {
    const [start, height] = points[place] as Point;
    return [start, ...[0, 1, 2, 3].map((third) => tidy(height + ((y - height) * third) / 3))];
  });
  return { bezier: pieces.length > 0 ? pieces : [[0, first, first, first, first]], ...kept };
}

/** Each item is the value itself, where that may stand. */
function asList(value: Json, form: Schema, parameters: JsonObject): Json[] {
  return Array.from({ length: form.minItems ?? 0 }, (_, place) => {
    const forms = formsOf(itemSchema(form, place));
    return formFor(forms, value) ? value : converted(value, forms[0] ?? {}, parameters);
  });
}

export function converted(value: Json, form: Schema, parameters: JsonObject): Json {
  const levels = pointsOf(value).map(([, y]) => y);
  const peak = levels.reduce((most, level) => (Math.abs(level) > Math.abs(most) ? level : most));
  const key = form.required?.[0];
  if (form.definition === 'hex') return hexOf(previewOf(value, parameters));
  if (form.title === 'Channels') return previewOf(value, parameters).map((level) => tidy(level, 3));
  if (form.title === 'Range') return [Math.min(...levels), Math.max(...levels)];
  if (form.title === 'Formula') return String(peak);
  if (form.type === 'number') return Math.min(Math.max(peak, form.minimum ?? -Infinity), form.maximum ?? Infinity);
  if (form.type === 'array' && !isObject(value)) return asList(value, form, parameters);
  return key === undefined ? sampleOf(form) : asFields(value, key, form, parameters);
}

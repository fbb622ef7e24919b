// The part of JSON Schema that the effect's schema uses, and what the inspector asks of it.
import effectSchema from 'brazier/effect.schema.json' with { type: 'json' };
import { type Json, type JsonObject, isObject, tidy } from '../document/json.ts';
import { hexOf, previewOf } from './colors.ts';

export interface Schema {
  $ref?: string;
  /** The name of the definition that it came from. */
  definition?: string;
  title?: string;
  description?: string;
  type?: string | string[];
  const?: Json;
  enum?: string[];
  anyOf?: Schema[];
  default?: Json;
  examples?: Json[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
}

export const rootSchema = effectSchema as unknown as Schema & { $defs: Record<string, Schema> };

export function resolve(schema: Schema): Schema {
  if (schema.$ref === undefined) return schema;
  const definition = schema.$ref.replace('#/$defs/', '');
  return { ...resolve(rootSchema.$defs[definition] ?? {}), definition, ...schema, $ref: undefined };
}

/** Each shape that a value may have. */
export function formsOf(given: Schema): Schema[] {
  const schema = resolve(given);
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.anyOf?.flatMap(formsOf) ?? [schema];
}

export const itemSchema = (list: Schema, place: number): Schema => list.prefixItems?.[place] ?? list.items ?? {};

/** By its shape. Ranges and lengths of text are left to the library, whose errors say more. */
export function fits(form: Schema, value: Json | undefined): boolean {
  if (form.const !== undefined) return value === form.const;
  if (form.enum) return typeof value === 'string';
  if (form.type === 'array') {
    return Array.isArray(value) && value.length >= (form.minItems ?? 0) && value.length <= (form.maxItems ?? Infinity);
  }
  if (form.type === 'object') return isObject(value) && (form.required ?? []).every((key) => key in value);
  return typeof value === (form.type === 'integer' ? 'number' : form.type);
}

/** Of those that fit, one whose pattern or whose required fields fit too. */
export function formFor(forms: Schema[], value: Json | undefined): Schema | undefined {
  const fitting = forms.filter((form) => fits(form, value));
  const fitsWithin = ({ pattern, required = [], properties }: Schema) =>
    (pattern === undefined || new RegExp(pattern).test(value as string)) &&
    required.every((key) => formsOf(properties?.[key] ?? {}).some((form) => fits(form, (value as JsonObject)[key])));
  return fitting.find(fitsWithin) ?? fitting.at(-1) ?? forms.find(({ type }) => type === 'object' && isObject(value));
}

/** "speedOverLife" as "Speed over life". */
export function labelOf(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function formName(form: Schema): string {
  if (form.title !== undefined) return form.title;
  if (form.const !== undefined) return 'None';
  const names: Partial<Record<string, string>> = {
    string: 'Text',
    array: 'List',
    boolean: 'On or off',
    object: 'Fields',
    integer: 'Number',
  };
  return labelOf(form.required?.[0] ?? names[String(form.type)] ?? String(form.type));
}

function numbersIn(value: Json | undefined): number[] {
  if (typeof value === 'number') return [value];
  return Array.isArray(value) ? value.filter((item) => typeof item === 'number') : [];
}

/** A value to begin from. With `before`, it is as near to that as its form allows. */
export function sampleOf(given: Schema, before?: Json): Json {
  const schema = resolve(given);
  const suggested = schema.default ?? schema.examples?.[0];
  if (before === undefined && suggested !== undefined) return suggested;
  const [form = {}] = formsOf(schema);
  const [first = 1, second = first] = numbersIn(before);
  const key = form.required?.[0];
  if (key === 'curve' || key === 'hermite')
    return {
      [key]: [
        [0, first],
        [1, second],
      ],
    };
  if (key === 'bezier') return { bezier: [[0, first, first, second, second]] };
  if (key === 'gradient')
    return { gradient: [0, 1].map((x) => [x, typeof before === 'string' ? before : hexOf(previewOf(before, {}))]) };
  if (form.definition === 'hex' && before !== undefined) return hexOf(previewOf(before, {}));
  if (form.title === 'Channels' && before !== undefined) return previewOf(before, {}).map((level) => tidy(level, 3));
  const stated = form.const ?? form.examples?.[0] ?? form.enum?.[0];
  if (form.type === 'string' && form.pattern === undefined && typeof before === 'number') return String(before);
  if (stated !== undefined) return stated;
  return sampleOfType(form, before, first);
}

function sampleOfType(form: Schema, before: Json | undefined, number: number): Json {
  const inner = (schema: Schema) =>
    before !== undefined && formFor(formsOf(schema), before) ? before : sampleOf(schema, before);
  switch (form.type) {
    case 'boolean':
      return true;
    case 'string':
      return '';
    case 'array':
      return Array.from({ length: form.minItems ?? 0 }, (_, place) => inner(itemSchema(form, place)));
    case 'object':
      return Object.fromEntries((form.required ?? []).map((key) => [key, inner(form.properties?.[key] ?? {})]));
    default:
      return Math.min(Math.max(number, form.minimum ?? -Infinity), form.maximum ?? Infinity);
  }
}

// The part of JSON Schema that the effect's schema uses, and what the inspector asks of it.
import effectSchema from 'brazier/effect.schema.json' with { type: 'json' };
import { type Json, type JsonObject, isObject } from '../document/json.ts';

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

/** A value to begin from. */
export function sampleOf(given: Schema): Json {
  const schema = resolve(given);
  const [form = {}] = formsOf(schema);
  const stated = schema.default ?? schema.examples?.[0] ?? form.const ?? form.examples?.[0] ?? form.enum?.[0];
  if (stated !== undefined) return stated;
  switch (form.type) {
    case 'boolean':
      return true;
    case 'string':
      return '';
    case 'array':
      return Array.from({ length: form.minItems ?? 0 }, (_, place) => sampleOf(itemSchema(form, place)));
    case 'object':
      return Object.fromEntries((form.required ?? []).map((key) => [key, sampleOf(form.properties?.[key] ?? {})]));
    default:
      return Math.min(Math.max(1, form.minimum ?? -Infinity), form.maximum ?? Infinity);
  }
}

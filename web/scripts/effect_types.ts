// Writes the effect format as TypeScript, from its schema.

export interface Schema {
  $ref?: string;
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: string[];
  anyOf?: Schema[];
  default?: unknown;
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  $defs?: Record<string, Schema>;
}

/** What code may give in place of a file's text or numbers, by a definition's name or a field's path. */
const inCode: Partial<Record<string, string>> = {
  hex: 'ColorObject',
  vector: 'Readonly<Vec3>',
  'parameter.vector': 'Readonly<Vec3>',
  'emitter.position': 'Readonly<Vec3>',
  'emitter.mesh': 'GeometryLike',
  'emitter.shape': 'GeometryLike',
  image: 'ImageSource',
  'inclusion.effect': 'EffectDefinition',
  'effect.images.*': 'ImageSource',
};
/** `defineEffect` fills these in. */
const implied = ['effect.format', 'effect.version'];
const longestTuple = 6;

const nameOf = (definition: string): string => `${definition.replace(/^./, (first) => first.toUpperCase())}Definition`;

function commentOf({ description, default: initial }: Schema, path: string): string {
  if (description === undefined) throw new Error(`the schema's ${path} needs a description`);
  return `/** ${description}${initial === undefined ? '' : ` Default: ${JSON.stringify(initial)}.`} */`;
}

function listOf({ items, prefixItems = [], minItems = 0, maxItems = Infinity }: Schema, path: string): string {
  const typeAt = (place: number) => `(${typeOf(prefixItems[place] ?? items ?? {}, `${path}[]`)})`;
  if (maxItems > longestTuple || minItems === 0) return `${typeAt(0)}[]`;
  return `[${Array.from({ length: maxItems }, (_, place) => typeAt(place) + (place < minItems ? '' : '?')).join(', ')}]`;
}

function objectOf({ properties, additionalProperties, required = [] }: Schema, path: string): string {
  if (additionalProperties) return `Record<string, ${typeOf(additionalProperties, `${path}.*`)}>`;
  const fields = Object.entries(properties ?? {}).map(([key, field]) => {
    const own = `${path}.${key}`;
    const isNeeded = required.includes(key) && !implied.includes(own);
    return `  ${commentOf(field, own)}\n  ${key}${isNeeded ? '' : '?'}: ${typeOf(field, own)};\n`;
  });
  return `{\n${fields.join('')}}`;
}

function formOf(schema: Schema, path: string): string {
  if (schema.$ref !== undefined) return nameOf(schema.$ref.replace('#/$defs/', ''));
  if (schema.anyOf) return schema.anyOf.map((form) => formOf(form, path)).join(' | ');
  const literals = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (literals) return literals.map((literal) => JSON.stringify(literal)).join(' | ');
  if (schema.type === 'array') return listOf(schema, path);
  if (schema.type === 'object') return objectOf(schema, path);
  return [schema.type].flat().join(' | ').replace('integer', 'number');
}

function typeOf(schema: Schema, path: string): string {
  const other = inCode[path];
  return formOf(schema, path) + (other === undefined ? '' : ` | ${other}`);
}

export function effectTypesOf(root: Schema): string {
  const types = Object.entries({ effect: root, ...root.$defs }).map(
    ([name, schema]) => `export type ${nameOf(name)} = ${typeOf(schema, name)};\n`,
  );
  return `// Generated from schema/effect.schema.json by scripts/effect_types.ts.
import type { ColorObject, GeometryLike, ImageSource } from '../core/assets.js';
import type { Vec3 } from '../core/values.js';

${types.join('\n')}`;
}

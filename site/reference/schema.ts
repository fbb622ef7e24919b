// A page for a file format: a table for each kind of object that its schema reaches.
import { slug } from 'github-slugger';
import type { Schema as Typed } from '../../web/scripts/effect_types.ts';
import { read } from '../folders.ts';
import { code, paragraphs, prose, table } from './markdown.ts';

interface Schema extends Pick<Typed, '$ref' | 'description' | 'type' | 'const' | 'enum' | 'default' | 'required'> {
  title?: string;
  /** Ours, which validators pass over. */
  unit?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  maxProperties?: number;
  anyOf?: Schema[];
  items?: Schema;
  prefixItems?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
}

const figure = (number: number) => number.toLocaleString('en', { maximumSignificantDigits: 10 });
const literal = (value: unknown) => code(JSON.stringify(value).replaceAll(',', ', '));

function span(least: number | undefined, most: number | undefined): string {
  if (least === undefined) return most === undefined ? '' : `up to ${figure(most)}`;
  if (most === undefined) return `${figure(least)} or more`;
  return least === most ? figure(least) : `${figure(least)} to ${figure(most)}`;
}

const withSpan = (noun: string, range: string) => (range ? `${noun} (${range})` : noun);

class FormatPage {
  readonly #root: Schema;
  /** Those that have been linked to, by their titles. It grows as they are written. */
  readonly #sections = new Map<Schema, string>();

  constructor(root: Schema) {
    this.#root = root;
    this.#sections.set(root, 'The file');
  }

  write(): string {
    const parts = [];
    for (const [schema, title] of this.#sections) parts.push(`## ${title}`, this.#bodyOf(schema, title));
    return paragraphs(...parts);
  }

  #target($ref: string): Schema {
    const keys = $ref.split('/').slice(1);
    return keys.reduce((schema, key) => (schema as Record<string, Schema>)[key] as Schema, this.#root);
  }

  #resolved(schema: Schema): Schema {
    return schema.$ref === undefined ? schema : { ...this.#resolved(this.#target(schema.$ref)), ...schema };
  }

  #link(schema: Schema, wanted: string): string {
    const title = this.#sections.get(schema) ?? wanted;
    this.#sections.set(schema, title);
    return `[${title}](#${slug(title)})`;
  }

  /** What may be written there. `place` is the title for an object that has no name of its own. */
  #takes(schema: Schema, place: string): string {
    if (schema.$ref !== undefined) {
      const target = this.#target(schema.$ref);
      const name = schema.$ref.split('/').at(-1) as string;
      const hasSection =
        target.properties ??
        target.anyOf?.some((form) => form.properties ?? form.description) ??
        (target.enum?.length ?? 0) > 12;
      return hasSection ? this.#link(target, name) : this.#takes(target, name);
    }
    if (schema.anyOf) return schema.anyOf.map((form) => this.#takes(form, place)).join(', or ');
    if (schema.properties) return this.#link(schema, place);
    if (schema.const !== undefined) return literal(schema.const);
    if (schema.enum) return schema.enum.map(literal).join(', ');
    if (schema.additionalProperties)
      return `${withSpan('names', span(undefined, schema.maxProperties))}, each for ${this.#takes(schema.additionalProperties, place)}`;
    if (schema.type === 'array') return this.#list(schema, place);
    if (schema.pattern?.startsWith('^#')) return 'hex colour';
    if (schema.pattern?.startsWith('^[A-Z')) return 'name';
    const nouns: Partial<Record<string, string>> = {
      string: 'text',
      integer: 'whole number',
      boolean: 'true or false',
    };
    const noun = [schema.type ?? 'anything'].flat().map((type) => nouns[type] ?? type);
    return withSpan(noun.join(', or '), span(schema.minimum, schema.maximum));
  }

  #list({ items, prefixItems, minItems, maxItems }: Schema, place: string): string {
    const parts = prefixItems?.map((item) => this.#takes(item, place)) ?? [];
    if (parts.length > 0)
      return `&#91;${parts.map((part, at) => part + (at < (minItems ?? 0) ? '' : '?')).join(', ')}]`;
    const [count, item] = [span(minItems, maxItems), this.#takes(items ?? {}, place)];
    return `list of ${count && `${count} × `}${item.includes(', ') ? `(${item})` : item}`;
  }

  #fields({ properties = {}, required = [] }: Schema, title: string): string {
    const rows = Object.entries(properties).map(([key, own]) => {
      const { description = '', default: initial, unit = '' } = this.#resolved(own);
      // A default that depends on other fields is told in the last sentence.
      const [about, told] = description.split(/ ?\bDefault: /);
      const stated = initial === undefined ? prose(told?.replace(/\.$/, '') ?? 'none') : literal(initial);
      const takes = this.#takes(own, title === 'The file' ? key : `${title}.${key}`);
      return [code(key), prose(about), takes, unit, required.includes(key) ? 'required' : stated];
    });
    return rows.length > 0 ? table(['Field', 'Description', 'Takes', 'Unit', 'Default'], rows) : 'It has no fields.';
  }

  #bodyOf(schema: Schema, title: string): string {
    const { anyOf, description } = schema;
    if (!anyOf)
      return paragraphs(
        prose(description),
        schema.properties ? this.#fields(schema, title) : this.#takes(schema, title),
      );
    const plain = anyOf.filter(({ properties }) => !properties);
    return paragraphs(
      prose(description),
      'It has one of these forms.',
      plain.length > 0 &&
        table(
          ['Form', 'Meaning'],
          plain.map((form) => [this.#takes(form, title), prose(form.description)]),
        ),
      ...anyOf
        .filter(({ properties }) => properties)
        .flatMap((form) => {
          const key = form.required?.at(-1);
          return [`### ${title}: ${form.title?.toLowerCase() ?? key ?? 'fields'}`, this.#fields(form, title)];
        }),
    );
  }
}

export function formatPage(name: 'effect' | 'scene'): string {
  return paragraphs(
    `# Fields of ${name === 'effect' ? 'an effect' : 'a scene'}`,
    `This lists every field that ${name === 'effect' ? 'an effect' : 'a scene'} can have. [The ${name} format](../docs/${name}-format.md) explains how they work together.
A range is given in brackets, and a number with no unit is a count, a share or a factor.`,
    new FormatPage(JSON.parse(read(`schema/${name}.schema.json`)) as Schema).write(),
  );
}

// Writes the C API as TypeScript: its types for users, and its layouts and signatures for the engine.
import type { CApi, CFunction, Member, Shape } from './wasm_api.ts';

type Way = 'in' | 'out';

const header = '// Generated from schema/api.json by scripts/declarations.ts.\n';
/** src/core/values.ts has these, since users may give them in several forms. */
const values = ['Vec2', 'Vec3', 'Quat', 'Color', 'Value'];
const objects = ['Effect', 'Light', 'Material', 'Mesh', 'Play'];
const flatLists: Record<string, string> = {
  u8: 'Uint8Array',
  u32: 'Uint32Array',
  Instance: 'BigUint64Array',
  DrawRecord: 'Uint32Array',
  ...Object.fromEntries(
    ['Vec2', 'Vec3', 'Quat', 'Color', 'ListInstance', 'ListLight'].map((name) => [name, 'Float32Array']),
  ),
};
const imports = `import type { Effect, Play } from '../effect.js';
import type { Instance, Tween } from '../core/handle.js';
import type { Light, Material, Mesh } from '../resources.js';
import type { ${values.flatMap((name) => [name, `${name}Like`]).join(', ')} } from '../core/values.js';\n`;

const baseOf = (type: string): string => type.replace(/\W.*/, '');
const comment = (doc: string, indent = ''): string => (doc ? `${indent}/** ${doc} */\n` : '');

class Writer {
  readonly #api: CApi;
  readonly #used: Record<Way, Set<string>> = { in: new Set(), out: new Set() };

  constructor(api: CApi) {
    this.#api = api;
    for (const { parameters, result } of api.functions) {
      for (const { type } of parameters) this.#use(type, 'in');
      if (result !== undefined) this.#use(result, 'out');
    }
  }

  types(): string {
    const declarations = [...this.#api.shapes].flatMap(([name, shape]) => this.#declare(name, shape));
    return [header + imports, ...declarations].join('\n');
  }

  abi(): string {
    const pairs = (members: Member[]) => members.map(({ name, type }) => [name, type]);
    const layout = (shape: Shape) => {
      if (shape.kind === 'struct') return { fields: pairs(shape.fields) };
      if (shape.kind === 'enum') return { members: shape.members.map(({ name }) => name) };
      return shape.kind === 'list' ? { item: shape.item } : {};
    };
    const { shapes, functions } = this.#api;
    const table = (entries: [string, unknown][]) => JSON.stringify(Object.fromEntries(entries));
    return `${header}${imports}import type { Layout, Signature } from '../engine/abi.js';
import type * as types from './types.js';

export const layouts: Record<string, Layout> = ${table([...shapes].map(([name, shape]) => [name, layout(shape)]))};

export const signatures: Record<keyof Calls, Signature> = ${table(
      functions.map(({ name, parameters, result }) => [name, { parameters: pairs(parameters), result }]),
    )};

export interface Calls {
${functions.map((each) => `  ${this.#signature(each)};\n`).join('')}}\n`;
  }

  #use(type: string, way: Way): void {
    const shape = this.#api.shapes.get(baseOf(type));
    this.#used[way].add(baseOf(type));
    if (shape?.kind === 'list') this.#use(shape.item, way);
    if (shape?.kind === 'struct') for (const field of shape.fields) this.#use(field.type, way);
  }

  #declare(name: string, shape: Shape): string[] {
    if (shape.kind === 'enum') {
      const notes = shape.members.filter(({ doc }) => doc).map((member) => `"${member.name}": ${member.doc}`);
      const union = shape.members.map((member) => `'${member.name}'`).join(' | ');
      return [`${comment([shape.doc, ...notes].join(' ').trim())}export type ${name} = ${union};\n`];
    }
    if (shape.kind !== 'struct' || values.includes(name)) return [];
    const ways = (['in', 'out'] as const).filter((way) => this.#used[way].has(name));
    return ways.map((way) => {
      const fields = shape.fields.map((field) => {
        const optional = way === 'in' || field.type.endsWith('?') || field.type === 'Material';
        return `${comment(field.doc, '  ')}  ${field.name}${optional ? '?' : ''}: ${this.#spell(field, way)};\n`;
      });
      return `${comment(shape.doc)}export interface ${this.#name(name, way)} {\n${fields.join('')}}\n`;
    });
  }

  /** A struct that goes both ways has a second, looser type for going in. */
  #name(name: string, way: Way): string {
    return way === 'in' && (values.includes(name) || this.#used.out.has(name)) ? `${name}Like` : name;
  }

  #spell({ name, type }: Pick<Member, 'name' | 'type'>, way: Way, prefix = ''): string {
    const base = baseOf(type);
    const shape = this.#api.shapes.get(base);
    if (shape?.kind === 'list') return this.#spell({ name, type: `${shape.item}[]` }, way, prefix);
    if (type.includes('[')) {
      const item = this.#spell({ name: '', type: base }, way, prefix);
      const flat = flatLists[base];
      if (way === 'out') return flat ?? `${item}[]`;
      if (!shape && base !== 'text') return `ArrayLike<${item}>`;
      return `readonly ${item}[]${flat === undefined ? '' : ` | ${flat}`}${/Vec|Quat/.test(base) ? ' | readonly number[]' : ''}`;
    }
    if (way === 'in' && base === 'Vec3' && /^(scale|size)$/.test(name)) return 'Vec3Like | number';
    if (shape?.kind === 'handle' || base.startsWith('GPU'))
      return way === 'in' && objects.includes(base) ? `${base} | null` : base;
    if (values.includes(base)) return this.#name(base, way);
    if (shape) return prefix + (shape.kind === 'enum' ? base : this.#name(base, way));
    if (base === 'u64' && way === 'in') return 'number | bigint';
    return { bool: 'boolean', text: 'string' }[base] ?? 'number';
  }

  #signature({ name, parameters, result, mayFindNothing }: CFunction): string {
    const list = parameters.map(
      (each) => `${each.name}: ${this.#spell(each, 'in', 'types.')}${each.type.endsWith('?') ? ' | undefined' : ''}`,
    );
    const found = result === undefined ? undefined : this.#spell({ name: '', type: result }, 'out', 'types.');
    const returned = found === undefined ? 'boolean' : found + (mayFindNothing ? ' | undefined' : '');
    return `${name}(${list.join(', ')}): ${returned}`;
  }
}

export function declarationsOf(api: CApi): { types: string; abi: string } {
  const writer = new Writer(api);
  return { types: writer.types(), abi: writer.abi() };
}

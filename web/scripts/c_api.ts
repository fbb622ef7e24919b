// Reads the C headers, which keep to a small part of C, so that the package restates none of their types.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A type is a name, perhaps followed by `?` (a pointer that may be null), `[]` (a pointer and a count) or `[16]`. */
export interface Member {
  name: string;
  type: string;
  doc: string;
}

export type Shape =
  | { kind: 'struct'; doc: string; fields: Member[] }
  | { kind: 'enum'; doc: string; members: Member[] }
  | { kind: 'list'; item: string }
  | { kind: 'handle' };

export interface CFunction {
  name: string;
  parameters: Member[];
  /** The type of what it writes through its last parameter. */
  result: string | undefined;
  mayFindNothing: boolean;
}

export interface CApi {
  shapes: Map<string, Shape>;
  functions: CFunction[];
}

const scalars: Record<string, string> = {
  bool: 'bool',
  double: 'f64',
  float: 'f32',
  int32_t: 'i32',
  size_t: 'u32',
  uint8_t: 'u8',
  uint32_t: 'u32',
  uint64_t: 'u64',
  uintptr_t: 'u32',
  'char*': 'text',
  WGPUDevice: 'pointer',
  WGPUCommandEncoder: 'GPUCommandEncoder',
  WGPUTextureView: 'GPUTextureView',
};

const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const docOf = (comment = ''): string => comment.replace(/\s*\/\/\/<?\s*/g, ' ').trim();
const groups = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match.groups ?? {});

function typeOf(spelling: string, shapes: Map<string, Shape>): string {
  const bare = spelling.replace(/const |^Brazier|(?<= )Brazier/g, '').trim();
  const known = scalars[bare] ?? (shapes.has(bare) ? bare : undefined);
  if (known !== undefined) return known;
  if (!bare.endsWith('*')) throw new Error(`the C type "${spelling}" is not known`);
  const target = bare.slice(0, -1);
  return target in scalars || shapes.has(target) ? `${typeOf(target, shapes)}?` : 'pointer';
}

function fieldsOf(body: string, shapes: Map<string, Shape>): Member[] {
  const field = /(?<above>(?: *\/\/\/ .*\n)*) *(?<type>(?:const )?\w+\*?) (?<names>[^;\n]+);(?<beside>.*)/g;
  return groups(body, field).flatMap(({ above = '', type = '', names = '', beside = '' }) =>
    groups(names, /(?<name>\w+)(?<count>\[\d+\])?/g).map(({ name = '', count = '' }) => ({
      name: camelCase(name),
      type: typeOf(type, shapes) + count,
      doc: docOf(above + beside),
    })),
  );
}

/** Formats are spelt as WebGPU spells them, and all else in camel case. */
function membersOf(name: string, body: string): Member[] {
  const prefix = `BRAZIER${name.replace(/[A-Z]/g, '_$&').toUpperCase()}_`;
  return groups(body, /(?<member>BRAZIER_\w+),(?<beside>.*)/g).map(({ member = '', beside }) => {
    const words = member.slice(prefix.length).toLowerCase();
    return {
      name: name.endsWith('Format') ? words.replaceAll('_', '-') : camelCase(words),
      type: name,
      doc: docOf(beside),
    };
  });
}

function readShapes(text: string, shapes: Map<string, Shape>): void {
  const typedef = String.raw`(?<doc>(?:^/// .*\n)*)^typedef (?<kind>struct|enum) Brazier(?<name>\w+) \{(?<body>[^}]*)\}`;
  const macro = String.raw`^BRAZIER_(?:HANDLE|LIST)\(Brazier(?<made>\w+)(?:, (?<item>[^)]+))?\)`;
  for (const { doc, kind, name = '', body = '', made, item } of groups(text, new RegExp(`${typedef}|${macro}`, 'gm'))) {
    if (made !== undefined) {
      shapes.set(made, item === undefined ? { kind: 'handle' } : { kind: 'list', item: typeOf(item, shapes) });
    } else if (kind === 'enum') {
      if (name !== 'Result') shapes.set(name, { kind, doc: docOf(doc), members: membersOf(name, body) });
    } else if (!body.includes('(*')) {
      shapes.set(name, { kind: 'struct', doc: docOf(doc), fields: fieldsOf(body, shapes) });
    }
  }
}

function readFunction(name: string, list: string, doc: string, shapes: Map<string, Shape>): CFunction {
  const parameters: Member[] = [];
  let result: string | undefined;
  for (const { type = '', given = '' } of groups(list, /(?<type>\w[\w *]*) (?<given>\w+)(?:,|$)/g)) {
    const previous = parameters.at(-1);
    if (given === 'count' && previous) {
      previous.type = previous.type.replace('?', '[]');
    } else if (type.endsWith('**') || (!type.startsWith('const ') && typeOf(type, shapes).endsWith('?'))) {
      result = typeOf(type.slice(0, -1), shapes);
    } else {
      parameters.push({ name: camelCase(given), type: typeOf(type, shapes), doc: '' });
    }
  }
  return { name, parameters, result, mayFindNothing: doc.includes('BRAZIER_NOTHING') };
}

/** All that `brazier.h` declares, but for the calls that wait. */
export function readCApi(header: string): CApi {
  const api: CApi = { shapes: new Map(), functions: [] };
  const seen = new Set(['tools']);
  const read = (path: string): void => {
    const text = readFileSync(path, 'utf8');
    for (const { part = '' } of groups(text, /#include "brazier\/c\/(?<part>\w+)\.h"/g)) {
      if (seen.size < seen.add(part).size) read(join(dirname(header), 'c', `${part}.h`));
    }
    readShapes(text, api.shapes);
    const prototype =
      /(?<doc>(?:^\/\/\/ .*\n)*)^BRAZIER_API (?:BrazierResult|void)\s+brazier_(?<name>\w+)\((?<list>[^)]*)\)/gm;
    for (const { doc = '', name = '', list = '' } of groups(text, prototype)) {
      api.functions.push(readFunction(name, list.replace(/\s+/g, ' '), doc, api.shapes));
    }
  };
  read(header);
  return api;
}

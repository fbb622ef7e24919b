// Writes include/brazier/c/: a header for each C++ header that has anything for C.
import type { CCall } from './c_calls.ts';
import { owners, withDefaults } from './c_choices.ts';
import { type CField, type CType, type CTypes, enumeratorName, partOf, scopeOf, snakeCase } from './c_types.ts';
import type { Declaration, Header, Named } from './description.ts';

const columns = 120;

export const generatedFrom = (source: string): string => `Generated from ${source} by \`./run api\`. Do not edit.`;
export const defaultsName = (cpp: string): string => `brazier_default_${snakeCase(cpp)}`;

function comment(text: string | undefined, mark = '///'): string {
  const line = new RegExp(`\\S.{0,${columns - mark.length - 2}}(?=\\s|$)`, 'g');
  const paragraphs = (text ?? '').split('\n\n').filter(Boolean);
  const wrapped = paragraphs.map((each) => each.replaceAll('\n', ' ').replace(line, `${mark} $&\n`));
  return wrapped.join(`${mark}\n`).replace(/\n (?=\S)/g, '\n');
}

/** A field or an enumerator, with its comment beside it if there is room. */
function member(code: string, doc: string): string {
  const beside = `    ${code}${doc && `  ///< ${doc}`}`;
  return beside.length <= columns ? `${beside}\n` : `${comment(doc, '    ///').replace(/^ +/gm, '    ')}    ${code}\n`;
}

/** Neighbours with one type and one comment share a line. */
function linesOf(fields: CField[]): [CField, ...CField[]][] {
  const lines: [CField, ...CField[]][] = [];
  for (const field of fields) {
    const line = lines.at(-1);
    const { spelling, kind } = field.type;
    const joins = line?.[0].type.spelling === spelling && line[0].doc === field.doc && kind !== 'list';
    if (joins && !spelling.endsWith('*') && line.length < 4) line.push(field);
    else lines.push([field]);
  }
  return lines;
}

function file(source: string, doc: string | undefined, includes: string[], blocks: string[]): string {
  const top = comment([doc, generatedFrom(source)].filter(Boolean).join('\n\n'), '//');
  const lines = [...new Set(['core', ...includes])].sort().map((part) => `#include "brazier/c/${part}.h"\n`);
  return `${top}#pragma once\n\n${lines.join('')}\nBRAZIER_BEGIN_C\n\n${blocks.join('\n')}\nBRAZIER_END_C\n`;
}

export class CHeaders {
  /** What C calls each type, enumerator and call of C++. */
  readonly #names = new Map<string, string>();
  readonly #headers: Header[];
  readonly #types: CTypes;
  readonly #calls: CCall[];

  constructor(headers: Header[], types: CTypes, calls: CCall[]) {
    this.#headers = headers;
    this.#types = types;
    this.#calls = calls;
    for (const [cpp, { spelling }] of types.declared) this.#names.set(cpp, spelling.replace('*', ''));
    for (const { cpp, name } of calls) if (!this.#names.has(cpp.name)) this.#names.set(cpp.name, name);
    for (const each of headers.flatMap(({ declarations }) => declarations)) {
      for (const { name } of each.kind === 'enum' ? each.members : []) {
        const result = `BRAZIER_${snakeCase(name).toUpperCase()}`;
        this.#names.set(`${each.name}::${name}`, each.name === 'ErrorCode' ? result : enumeratorName(each.name, name));
      }
    }
  }

  /** By their names without ".h". They are not yet formatted. */
  parts(): Map<string, string> {
    const parts = new Map<string, string>();
    for (const header of this.#headers) {
      const { path, doc, declarations } = header;
      const calls = this.#calls.filter(({ cpp, choices }) => !choices.waits && declarations.includes(cpp));
      const blocks = declarations.flatMap((each) => {
        const call = calls.find(({ cpp }) => cpp === each);
        return call ? [this.#call(call)] : this.#type(each);
      });
      const fields = declarations.flatMap(({ name }) => this.#types.fields.get(name) ?? []);
      const needed = [...calls, ...fields.map(({ type }) => type)].flatMap((each) => each.parts);
      const includes = needed.filter((part) => part !== partOf(header));
      if (blocks.length > 0) parts.set(partOf(header), file(path, this.#inC({ name: '', doc }), includes, blocks));
    }

    const source = 'the C++ headers';
    const lists = [...this.#types.lists].filter(([, list]) => list.parts.includes('lists'));
    const listLines = lists.map(([item]) => this.#listOf(item)).sort();
    parts.set('lists', file(source, 'Lists of numbers and of strings.', [], [listLines.join('')]));
    const waiting = this.#calls.filter(({ choices }) => choices.waits);
    const about = "For tools and tests. These wait for the GPU or the disk, so never call them in a game's frame.";
    const [includes, blocks] = [waiting.flatMap((call) => call.parts), waiting.map((call) => this.#call(call))];
    return parts.set('tools', file(source, about, includes, blocks));
  }

  /** A C++ comment with C's names, and without what it says of exceptions and of references' lifetimes. */
  #inC({ name, doc = '' }: Named, scope = ''): string {
    const kept = doc.replace(/(?<=^|\.\s+)(?:[^.]*\b[Tt]hrows?\b|Valid until)[^.]*\. ?/g, '').trim();
    return kept.replace(/(?<=`)[\w:]+(?=`)/g, (word) => {
      const inC = this.#names.get(word) ?? this.#names.get(`${scope}::${word}`);
      if (inC === undefined && word.includes('::'))
        throw new Error(`the comment of ${name} names ${word}, which C lacks`);
      return inC ?? word;
    });
  }

  #call({ cpp, choices, prototype, notes, mayBeAbsent }: CCall): string {
    let doc = choices.doc ?? this.#inC(cpp, scopeOf(cpp.name));
    if (mayBeAbsent)
      doc = doc.includes('Absent ')
        ? doc.replace('Absent ', 'BRAZIER_NOTHING ')
        : `${doc} BRAZIER_NOTHING if there is none.`;
    return `${comment([doc, ...notes].join(' ').trim())}BRAZIER_API ${prototype};\n`;
  }

  /** With its list and its defaults. */
  #type(declaration: Declaration): string[] {
    const { name } = declaration;
    const type = this.#types.declared.get(name);
    if (declaration.kind === 'call' || !(type || name in owners)) return [];
    const doc = this.#inC(declaration, declaration.kind === 'class' ? name : '');
    if (!type || type.parts.includes('core')) return [comment(doc, '//')];
    const { spelling } = type;
    const defaults = withDefaults.includes(name) ? `BRAZIER_API ${spelling} ${defaultsName(name)}(void);\n` : '';
    return [`${comment(doc)}${this.#definition(declaration, type)};\n${this.#listOf(spelling)}${defaults}`];
  }

  #definition(declaration: Declaration, { kind, spelling }: CType): string {
    const name = spelling.replace('*', '');
    const docOf = (each: Named) => this.#inC({ ...each, name: `${declaration.name}::${each.name}` });
    if (kind === 'handle') return `BRAZIER_HANDLE(${name})`;
    if (kind === 'class') return `typedef struct ${name} ${name}`;
    if (declaration.kind === 'enum') {
      const lines = declaration.members.map((each) =>
        member(`${enumeratorName(declaration.name, each.name)},`, docOf(each)),
      );
      return `typedef enum ${name} {\n${lines.join('')}} ${name}`;
    }
    const lines = linesOf(this.#types.fields.get(declaration.name) ?? []).map((line) => {
      const names = line.map((field) => field.name + (field.type.kind === 'array' ? `[${field.type.count}]` : ''));
      return member(`${line[0].type.spelling} ${names.join(', ')};`, docOf(line[0]));
    });
    return `typedef struct ${name} {\n${lines.join('')}} ${name}`;
  }

  #listOf(item: string): string {
    const list = this.#types.lists.get(item);
    return list ? `BRAZIER_LIST(${list.spelling}, ${item});\n` : '';
  }
}

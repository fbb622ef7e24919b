// Reads headers through clang's syntax tree.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import type { Call, Declaration, Header, Variable } from './description.ts';

/** Offsets count bytes. A place inside a macro has the two nested forms instead. */
interface Location {
  file?: string;
  offset?: number;
  tokLen?: number;
  spellingLoc?: Location;
  expansionLoc?: Location;
}

/** What we use of a node of `-ast-dump=json`. */
interface Node {
  kind: string;
  name?: string;
  loc: Location;
  range: { begin: Location; end: Location };
  type?: { qualType: string };
  inner?: Node[];
  text?: string;
  access?: string;
  tagUsed?: string;
  completeDefinition?: boolean;
  isImplicit?: boolean;
  explicitlyDeleted?: boolean;
}

const callKinds = ['FunctionDecl', 'CXXMethodDecl', 'CXXConstructorDecl', 'CXXDestructorDecl'];

const childrenOf = (node: Node, kind: string): Node[] => node.inner?.filter((child) => child.kind === kind) ?? [];
const typeOf = (node: Node): string => node.type?.qualType.replace(/\b_Bool\b/g, 'bool') ?? '';
const textOf = (node: Node): string => node.text ?? node.inner?.map(textOf).join('') ?? '';

function docOf(node: Node): string | undefined {
  const paragraphs = childrenOf(node, 'FullComment')[0]?.inner ?? [];
  return paragraphs.map((paragraph) => textOf(paragraph).replace(/\s+/g, ' ').trim()).join('\n\n') || undefined;
}

function publicMembersOf(record: Node): Node[] {
  let access = record.tagUsed === 'class' ? 'private' : 'public';
  return (record.inner ?? []).filter((member) => {
    if (member.kind === 'AccessSpecDecl') access = member.access ?? access;
    return access === 'public' && !member.isImplicit;
  });
}

class HeaderReader {
  readonly header: Header;
  readonly #source: Buffer;

  constructor(file: string, path: string) {
    this.#source = readFileSync(file);
    const top = /^(\/\/.*\n)*/.exec(this.#source.toString())?.[0] ?? '';
    this.header = { path, doc: top.replace(/^\/\/ ?/gm, '').trim() || undefined, declarations: [] };
  }

  read(node: Node, scope = ''): void {
    const named = { name: scope + (node.name ?? ''), doc: docOf(node) };
    const add = (declaration: Declaration) => this.header.declarations.push(declaration);
    if (['NamespaceDecl', 'ClassTemplateDecl', 'FunctionTemplateDecl'].includes(node.kind)) {
      for (const child of node.inner ?? []) this.read(child, scope);
    } else if (node.kind === 'CXXRecordDecl' || node.kind === 'RecordDecl') {
      this.#readRecord(node, named.name);
    } else if (node.kind === 'EnumDecl') {
      const members = childrenOf(node, 'EnumConstantDecl').map((member) => ({
        name: member.name ?? '',
        value: this.#initialiserOf(member),
        doc: docOf(member),
      }));
      add({ kind: 'enum', ...named, members });
    } else if (node.kind === 'TypeAliasDecl') {
      add({ kind: 'alias', ...named, type: typeOf(node) });
    } else if (node.kind === 'TypedefDecl') {
      // C names each struct and enum a second time. A struct that has only this name is hidden.
      if (!this.header.declarations.some(({ name }) => name === named.name)) add({ kind: 'class', ...named });
    } else if (callKinds.includes(node.kind) && !node.explicitlyDeleted) {
      add({ kind: 'call', ...named, ...this.#signatureOf(node) });
    }
  }

  /** Its nested types come before it, as C needs them to, and its methods after. */
  #readRecord(node: Node, name: string): void {
    const doc = docOf(node);
    if (!node.completeDefinition && doc === undefined) return;
    const members = publicMembersOf(node);
    const isCall = (member: Node) => callKinds.includes(member.kind) || member.kind === 'FunctionTemplateDecl';
    for (const member of members.filter((each) => !isCall(each))) this.read(member, `${name}::`);
    const fields = members
      .filter(({ kind }) => kind === 'FieldDecl')
      .map((field, _, all) => {
        // A comment above `Vec3 from{}, to{};` is for both, but clang gives it only to the first.
        const first = all.find(({ range }) => range.begin.offset === field.range.begin.offset) ?? field;
        return { ...this.#variableOf(field), doc: docOf(field) ?? docOf(first) };
      });
    this.header.declarations.push(
      fields.length > 0 ? { kind: 'struct', name, doc, fields } : { kind: 'class', name, doc },
    );
    for (const member of members.filter(isCall)) this.read(member, `${name}::`);
  }

  #signatureOf(node: Node): Omit<Call, 'kind' | 'name'> {
    return {
      parameters: childrenOf(node, 'ParmVarDecl').map((parameter) => this.#variableOf(parameter)),
      result: typeOf(node).replace(/ ?\(.*/, ''),
      nodiscard: childrenOf(node, 'WarnUnusedResultAttr').length > 0 || undefined,
    };
  }

  #variableOf(node: Node): Variable {
    return { name: node.name ?? '', type: typeOf(node), default: this.#initialiserOf(node), doc: docOf(node) };
  }

  /** The source text after a name, if that is `= 1` or `{}`. */
  #initialiserOf({ loc, range }: Node): string | undefined {
    const after = ({ offset, tokLen = 0 }: Location) => (offset === undefined ? 0 : offset + tokLen);
    if (loc.offset === undefined) return undefined;
    const text = this.#source.toString('utf8', after(loc), after(range.end.expansionLoc ?? range.end));
    return /^\s*(?:=\s*|(?=\{))(.+)/s.exec(text)?.[1]?.replace(/\s+/g, ' ');
  }
}

/** All of Brazier's that `paths` declare or include. They are looked for under `folder`. */
export function readHeaders(clang: string, language: 'c' | 'c++', folder: string, paths: string[]): Header[] {
  // The filter is a part of a name. This one keeps the namespace brazier, and C's Brazier* and brazier_*.
  const dump = ['-fsyntax-only', '-Xclang', '-ast-dump=json', '-Xclang', '-ast-dump-filter=razier'];
  const standard = language === 'c' ? '-std=c11' : '-std=c++20';
  const output = execFileSync(clang, [...dump, standard, `-I${folder}`, '-x', language, '-'], {
    input: paths.map((path) => `#include "${path}"\n`).join(''),
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // Each match is printed as a JSON document of its own.
  const nodes = JSON.parse(`[${output.replace(/^\}\s*\{/gm, '},{')}]`) as Node[];
  const readers = new Map<string, HeaderReader>();
  for (const node of nodes) {
    const file = node.loc.file ?? node.loc.expansionLoc?.file ?? node.loc.spellingLoc?.file ?? '';
    const path = relative(folder, file);
    if (!path.startsWith('brazier/')) continue; // A template of the standard library's, with one of our types in it.
    const reader = readers.get(path) ?? new HeaderReader(file, path);
    readers.set(path, reader);
    reader.read(node);
  }
  return [...readers.values()].map(({ header }) => header).sort((a, b) => a.path.localeCompare(b.path, 'en'));
}

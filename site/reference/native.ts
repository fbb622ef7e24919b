// A page for each C++ header, which has the C and JavaScript forms of its calls too, and a page for what only C has.
import { basename } from 'node:path';
import type { Call, Declaration, Header } from '../../web/scripts/api/description.ts';
import type { Pages } from '../folders.ts';
import { api, cDeclarations, describe, isCall } from './api.ts';
import { code, fenced, paragraphs, prose, table } from './markdown.ts';

/** Links to the JavaScript calls that stand for a C++ one. */
export type LinksOf = (cppName: string) => string[];

const widest = 80;

const declared = (type: string, name: string) =>
  `${type.replaceAll('brazier::', '').replace(/ ([*&]+)$/, '$1')} ${name}`.trim();

function signatureOf({ name, parameters, result }: Call): string {
  const isSpecial = /(\w+)::~?\1$/.test(name);
  const head = isSpecial ? name : declared(result, name);
  const list = parameters.map((each) => declared(each.type, each.name) + (each.default ? ` = ${each.default}` : ''));
  const line = `${head}(${list.join(', ')});`;
  return line.length <= widest ? line : `${head}(\n    ${list.join(',\n    ')});`;
}

function callSection(overloads: Call[], linksOf: LinksOf, language: string): string {
  const { name } = overloads[0] as Call;
  const alike = [...Map.groupBy(overloads, describe)];
  const inC = cDeclarations.filter(isCall).filter(({ cpp }) => cpp === name);
  const links = linksOf(name);
  return paragraphs(
    `### ${code(name)}`,
    ...alike.flatMap(([doc, calls]) => [fenced(language, calls.map(signatureOf).join('\n')), prose(doc)]),
    ...inC.map((call) => {
      const added = alike.reduce((doc, [own]) => doc.replace(own ?? '', ''), call.doc ?? '');
      return `- In C: ${code(
        signatureOf(call)
          .replace(/\(\n +/, '(')
          .replace(/\n +/g, ' '),
      )} ${prose(added)}`;
    }),
    links.length > 0 && `- In JavaScript: ${links.join(', ')}`,
  );
}

function bodyOf(type: Exclude<Declaration, Call>): string | undefined {
  switch (type.kind) {
    case 'struct':
      return table(
        ['Field', 'Type', 'Default', 'Description'],
        type.fields.map(({ name, type: own, default: initial, doc }) => [
          code(name),
          code(declared(own, '')),
          initial === undefined ? '' : code(initial),
          prose(doc),
        ]),
      );
    case 'enum':
      return table(
        ['Value', 'Description'],
        type.members.map(({ name, doc }) => [code(name), prose(doc)]),
      );
    case 'alias':
      return `Another name for ${code(declared(type.type, ''))}.`;
    case 'class':
      return undefined;
  }
}

function typeSection(type: Exclude<Declaration, Call>): string {
  const inC = cDeclarations.filter(({ cpp }) => cpp === type.name).map(({ name }) => code(name));
  return paragraphs(
    `### ${code(type.name)}`,
    prose(type.doc),
    inC.length > 0 && `In C: ${inC.join(', ')}.`,
    bodyOf(type),
  );
}

function sectionsOf(declarations: Declaration[], linksOf: LinksOf, language: string): string {
  const calls = [...Map.groupBy(declarations.filter(isCall), ({ name }) => name).values()];
  const types = declarations.filter((each) => each.kind !== 'call');
  return paragraphs(
    calls.length > 0 && '## Calls',
    ...calls.map((overloads) => callSection(overloads, linksOf, language)),
    types.length > 0 && '## Types',
    ...types.map(typeSection),
  );
}

export const pageOfHeader = ({ path }: Header): string => `reference/cpp/${basename(path, '.hpp')}.md`;

export function nativePages(linksOf: LinksOf): Pages {
  const pages: Pages = new Map();
  for (const header of api.cpp) {
    const about = prose(header.doc).replace(/docs\/([\w-]+)\.md/g, '[the manual](../../docs/$1.md)');
    pages.set(
      pageOfHeader(header),
      paragraphs(`# ${code(header.path)}`, about, sectionsOf(header.declarations, linksOf, 'cpp')),
    );
  }
  const onlyInC = cDeclarations.filter(({ cpp }) => cpp === undefined);
  const about =
    'The pages of the C++ headers give the C form of each call and type. These are the ones that have no C++ form. ' +
    '[From C](../docs/c.md) explains the rules.';
  return pages.set(
    'reference/c.md',
    paragraphs(
      '# Only in C',
      about,
      sectionsOf(onlyInC, () => [], 'c'),
    ),
  );
}

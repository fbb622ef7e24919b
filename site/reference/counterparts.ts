// Which C++ call each JavaScript one stands for.
import { globSync } from 'node:fs';
import ts from 'typescript';
import { camelCase } from '../../web/scripts/wasm_api.ts';
import { read, root } from '../folders.ts';
import { cDeclarations, cppDeclarations, isCall } from './api.ts';

const cppByExport = new Map(cDeclarations.filter(isCall).map(({ name, cpp }) => [name.replace('brazier_', ''), cpp]));

function calledWithin(node: ts.Node): string[] {
  const own = ts.isStringLiteral(node) ? cppByExport.get(node.text) : undefined;
  return own ? [own] : node.getChildren().flatMap(calledWithin);
}

function callablesOf(statement: ts.Statement): [string, ts.Node][] {
  if (ts.isFunctionDeclaration(statement) && statement.name) return [[statement.name.text, statement]];
  if (!ts.isClassDeclaration(statement)) return [];
  return statement.members.map((member) => [`${statement.name?.text ?? ''}.${member.name?.getText() ?? ''}`, member]);
}

/** By names such as "Play.move". It is the call of the same name, or else those of the WebAssembly that its body names. */
export function readCounterparts(): Map<string, string[]> {
  const byName = new Map(cppDeclarations.filter(isCall).map(({ name }) => [camelCase(name).replace('::', '.'), name]));
  const callables = globSync('web/src/*.ts', { cwd: root }).flatMap((path) =>
    ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest, true).statements.flatMap(callablesOf),
  );
  return new Map(
    callables.map(([name, node]) => {
      const namesake = byName.get(name);
      return [name, namesake ? [namesake] : [...new Set(calledWithin(node))]];
    }),
  );
}

// All that is made from the C++ headers and committed, so that a build needs neither clang nor Node.js.
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'prettier';
import { readHeaders } from './ast.ts';
import { cCallsOf } from './c_calls.ts';
import { isNativeOnly, otherTypes } from './c_choices.ts';
import { CHeaders, generatedFrom } from './c_headers.ts';
import { callsSource, twinsSource, waitingCallsSource } from './c_sources.ts';
import { CTypes } from './c_types.ts';
import type { Description, Header } from './description.ts';

export const root = join(import.meta.dirname, '../../..');
const tool = (name: string): string => join(root, '.deps/test/bin', name);

/** The linker's list of the C calls that a browser has. */
function wasmExports(headers: Header[]): string {
  const declarations = headers.flatMap((header) => (isNativeOnly(header.path) ? [] : header.declarations));
  const lines = declarations.flatMap(({ kind, name }) => (kind === 'call' ? [`_${name}\n`] : []));
  return `# ${generatedFrom('the C headers')}\n${lines.join('')}`;
}

async function generateIn(staging: string, include: string): Promise<Map<string, string>> {
  const cpp = readHeaders(tool('clang-22'), 'c++', include, globSync('brazier/*.hpp', { cwd: include }).sort());
  const types = new CTypes(cpp);
  const calls = cCallsOf(cpp, types);
  for (const type of otherTypes) types.of(type, 'c_choices.ts');

  const files = new Map([
    ['src/c/twins.h', twinsSource(cpp, types)],
    ['src/c/calls.cpp', callsSource(calls, types)],
    ['src/c/native/waiting_calls.cpp', waitingCallsSource(calls)],
  ]);
  const umbrella = readFileSync(join(include, 'brazier/brazier.h'), 'utf8');
  for (const [part, text] of new CHeaders(cpp, types, calls).parts()) {
    if (!umbrella.includes(`"brazier/c/${part}.h"`)) throw new Error(`brazier.h must include "brazier/c/${part}.h"`);
    files.set(`include/brazier/c/${part}.h`, text);
  }

  cpSync(include, join(staging, 'include'), { recursive: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(join(staging, path)), { recursive: true });
    writeFileSync(join(staging, path), text);
  }
  const style = `--style=file:${join(root, '.clang-format')}`;
  execFileSync(tool('clang-format'), ['-i', style, ...files.keys()], { cwd: staging });
  for (const path of files.keys()) files.set(path, readFileSync(join(staging, path), 'utf8'));

  // The C headers are read back, so that the description has their hand-written parts too.
  const c = readHeaders(tool('clang-22'), 'c', join(staging, 'include'), ['brazier/brazier.h']);
  const origins = new Map([
    ...[...types.declared].map(([name, { spelling }]) => [spelling.replace('*', ''), name] as const),
    ...calls.map((call) => [call.name, call.cpp.name] as const),
  ]);
  for (const declaration of c.flatMap(({ declarations }) => declarations))
    declaration.cpp = origins.get(declaration.name);
  const about = `${generatedFrom('the public headers')} web/scripts/api/description.ts explains it.`;
  const description: Description = { about, cpp, c };
  files.set('schema/api.json', await format(JSON.stringify(description), { parser: 'json', printWidth: 120 }));
  return files.set('web/wasm/exports.txt', wasmExports(c));
}

/** The text of each generated file, by its path in the repository, for the headers under `include`. */
export async function generate(include = join(root, 'include')): Promise<Map<string, string>> {
  const staging = mkdtempSync(join(tmpdir(), 'brazier-api-'));
  try {
    return await generateIn(staging, include);
  } finally {
    rmSync(staging, { recursive: true });
  }
}

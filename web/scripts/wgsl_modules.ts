// Joins WGSL files that include one another into one module.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

/** A shader, or the constants and records of a C++ header, by its path under src/. */
function wgslOf(path: string): string {
  if (path.endsWith('.wgsl')) return readFileSync(join(root, 'src', path), 'utf8');
  const staging = mkdtempSync(join(tmpdir(), 'brazier-wgsl-'));
  try {
    const [header, twin] = [join(root, 'src', path), join(staging, 'twin.wgsl')];
    const script = join(root, 'cmake/wgsl_from_header.cmake');
    execFileSync(join(root, '.deps/build/bin/cmake'), [`-DHEADER=${header}`, `-DOUTPUT=${twin}`, '-P', script]);
    return readFileSync(twin, 'utf8');
  } finally {
    rmSync(staging, { recursive: true });
  }
}

/** A file and all that it includes, by their paths. */
export function withIncludes(path: string, files = new Map<string, string>()): Map<string, string> {
  // The table of looks is a texture here, which each shader reads by its own `heap_cell`.
  if (files.has(path) || path === 'shaders/math/heap.wgsl') return files;
  const text = wgslOf(path);
  files.set(path, text);
  for (const [, included = ''] of text.matchAll(/^\/\/!include (.*)/gm)) withIncludes(included, files);
  return files;
}

/** Only the declarations that the entry points reach. Each begins at the left margin of a line. */
export function reachable(module: string, entryPoints: string[]): string {
  const declarations = module.split(/\n(?<!^@\w+\n)(?=@|(?:fn|struct|const) )/m).map((text) => ({
    text: text.trim(),
    name: /\b(?:fn|struct|const|var(?:<.*?>)?) (\w+)/.exec(text)?.[1] ?? '',
  }));
  const used = new Set(entryPoints);
  for (const name of used) {
    const text = declarations.find((each) => each.name === name)?.text ?? '';
    for (const [word] of text.matchAll(/\w+/g)) used.add(word);
  }
  return declarations.flatMap(({ name, text }) => (used.has(name) ? [`${text}\n`] : [])).join('');
}

/** `bindings` are in the order of their numbers. */
export function moduleOf(files: Iterable<string>, bindings: string[]): string {
  const text = [...files].join('\n');
  const unknown = /^\/\/!(?!include |insert |if HEAP$|endif$).*/m.exec(text);
  if (unknown) throw new Error(`this shader cannot have the directive ${unknown[0]}`);
  return text
    .replace(/ *\/\/.*/g, '')
    .replace(/\n{2,}/g, '\n')
    .replace(/\bheap\[(.*?)\]/g, 'heap_cell($1)')
    .replace(/@binding\(auto\)( var\S* (\w+))/g, (_, rest: string, name: string) => {
      if (!bindings.includes(name)) throw new Error(`this shader cannot bind ${name}`);
      return `@binding(${bindings.indexOf(name)})${rest}`;
    });
}

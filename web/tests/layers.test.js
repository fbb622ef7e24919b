// Which TypeScript may import which. It needs no build.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join, matchesGlob } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import manifest from '../package.json' with { type: 'json' };

const root = join(import.meta.dirname, '../..');

/**
 * The folders of each program, from the top layer down. A file may import from its own folder and from later rows of
 * its own program. Other programs reach the package only by its public entry points.
 */
const programs = {
  'web/src': [
    ['quarks', 'react', 'vite'],
    ['quarks/playing'],
    ['quarks/describing'],
    ['quarks/parts'],
    ['three'],
    ['three/compute', 'three/nodes', 'three/webgl'],
    ['three/list', 'three/instances'],
    ['three/instances/drawing'],
    ['three/instances/data'],
    ['three/scene'],
    ['.'],
    ['engine'],
    ['files'],
    ['gpu'],
    ['generated'],
    ['core'],
  ],
  'web/studio': [['.'], ['panels'], ['inspector', 'preview'], ['controls', 'storage'], ['document', 'style']],
  'web/scripts': [['.'], ['api']],
  'web/examples': [['.', 'quarks', 'react', 'tasks', 'tasks/readme', 'typescript']],
  bench: [['.'], ['webgl'], ['peers']],
  'examples/quake/client': [['.'], ['page', 'view'], ['match']],
};
/** Its types name one another both ways: a play's report has an effect, which starts plays. `import type` runs nothing. */
const sharesTypes = 'web/src/';
const entryPoints = Object.keys(manifest.exports).map((path) => join('brazier', path));

function importsOf(path, text) {
  const found = [];
  const visit = (node) => {
    const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const specifier = isDynamic ? node.arguments[0] : node.moduleSpecifier;
    const onlyTypes = Boolean(node.isTypeOnly || node.importClause?.isTypeOnly);
    if (specifier && ts.isStringLiteralLike(specifier)) found.push({ specifier: specifier.text, onlyTypes });
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return found;
}

function layerOf(path) {
  const program = Object.keys(programs).find((folder) => path.startsWith(`${folder}/`));
  const folder = program && dirname(path.slice(program.length + 1));
  return { program, folder, row: programs[program]?.findIndex((folders) => folders.includes(folder)) ?? -1 };
}

function cyclesOf(graph) {
  const [cycles, done] = [[], new Set()];
  const walk = (path, way) => {
    if (way.includes(path)) cycles.push(`a cycle: ${[...way.slice(way.indexOf(path)), path].join(' -> ')}`);
    if (way.includes(path) || done.has(path)) return;
    for (const next of graph.get(path) ?? []) walk(next, [...way, path]);
    done.add(path);
  };
  for (const path of graph.keys()) walk(path, []);
  return cycles;
}

/** `files` has the imports of each, by its path. */
function faultsOf(files) {
  const [faults, graph] = [[], new Map()];
  for (const [path, imports] of files) {
    const own = layerOf(path);
    if (own.row < 0) faults.push(`${path} is in no layer`);
    graph.set(path, []);
    for (const { specifier, onlyTypes } of imports) {
      if (/^brazier(\/|$)/.test(specifier) && !entryPoints.some((each) => matchesGlob(specifier, each)))
        faults.push(`${path} imports ${specifier}, which is no entry point`);
      if (!specifier.startsWith('.') || /\.(svg|json)$/.test(specifier)) continue;
      const target = join(dirname(path), specifier).replace(/\.js$/, '.ts');
      const other = layerOf(target);
      if (other.program !== own.program) faults.push(`${path} imports ${target}, of another program`);
      if (other.program !== own.program || (onlyTypes && path.startsWith(sharesTypes))) continue;
      if (other.folder !== own.folder && other.row <= own.row) faults.push(`${path} imports ${target}, not below it`);
      graph.get(path).push(target);
    }
  }
  return [...faults, ...cyclesOf(graph)];
}

const patterns = Object.keys(programs).map((folder) => `${folder}/**/*.{ts,tsx}`);
const paths = globSync(patterns, { cwd: root, exclude: ['**/node_modules'] }).sort();
const files = new Map(paths.map((path) => [path, importsOf(path, readFileSync(join(root, path), 'utf8'))]));
const faultsWith = (path, line) => faultsOf(new Map(files).set(path, importsOf(path, line))).join('\n');

test('imports point down, and form no cycle', () => {
  assert.deepEqual(new Set(paths.map((path) => layerOf(path).program)), new Set(Object.keys(programs)));
  assert.deepEqual(faultsOf(files), []);
});

test('a planted cycle is found', () => {
  const faults = faultsWith('web/studio/inspector/KeyFields.tsx', "import type { Field } from './Field.tsx';");
  assert.match(faults, /^a cycle: .*inspector\/Field.tsx/);
  assert.match(faultsWith('web/src/scenery.ts', "export { World } from './world.js';"), /^a cycle: .*src\/world.ts/);
});

test('a planted import that points up, sideways or past the entry points is found', () => {
  for (const [path, specifier, fault] of [
    ['web/src/gpu/new.ts', '../engine/link.js', /link.ts, not below it$/],
    ['web/studio/preview/new.ts', '../inspector/schema.ts', /schema.ts, not below it$/],
    ['web/studio/new.ts', '../src/index.js', /of another program$/],
    ['bench/new.ts', 'brazier/dist/brazier.js', /no entry point$/],
    ['web/src/new/new.ts', 'three', /is in no layer$/],
  ]) {
    assert.match(faultsWith(path, `await import('${specifier}');`), fault);
  }
});

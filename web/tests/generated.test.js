// What `./run api` makes from the C++ headers, and `./run shaders` from the WGSL.
import assert from 'node:assert/strict';
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import ts from 'typescript';
import { generate } from '../scripts/api/generate.ts';
import { declarationsOf } from '../scripts/declarations.ts';
import { generateListShader } from '../scripts/list_shader.ts';
import { wasmApiOf } from '../scripts/wasm_api.ts';
import { root, temporaryFolder } from './browser.js';

/** As if view.hpp had `fields` at the end of DrawOptions, and `others` after it. */
function generateWith(fields, others = '') {
  const include = temporaryFolder();
  const header = join(include, 'brazier/view.hpp');
  cpSync(join(root, 'include'), include, { recursive: true });
  writeFileSync(
    header,
    readFileSync(header, 'utf8').replace(/(struct DrawOptions \{.*?\n)\};/s, `$1${fields}\n};\n${others}`),
  );
  return generate(include);
}

test('the generated files are up to date', async () => {
  const stale = [...(await generate())].filter(([path, text]) => readFileSync(join(root, path), 'utf8') !== text);
  assert(stale.length === 0, `run ./run api, to bring these up to date: ${stale.map(([path]) => path).join(', ')}`);
});

test("the draw list's shaders are up to date", () => {
  const stale = [...generateListShader()].filter(([path, text]) => readFileSync(join(root, path), 'utf8') !== text);
  assert(stale.length === 0, `run ./run shaders, for: ${stale.map(([path]) => path).join(', ')}`);
});

test('a new field reaches C and TypeScript, and what C cannot reach is only described', async () => {
  const files = await generateWith(
    'float blur_radius = 1.5F;  ///< In pixels.',
    'struct Lens { float (*bend)(float); }; class Prism { public: Lens split(int rays = 7) const; };',
  );
  assert.match(files.get('include/brazier/c/view.h'), /float blur_radius; +\/\/\/< In pixels.\n\} BrazierDrawOptions;/);
  assert.match(files.get('src/c/twins.h'), /copy\(from.blur_radius, to.blur_radius\);/);
  assert.doesNotMatch(files.get('include/brazier/c/view.h'), /Lens|prism/i);

  const description = JSON.parse(files.get('schema/api.json'));
  const declared = (wanted) => description.cpp.flatMap((each) => each.declarations).find(({ name }) => name === wanted);
  const field = { name: 'blur_radius', type: 'float', default: '1.5F', doc: 'In pixels.' };
  assert.deepEqual(declared('DrawOptions').fields.at(-1), field);
  assert.deepEqual(declared('Prism::split').parameters, [{ name: 'rays', type: 'int', default: '7' }]);

  const { types, abi } = declarationsOf(wasmApiOf(description));
  assert.match(types, /interface DrawOptions \{[^}]*\/\*\* In pixels. \*\/\n {2}blurRadius\?: number;\n\}/);
  assert.match(abi, /"DrawOptions":\{[^}]*\["blurRadius","f32"\]\]\}/);
});

test('a comment gives JavaScript’s names in TypeScript', async () => {
  const files = await generateWith(`
    /// See \`World::set_layers\`, \`World::set_wind\`, \`Viewpoint\`, \`Stop::Gently\` and \`plays_from\`.
    float blur_radius = 1;`);
  const { types } = declarationsOf(wasmApiOf(JSON.parse(files.get('schema/api.json'))));
  assert(types.includes('See `Play.setLayers`, `World.setWind`, `Viewpoint`, `"gently"` and `playsFrom`.'));
});

test('a field that C cannot hold is refused by name', () =>
  assert.rejects(generateWith('long double reach = 0;'), /DrawOptions::reach has the type "long double"/));

describe('the package’s types', () => {
  const folder = join(root, 'web/dist/types');

  test('have no name from C', () => {
    const paths = globSync(`${folder}/**/*.d.ts`);
    assert(paths.length > 0);
    const names = paths.flatMap(
      (path) => readFileSync(path, 'utf8').match(/\b(brazier|BRAZIER)_\w+|`Brazier(?!Error|Options|Props)\w+/g) ?? [],
    );
    assert.deepEqual(names, []);
  });

  test('export each type that a public field, parameter or result has', () => {
    const entries = ['both', 'three/index', 'react/index', 'vite/index'].map((name) => `${folder}/${name}.d.ts`);
    const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [] });
    const checker = program.getTypeChecker();
    const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    const ownDeclarations = ({ declarations = [] }) =>
      declarations.filter((node) => node.getSourceFile().fileName.startsWith(folder));
    const exported = entries
      .flatMap((path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))))
      .map(resolved);

    const hidden = new Set();
    const visit = (node) => {
      const type = ts.isTypeReferenceNode(node) && resolved(checker.getSymbolAtLocation(node.typeName));
      const isOwn = type && !(type.flags & ts.SymbolFlags.TypeParameter) && ownDeclarations(type).length > 0;
      if (isOwn && !exported.includes(type)) hidden.add(type.name);
      ts.forEachChild(node, visit);
    };
    for (const symbol of exported) {
      const isType = symbol.flags & ts.SymbolFlags.Type;
      const parts = isType ? checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)) : [symbol];
      parts.flatMap(ownDeclarations).forEach(visit);
    }
    assert(exported.length > 100);
    assert.deepEqual([...hidden], []);
  });
});

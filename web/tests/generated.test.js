// What `./run api` makes from the C++ headers, and `./run shaders` from the WGSL.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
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

test('a field that C cannot hold is refused by name', () =>
  assert.rejects(generateWith('long double reach = 0;'), /DrawOptions::reach has the type "long double"/));

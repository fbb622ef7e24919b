// How the studio reads images, names, changes and errors. These need no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { checkEffect } from '../dist/brazier.js';
import { findNamed, listed } from '../studio/document/file_names.ts';
import { functionsOf, lackingFunctions, textWithout } from '../studio/document/functions.ts';
import { missingImages, standIn, withoutOrphans } from '../studio/document/images.ts';
import { placeOfChange } from '../studio/document/selection.ts';
import { gridOf } from '../studio/document/sheets.ts';
import { problemOf } from '../studio/preview/problems.ts';

/** `shape` gives the alpha of a frame's point, which runs from -1 to 1. */
function sheet(columns, rows, shape, { onBlack = false, size = 24 } = {}) {
  const [width, height] = [columns * size, rows * size];
  const data = new Uint8ClampedArray(4 * width * height);
  const within = (pixel) => (2 * ((pixel % size) + 0.5)) / size - 1;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const shade = 255 * shape(within(x), within(y), Math.floor(x / size) + columns * Math.floor(y / size));
      data.set(onBlack ? [shade, shade, shade, 255] : [255, 255, 255, shade], 4 * (y * width + x));
    }
  }
  return { width, height, data };
}

test('a sheet is known by its gaps or its name, and a single picture is not taken for one', () => {
  const puff = (x, y) => 1 - Math.hypot(x, y) * 1.1;
  const growing = (x, y, frame) => Number(Math.hypot(x, y) < 0.3 + frame / 110);
  const ring = (x, y) => Number(Math.abs(Math.hypot(x, y) - 0.8) < 0.05);
  for (const shape of [puff, growing, ring]) {
    for (const onBlack of [false, true]) {
      for (const [columns, rows] of [
        [8, 8],
        [5, 3],
        [6, 1],
        [1, 2],
      ])
        assert.deepEqual(gridOf('a.png', sheet(columns, rows, shape, { onBlack })), { columns, rows });
      assert.equal(gridOf('a_128x128.png', sheet(1, 1, shape, { onBlack, size: 128 })), undefined);
    }
  }
  const full = sheet(4, 2, () => 1);
  assert.deepEqual([gridOf('a.png', full), gridOf('a_96x48_4x2.png', full)], [undefined, { columns: 4, rows: 2 }]);
});

test('a file is found by its name, and then by its folders', () => {
  const files = ['pack/a/Dot.png', 'pack/b/dot.png', 'adot.png'].map((name) => ({ name }));
  const found = ['..\\b\\dot.png', 'a/dot.png', 'ot.png'].map((path) => findNamed(files, path));
  assert.deepEqual(found, [files[1], files[0], undefined]);
  assert.deepEqual([listed([...'abc']), listed([...'abcdefg'])], ['a, b and c', 'a, b, c, d and 3 more']);
});

test('an image leaves with its last use, and one that was never used stays', () => {
  const images = { a: 'data:a', b: 'data:b', spare: 'data:c' };
  const text = (...sprites) => JSON.stringify({ images, emitters: sprites.map((sprite) => ({ trail: { sprite } })) });
  const after = withoutOrphans(text({ texture: 'a', normalMap: 'b' }, { texture: 'a' }), text({ texture: 'a' }));
  assert.deepEqual(Object.keys(JSON.parse(after).images), ['a', 'spare']);
});

test('only paths are missing, and what stands in for them is white', () => {
  const emitters = ['a', 'b', 'c.png', 'data:c'].map((texture) => ({
    sprite: { texture },
    variables: { positive: 't' },
  }));
  const missing = missingImages({ images: { a: 'data:a', b: 'maps/b.png' }, emitters });
  assert.deepEqual(
    missing.map(({ path }) => path),
    ['maps/b.png', 'c.png'],
  );
  assert.deepEqual([...PNG.sync.read(Buffer.from(standIn)).data], [255, 255, 255, 255]);
});

test('the part that a step changed is found', () => {
  const [a, b, c] = [{ name: 'a' }, { name: 'b' }, { name: 'c' }];
  const before = { emitters: [a, b] };
  for (const [after, likely, place] of [
    [{ emitters: [a, c] }, 0, 1],
    [{ emitters: [c, a, b] }, 2, 0],
    [{ emitters: [b, a] }, 1, 1],
    [{ emitters: [a, b], name: 'new' }, 1, -1],
    [{ emitters: [a, c], images: {} }, -1, 1],
    [{ emitters: [b] }, 0, 0],
    [undefined, 1, 1],
  ])
    assert.equal(placeOfChange(before, after, likely), place, JSON.stringify(after));
});

test('a problem names and underlines what is at fault', async () => {
  for (const [fields, underlined, message] of [
    ['"life": 1.5 // Seconds.\n"size": 2', '1.5', /^a comma is missing after this$/],
    ['"shape": {}\n\n"size": 2', '}', /^a comma is missing/],
    ['"life": [0.5 1]', '0.5', /^a comma is missing/],
    ['"life": [0.5, 1 "size": 2', '"size"', /a \] is missing/],
    ['"life": [01]', '1', /^this is not valid JSON/],
    ['"name": "😀😀😀", "szie":\n 2', '"szie"', /did you mean "size"/],
    ['"size": { "curv": [[0, 1]] }', '"curv"', /did you mean "curve"/],
    ['"triggers": [{ "on": "death", "emiter": 0 }]', '"emiter"', /did you mean "emitter"/],
    ['"shape": { "type": "cnoe" }', '"cnoe"', /did you mean "cone"/],
  ]) {
    const text = `{ "format": "brazier-effect", "version": 1,\n"emitters": [{ ${fields} }] }`;
    const problem = problemOf(await checkEffect('effect.json', { readFile: () => text }).catch((error) => error), text);
    assert.match(problem.message, message);
    assert.deepEqual([text.slice(problem.range.from, problem.range.to), problem.line], [underlined, 2]);
  }
});

test('the WGSL functions that an effect lacks are found wherever it names them, and only those are left out', () => {
  const inner = { emitters: [{ sprite: { function: 'rim' } }] };
  const emitters = [{ motion: { speed: 1, function: 'chase' }, trail: { sprite: { function: 'streak' } } }];
  const file = { parameters: { function: 'red' }, emitters, include: [{ effect: inner }] };
  const text = '/* fn rim(p: LookInput) */ fn chase (p : MotionInput) {} fn streak(p: f32) {}';
  assert.deepEqual(lackingFunctions(file, null), ['chase', 'streak', 'rim']);
  assert.deepEqual(lackingFunctions(file, { text }), ['streak', 'rim']);
  assert.deepEqual(functionsOf(JSON.parse(textWithout(file, ['streak', 'rim']))), ['chase']);
});

// The studio's changes to a text, and its reading of the schema. These need no browser.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { checkEffect } from '../dist/brazier.js';
import * as effect from '../studio/document/effect_edits.ts';
import { parseObject } from '../studio/document/json.ts';
import { removeValue, setValue } from '../studio/document/text_edits.ts';
import { curveKinds } from '../studio/inspector/curves.ts';
import { formFor, formsOf, itemSchema, rootSchema } from '../studio/inspector/schema.ts';
import { variantOf } from '../studio/preview/variants.ts';
import { root } from './browser.js';

const patterns = [
  'library/{,effects/}*.json',
  'examples/*.json',
  'tests/data/*.json',
  'web/studio/document/templates.json',
];
const files = globSync(patterns, { cwd: root }).map((path) => [path, readFileSync(join(root, path), 'utf8')]);
const library = new Map(files.map(([path, text]) => [basename(path, '.json'), text]));
const besideTests = (path) => (path.endsWith('checks.png') ? readFileSync(join(root, 'tests/data', path)) : undefined);
const check = (file) =>
  checkEffect('e.json', { readFile: (path) => (path === 'e.json' ? JSON.stringify(file) : besideTests(path)) });

// Node.js decodes no images, and a check needs only their sizes.
globalThis.createImageBitmap = async (png) => {
  const header = new DataView(await png.arrayBuffer());
  return { width: header.getUint32(16), height: header.getUint32(20), close: () => undefined };
};

function* pathsIn(value, path = []) {
  yield [path, value];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
    yield* pathsIn(inner, [...path, key]);
}

test('an edit keeps the comments and layout round it', () => {
  const text = '{\n  // Why.\n  "a": [1, 2], // Beside.\n  "b": { "c": 3 } // Last.\n}';
  assert.equal(setValue(text, ['a', 1], { k: [4] }), text.replace('2', '{ "k": [4] }'));
  assert.equal(setValue(text, ['b', 'd', 'e'], 5), text.replace('3', '3, "d": { "e": 5 }'));
  assert.equal(setValue(text, ['f'], 6), text.replace(' // Last.', ', // Last.\n  "f": 6'));
  assert.equal(removeValue(text, ['a', 0]), text.replace('1, ', ''));
  assert.equal(removeValue(text, ['a', 1]), text.replace(', 2', ''));
  assert.equal(removeValue('{\n  "a": 1,\n  // Kept.\n  "b": 2\n}', ['a']), '{\n  // Kept.\n  "b": 2\n}');
});

test('any value of the built-in fire can be removed, or followed by another, and nothing else changes', () => {
  const text = readFileSync(join(root, 'library/fire.json'), 'utf8');
  for (const [path, value] of [...pathsIn(parseObject(text))].slice(1)) {
    const at = (file, keys) => keys.reduce((inner, key) => inner[key], file);
    const without = parseObject(text);
    const parent = at(without, path.slice(0, -1));
    if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
    else delete parent[path.at(-1)];
    assert.deepEqual(parseObject(removeValue(text, path)), without, String(path));
    if (typeof value !== 'object') continue;
    const [grown, key] = [parseObject(text), Array.isArray(value) ? value.length : 'new'];
    at(grown, path)[key] = 7;
    assert.deepEqual(parseObject(setValue(text, [...path, key], 7)), grown, String(path));
  }
});

test('triggers follow their emitters through a copy, a move, a new name and a deletion', () => {
  const text = JSON.stringify({ emitters: [{ triggers: [{ emitter: 2 }, { emitter: 'b' }] }, { name: 'b' }, {}] });
  const targets = (changed) => parseObject(changed).emitters[0].triggers.map(({ emitter }) => emitter);
  assert.deepEqual(targets(effect.copyEmitter(text, 1)), [3, 'b']);
  assert.equal(parseObject(effect.copyEmitter(text, 1)).emitters[2].name, 'b 2');
  assert.deepEqual(targets(effect.swapEmitters(text, 1, 2)), [1, 'b']);
  assert.deepEqual(targets(effect.setField(text, ['emitters', 1, 'name'], 'c')), [2, 'c']);
  assert.deepEqual(targets(effect.setField(text, ['emitters', 1, 'name'], '')), [2, 1]);
  assert.deepEqual(targets(effect.removeEmitter(text, 1)), [1]);
  assert.deepEqual(targets(effect.removeEmitter(text, 2)), ['b']);
});

test('the inspector has a form for every value of every file', () => {
  const visit = (schema, value, where) => {
    const form = formFor(formsOf(schema), value);
    assert(form, where);
    if (typeof value !== 'object') return;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      visit(
        Array.isArray(value) ? itemSchema(form, key) : (form.properties?.[key] ?? form.additionalProperties),
        inner,
        `${where}/${key}`,
      );
    }
  };
  assert(files.length > 15);
  for (const [path, text] of files) visit(rootSchema, parseObject(text), path);
});

test('comments beside commas and between keys survive', () => {
  assert.deepEqual(parseObject(removeValue('{ "a": 1 /* m */, "b": 2 }', ['a'])), { b: 2 });
  assert.deepEqual(parseObject(removeValue('{ "a": 1 /* m */, "b": 2 }', ['b'])), { a: 1 });
  const text = '{ "k": [\n  [0, 1], // First.\n  [1, 2] // Last.\n] }';
  for (const keys of [
    [
      [0, 3],
      [1, 2],
    ],
    [
      [0, 1],
      [0.5, 9],
      [1, 2],
    ],
    [
      [-1, 0],
      [0, 1],
      [1, 2],
    ],
    [[1, 2]],
  ]) {
    const changed = setValue(text, ['k'], keys);
    assert.deepEqual(parseObject(changed), { k: keys });
    assert.match(changed, /First.*Last/s);
  }
});

test('a name that is typed through another’s takes none of its triggers', () => {
  let text = JSON.stringify({ emitters: [{ name: 'a' }, { name: 'spark' }, { triggers: [{ emitter: 'spark' }] }] });
  for (const name of ['spar', 'spark', 'sparkle']) text = effect.setField(text, ['emitters', 0, 'name'], name);
  assert.equal(parseObject(text).emitters[2].triggers[0].emitter, 1);
});

test('a texture that is replaced leaves the file', () => {
  const text = ['data:1', 'data:2'].reduce(
    (text, url) => effect.giveTexture(text, 0, 'a.png', url),
    '{ "emitters": [{}] }',
  );
  assert.deepEqual(parseObject(text).images, { 'a.png': 'data:2' });
});

test('solo and mute find their emitter after it is moved, renamed or removed', () => {
  const [a, b] = [{ name: 'a' }, { life: 2 }];
  const lists = [[b, a], [{ name: 'c' }, b], [b]];
  assert.deepEqual(
    lists.map((list) => [0, 1].map((place) => effect.placeAfter(place, [a, b], list))),
    [
      [1, 0],
      [0, 1],
      [-1, 0],
    ],
  );
});

test('every file can be muted and shown as overdraw, with the same particles', async () => {
  for (const [path, text] of files) {
    const file = parseObject(text);
    const peaks = async (variant) => (await check(variant)).emitters.map(({ peakParticles }) => peakParticles);
    for (const overdraw of [false, true])
      assert.deepEqual(
        await peaks(variantOf(file, { isHidden: (place) => place % 2 === 0, overdraw, library })),
        await peaks(file),
        path,
      );
  }
});

test('an included effect is hidden when another emitter is soloed', () => {
  const file = { emitters: [{ size: 1 }], include: [{ effect: 'fire' }] };
  const { emitters, include } = variantOf(file, { isHidden: (place) => place > 0, overdraw: false, library });
  assert.equal(emitters[0].size, 1);
  assert.deepEqual(new Set(include[0].effect.emitters.map(({ size }) => size.product[1])), new Set([0]));
});

test('a new key lies on its curve', () => {
  const curves = {
    curve: [
      [0, 1],
      [1, 3, 'quadIn'],
    ],
    hermite: [
      [0, 1, 0, 0],
      [1, 3, 4],
    ],
    bezier: [[0, 1, 1, 5 / 3, 3]],
  };
  for (const [kind, keys] of Object.entries(curves)) {
    const [grown, place] = curveKinds[kind](keys).withKey(0.5);
    assert.deepEqual([place, grown[place][0], grown[place][1]], [1, 0.5, 1.5], kind);
  }
});

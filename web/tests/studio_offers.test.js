// What the inspector offers, and what comes of it. These need no browser.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createWorld } from '../dist/cpu.js';
import { readHex, readNumber } from '../studio/controls/entries.ts';
import { faultsOf } from '../studio/document/faults.ts';
import { evaluate } from '../studio/document/formula.ts';
import { isObject, parseObject } from '../studio/document/json.ts';
import { setValue } from '../studio/document/text_edits.ts';
import { Offers, choicesOf, otherFormsOf } from '../studio/inspector/offers.ts';
import { formFor, formsOf, itemSchema, rootSchema } from '../studio/inspector/schema.ts';
import { withStop } from '../studio/inspector/stops.ts';
import { root } from './browser.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const library = globSync('library/{,effects/}*.json', { cwd: root }).sort();
const fileOf = (emitter, more) =>
  JSON.stringify({ format: 'brazier-effect', version: 1, emitters: [emitter], ...more });
const world = await createWorld({ backend: 'cpu', log: () => undefined });

/** Every field that the inspector shows, with its form. */
function* placesIn(place) {
  const { path, value } = place;
  const form = formFor(formsOf(place.schema), value);
  yield { ...place, form };
  if (typeof value !== 'object' || Object.keys(value).length > 24) return;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const schema = Array.isArray(value) ? itemSchema(form, key) : (form.properties?.[key] ?? form.additionalProperties);
    if (schema && !(path.length === 0 && /^(format|version)$/.test(key)))
      yield* placesIn({ path: [...path, key], schema, value: inner, owner: form });
  }
}
const placesOf = (text) => [...placesIn({ path: [], schema: rootSchema, value: parseObject(text) })];
const placeAt = (text, path) => placesOf(text).find((place) => place.path.join('.') === path);
const named = (offers) => Object.fromEntries(offers.map((offer) => [offer.name, offer]));

/** The particles of a play, at a few times. */
async function particlesOf(text) {
  const effect = await world.load(parseObject(text));
  const all = [0.4, 1.3].flatMap((time) => {
    const play = effect.play({ seed: 3, time });
    world.update(0);
    const particles = world.readParticles().map(({ position, size, color }) => ({ position, size, color }));
    play.stop('now');
    return particles;
  });
  effect.dispose();
  return all;
}

test('each of 1,000 random choices, all over the library, leaves a valid effect', async () => {
  let seed = 1;
  const pick = (list) =>
    list[Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * list.length)];
  const taken = { additions: 0, changes: 0, choices: 0, append: 0 };
  for (const path of library) {
    let text = read(path);
    for (let left = Math.ceil(1000 / library.length); left > 0;) {
      const places = placesOf(text);
      const kind = pick(['additions', 'changes', 'changes', 'choices', 'append']);
      const place = pick(
        places.filter(
          {
            additions: ({ value, path }) => isObject(value) && path.length > 2,
            changes: (each) => otherFormsOf(each).length > 0,
            choices: (each) => choicesOf(each, each.form, {}) && each.form.definition !== 'easing',
            append: ({ value, form }) => Array.isArray(value) && value.length < (form.maxItems ?? 0),
          }[kind],
        ),
      );
      if (!place) continue;
      const offered = await new Offers(text)[kind](place, kind === 'changes' ? true : place.form);
      const offer = pick([offered].flat().filter((each) => each.text !== undefined && !each.checked));
      if (!offer) continue;
      // Loading does more than the check that the offer has passed.
      (await world.load(parseObject((text = offer.text)))).dispose();
      taken[kind]++;
      left--;
    }
  }
  assert(library.length > 50 && Object.values(taken).every((count) => count > 50), JSON.stringify(taken));
});

test('a shape or a mesh can take each of its types, and loses only the fields that the type lacks', async () => {
  const sparks = parseObject(read('web/studio/document/templates.json')).emitters.find(({ name }) => name === 'sparks');
  const offersFor = (text, path) => new Offers(text).choices(placeAt(text, path), placeAt(text, path).form);
  const shapes = named(await offersFor(fileOf(sparks), 'emitters.0.shape.type'));
  assert.deepEqual(Object.keys(shapes), rootSchema.$defs.shape.properties.type.enum);
  assert.deepEqual(parseObject(shapes.sphere.text).emitters[0].shape, { type: 'sphere' });
  assert.deepEqual(shapes.sphere.dropped, ['Angle']);
  const round = named(await offersFor(fileOf({ shape: { type: 'cone', radius: 2 } }), 'emitters.0.shape.type'));
  assert.deepEqual(parseObject(round.torus.text).emitters[0].shape, { type: 'torus', radius: 2 });
  const meshes = await offersFor(fileOf({ mesh: { type: 'ring', innerRadius: 0.1 } }), 'emitters.0.mesh.type');
  assert.equal(meshes.length, rootSchema.$defs.mesh.properties.type.enum.length);
});

test('only what applies is offered, and names come from the file', async () => {
  const text = JSON.stringify({
    ...parseObject(fileOf()),
    parameters: { heat: 1 },
    emitters: [{ name: 'a', shape: { type: 'cone' }, color: '#f00', size: 'heat', sprite: {} }, { name: 'b' }, {}],
  });
  const additions = async (text, path) =>
    named(await new Offers(text).additions(placeAt(text, path), placeAt(text, path).form));
  const changes = async (path) => named(await new Offers(text).changes(placeAt(text, path), true));
  assert.deepEqual(Object.keys(await additions(text, 'emitters.0.shape')), [
    'Radius',
    'Arc',
    'Angle',
    'Thickness',
    'Along',
    'Scale',
  ]);
  assert.deepEqual(Object.keys(await changes('emitters.0.color')), [
    'Colour',
    'Channels',
    'Gradient',
    'Between',
    'Product',
    'Remove',
  ]);
  assert.match((await changes('parameters.heat')).Remove.hint, /"heat" is no input/);
  assert.equal((await additions(text, 'emitters.0.sprite')).Texture, undefined);

  const triggered = (await additions(text, 'emitters.0')).Triggers.text;
  const target = placeAt(triggered, 'emitters.0.triggers.0.emitter');
  assert.deepEqual(Object.keys(named(await new Offers(triggered).choices(target, target.form))), ['b', 'emitter 2']);
  const broken = setValue(text, ['emitters', 1, 'life'], 'oops');
  assert.deepEqual(
    (await faultsOf(broken)).map(({ path }) => path),
    [['emitters', 1, 'life']],
  );
  assert((await additions(broken, 'emitters.0.shape')).Radius);
});

test('a field that is added changes no particle, unless it is there to add something', async () => {
  const adds =
    /^(Count|Bursts|Until|Sway|Noise|Speed limit|Fields|Along|Collision|Thinning|Beam|Text|Sweep|Trail|Report)$/;
  const changed = [];
  for (const shape of ['cone', 'box', 'torus']) {
    const text = fileOf({ emit: { rate: 9 }, shape: { type: shape }, motion: { speed: 1 }, color: '#f80' });
    const before = await particlesOf(text);
    for (const place of placesOf(text).filter(
      ({ value, path }) => isObject(value) && path.length > (shape === 'cone' ? 1 : 2),
    )) {
      for (const offer of await new Offers(text).additions(place, place.form)) {
        if (!adds.test(offer.name) && JSON.stringify(await particlesOf(offer.text)) !== JSON.stringify(before))
          changed.push(`${shape}: ${offer.name}`);
      }
    }
  }
  assert.deepEqual(changed, []);
});

test('a value keeps its look in each form that can hold it, and its mean in any', async () => {
  const fire = parseObject(read('library/fire.json')).emitters;
  const sizesOf = async (text) => (await particlesOf(text)).map(({ size }) => size.x ?? size);
  const sum = (list) => list.reduce((all, each) => all + each);
  for (const size of [fire[0].opacity, fire[2].opacity, '2 * half ^ 2 + t', { ease: 'backOut', from: 1, to: 3 }]) {
    const text = fileOf({ emit: { rate: 60 }, size }, { parameters: { half: 0.5 } });
    const before = await sizesOf(text);
    const offers = await new Offers(text).changes(placeAt(text, 'emitters.0.size'), false);
    assert.equal(offers.length, 9);
    for (const { name, text } of offers) {
      const after = await sizesOf(text);
      const stray = Math.max(...after.map((each, at) => Math.abs(each - before[at]))) / Math.max(...before);
      if (/Constant|Range|Ease/.test(name))
        assert(Math.abs(sum(after.slice(-60)) / sum(before.slice(-60)) - 1) < 0.1, text);
      else assert(stray < 0.025, `${stray}: ${text}`);
    }
  }
});

test('a range, a gravity and a colour keep what they can in another form', async () => {
  const after = async (emitter, path, name) => {
    const text = fileOf(emitter, { parameters: { cold: '#00f', hot: '#f00' } });
    const offers = named(await new Offers(text).changes(placeAt(text, `emitters.0.${path}`), false));
    return placeAt(offers[name].text, `emitters.0.${path}`).value;
  };
  const fading = {
    gradient: [
      [0, 'hot'],
      [1, '#000'],
    ],
  };
  assert.equal(await after({ life: [1, 2] }, 'life', 'Formula'), 'range(1, 2)');
  assert.deepEqual(await after({ size: '1 + 2 * random' }, 'size', 'Range'), [1, 3]);
  assert.match(
    await after(
      {
        life: {
          curve: [
            [0, 1],
            [1, 2],
          ],
        },
      },
      'life',
      'Formula',
    ),
    /cycle/,
  );
  assert.deepEqual(await after({ motion: { gravity: 9 } }, 'motion.gravity', 'Vector'), [0, -9, 0]);
  assert.equal(await after({ motion: { gravity: [0, -9, 0] } }, 'motion.gravity', 'Constant'), 9);
  assert.equal(await after({ color: fading }, 'color', 'Colour'), '#800000');
  assert.equal(await after({ color: fading }, 'color', 'Parameter'), 'hot');
  assert.deepEqual(await after({ color: fading }, 'color', 'Between'), { between: ['hot', '#000'] });
});

test('a stop that is added between parameters follows them', async () => {
  const stops = [
    [0, 'hot'],
    [1, 'cold'],
  ];
  const colorsOf = async (gradient) => {
    const text = fileOf({ emit: { rate: 9 }, color: { gradient } }, { parameters: { hot: '#0f0', cold: '#f0f' } });
    return (await particlesOf(text)).flatMap(({ color }) => Object.values(color));
  };
  const [before, after] = [
    await colorsOf(stops),
    await colorsOf(withStop(stops, 0.3, { hot: '#f00', cold: '#00f' })[0]),
  ];
  assert(before.length > 20 && before.every((level, at) => Math.abs(level - after[at]) < 0.01));
  assert.deepEqual(
    withStop(
      [
        [0, '#000'],
        [1, '#fff'],
      ],
      0.2,
      {},
    )[0][1],
    [0.2, '#333333'],
  );
});

test('an entry is understood as people type it, or refused with a reason', () => {
  const readings = ['0,5', '1/2', ' −2^2 ', '1e3', '.5', 'max(1,2) * pi / pi', '0,125'].map(
    (text) => readNumber(text, {}).value,
  );
  assert.deepEqual(readings, [0.5, 0.5, -4, 1000, 0.5, 2, 0.125]);
  for (const text of ['', '1/', '1/0', '2 3', '(1', '3px', 'constructor(1)'])
    assert.match(readNumber(text, {}).why, /no number/);
  assert.match(readNumber('1,000', {}).why, /1000 or 1.000/);
  assert.match(readNumber('1,5', { whole: true }).why, /whole/);
  assert.match(readNumber('2', { most: 1 }).why, /at most 1/);
  assert.deepEqual([readHex('3366FF').value, readHex('#3366f').value], ['#3366FF', undefined]);
  assert(Number.isNaN(evaluate('('.repeat(1e5))));
});

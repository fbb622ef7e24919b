// The studio in a browser that has WebGL 2 and no WebGPU. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { root } from './browser.js';
import { countPixels, isFire, picture, psnr } from './pictures.js';
import { apart, effectText, eventually, fileOf, middleOf, studioPage } from './studio_page.js';

const dot = { name: 'dot', emit: { count: 1 }, size: 0.5, color: '#ff6010' };
const studio = studioPage([{ ...dot, position: [2, 0.3, -1] }], { initScript: () => delete Navigator.prototype.gpu });
const { button, choose, exported, openFiles, says } = studio;
const isBlue = ([red, , blue]) => blue > 150 && blue > red + 60;
const isLit = (pixel) => Math.max(...pixel) > 60;
const areaOf = (shot, test) => Object.values(countPixels(shot, test)).reduce((left, right) => left + right);
const framed = () => studio.page.locator('[aria-busy=false]').waitFor();
const card = (name) => studio.page.getByRole('button', { name: new RegExp(`^${name} `) });
const statistic = (name) =>
  studio.page.getByLabel('Statistics').locator('div', { hasText: name }).locator('dd').innerText();
const shows = (name, figure) =>
  eventually(
    () => statistic(name),
    (text) => text === figure,
  );
const inRoot = (path) => join(root, path);

async function scrubTo(share) {
  const { x, y, width } = await studio.page.locator('.ruler').boundingBox();
  await studio.page.mouse.click(x + share * width, y + 10);
  await button('Play').waitFor();
}

async function openEffect(name, emitters) {
  await openFiles(fileOf(`${name}.json`, effectText(emitters)));
  await says(new RegExp(`Opened ${name}.json`));
  await framed();
  await scrubTo(0.1);
}

test('it frames an effect, counts it, and says why there is no WebGPU', async () => {
  await framed();
  await scrubTo(0.1);
  await shows('Particles', '1');
  await shows('Draws', '1');
  const { left, right } = countPixels(await exported('gl-framed'), isFire);
  assert(left > 100 && Math.abs(left - right) < left / 3);
  await studio.backendMenu().click();
  assert.match(await studio.page.getByRole('menuitem', { disabled: true }).innerText(), /browser has no WebGPU/);
  assert.match(await studio.page.locator('[role=menuitem][aria-current=true]').innerText(), /^WebGL 2/);
  await studio.page.keyboard.press('Escape');
});

test('an effect far from its origin is framed, whether or not it is simulated', async () => {
  const far = { ...dot, size: 0.05, life: 99 };
  for (const [name, emitter] of Object.entries({
    offset: { ...far, motion: { offset: [400, 0, 0] } },
    simulated: { ...far, size: 0.3, position: [0, 900, 0], motion: { wind: 1 } },
  })) {
    await openEffect(name, [emitter]);
    const shot = await exported('gl-far');
    assert(areaOf(shot, isFire) > 200 && apart(middleOf(shot, isFire), [0, 0]) < 0.1, name);
  }
});

test('the whole effect is made larger and slower, and the ruler follows', async () => {
  const type = (name, text) => studio.page.getByRole('textbox', { name: `${name} of the whole effect` }).fill(text);
  const length = () => studio.page.getByRole('slider', { name: 'Time' }).getAttribute('max');
  await openEffect('whole', [{ ...dot, emit: { bursts: [{ count: 1 }] }, life: 2, size: 'max(1 - age, 0.1)' }]);
  const seen = async () => areaOf(await exported('gl-whole'), isFire);
  const isTimes = (ratio, from) => (area) => Math.abs(area / from / ratio - 1) < 0.1;
  const before = await seen();
  await type('Size', '0.5');
  await eventually(seen, isTimes(1 / 4, before));
  // At 0.2 s, it is as it was at 0.6 s: half as wide again.
  await type('Speed', '3');
  await eventually(seen, isTimes(1 / 16, before));
  assert(Math.abs((await length()) - 2 / 3) < 0.02);
  await type('Size', '1');
  const { scale, speed } = await studio.savedFile();
  assert.deepEqual([scale, speed], [undefined, 3]);
});

test('the overdraw view counts layers as its legend says', async () => {
  await openEffect('layers', [{ ...dot, emit: { count: 4 } }]);
  await button('Overdraw').click();
  const isFourLayers = (pixel) => [128, 32, 8].every((level, channel) => Math.abs(pixel[channel] - level) <= 2);
  await eventually(
    async () => areaOf(await exported('gl-overdraw'), isFourLayers),
    (area) => area > 1000,
  );
  await button('Overdraw').click();
});

test('a model stands behind the effect, and it says what it leaves out', async () => {
  await openEffect('falling', [
    { ...dot, size: 0.01, sprite: { function: 'rim' }, collision: { with: [{ type: 'depth' }] } },
  ]);
  await says(/without the WGSL function rim: WebGL 2 runs none.*pass through a depth collider/s);
  await choose('Backdrop', 'Arena');
  await says(/a scene, which only WebGPU shows/);
  await openFiles(inRoot('tests/data/models/urn.glb'));
  await eventually(studio.notices, (text) => !text.includes('only WebGPU'));
  assert(areaOf(await exported('gl-model'), isLit) > 1000);
  await choose('Backdrop', 'None');
});

test('a compressed model looks like the plain one', async () => {
  const areas = [];
  await openEffect('speck', [{ ...dot, size: 0.01 }]);
  const seen = async () => areaOf(await exported('gl-compressed'), isLit);
  for (const ending of ['.glb', '-meshopt-khr.glb', '-draco.glb']) {
    await openFiles(inRoot(`tests/data/models/urn${ending}`));
    await button('Place on the model').waitFor();
    areas.push(await eventually(seen, (area) => area > 1000 && Math.abs(area - (areas[0] ?? area)) < area / 20));
    await choose('Backdrop', 'None');
    await button('Place on the model').waitFor({ state: 'detached' });
  }
});

test('a model makes three.js fetch nothing', async () => {
  // Only three.js reads a clear coat, so nothing has refused this address before.
  const model = JSON.parse(readFileSync(inRoot('tests/data/scenes/models/wedge.gltf'), 'utf8'));
  const material = { extensions: { KHR_materials_clearcoat: { clearcoatTexture: { index: 0 } } } };
  model.meshes[0].primitives[0].material = 0;
  const images = [{ uri: new URL('/coat.png', studio.page.url()).href }];
  const coated = {
    ...model,
    extensionsUsed: ['KHR_materials_clearcoat'],
    materials: [material],
    textures: [{ source: 0 }],
    images,
  };
  const requests = [];
  studio.page.on('request', (request) => requests.push(request.url()));
  await openFiles(fileOf('coated.gltf', JSON.stringify(coated)));
  await button('Place on the model').waitFor();
  assert.deepEqual(
    requests.filter((url) => !/^(blob|data):/.test(url)),
    [],
  );
  await choose('Backdrop', 'None');
});

test('a play rides a joint through a clip, is born on a bending surface, and runs a lap', async () => {
  const mark = {
    name: 'mark',
    emit: { count: 1 },
    size: 0.2,
    color: '#0020ff',
    sprite: { look: 'plain', blend: 'normal', depthTest: false },
  };
  const seen = async (test = isBlue) => middleOf(await exported('gl-ride'), test);
  const movesFrom = (place) => eventually(seen, (now) => apart(now, place) > 0.02);
  await openEffect('mark', [mark]);
  await openFiles(inRoot('tests/data/scenes/models/puppet.gltf'));
  await button('Place on the model').waitFor();
  const beside = await seen();
  await choose('Place on the model', 'hand');
  const atRest = await movesFrom(beside);
  assert(atRest[1] < beside[1], 'the hand is above the origin');
  await choose('Clip of the model', 'wave');
  const waving = await movesFrom(atRest);
  await scrubTo(0.05);
  await movesFrom(waving);
  await scrubTo(0.1);
  assert.deepEqual(await seen(), waving);

  await choose('Clip of the model', 'At rest');
  await openEffect('blade', [{ ...mark, position: [0, 0.6, 0] }]);
  await choose('Backdrop', 'None');
  await openFiles(inRoot('tests/data/scenes/models/puppet.gltf'));
  await choose('Place on the model', 'hand');
  await choose('Clip of the model', 'wave');
  const upright = await seen();
  await choose('Move the play', 'Turn with it');
  await movesFrom(upright);
  await choose('Move the play', 'Turn with it');

  // Its own triangle is out of the model's view.
  const shape = {
    type: 'mesh',
    positions: [
      [-4, -6, 0],
      [4, -6, 0],
      [0, -12, 0],
    ],
  };
  await openEffect('coat', [{ ...mark, emit: { count: 1500 }, size: 0.12, shape }]);
  await choose('Backdrop', 'None');
  await openFiles(inRoot('tests/data/scenes/models/puppet.gltf'));
  await choose('Clip of the model', 'hop');
  const isModel = (pixel) => isLit(pixel) && !isBlue(pixel);
  const bare = areaOf(await exported('gl-bare'), isModel);
  await choose('Place on the model', 'On its surface');
  const coated = await exported('gl-coated');
  assert(bare > 500 && areaOf(coated, isModel) < bare / 5 && areaOf(coated, isBlue) < 3 * bare);

  await choose('Move the play', 'Walk');
  const before = await seen();
  await button('Play').click();
  await movesFrom(before);
  await choose('Move the play', 'Still');
  await choose('Backdrop', 'None');
  await button('Place on the model').waitFor({ state: 'detached' });
});

test('the gallery has the whole library, is searched, and plays what is in view', async () => {
  const names = () => studio.page.locator('.cards').first().locator('b').allInnerTexts();
  const search = (words) => studio.page.getByRole('textbox', { name: 'Search the gallery' }).fill(words);
  const library = globSync('library/{,effects/}*.json', { cwd: root }).map((path) => basename(path, '.json'));
  await button('Gallery').click();
  await card('fire').waitFor();
  assert.deepEqual(new Set(await names()), new Set(['New effect', ...library]));
  await search('<b>zzz');
  await studio.page.getByText('No effect matches “<b>zzz”').waitFor();
  await search('RISING small');
  assert.deepEqual(await names(), ['fire']);

  const canvas = card('fire').locator('[data-painted]');
  const look = async () => picture('studio-gl-card', await canvas.evaluate((painted) => painted.toDataURL()));
  const first = await look();
  assert(areaOf(first, isFire) > 100);
  await eventually(look, (later) => areaOf(later, isFire) > 100 && psnr(first, later) < 35);
});

test('fire opens from the gallery, turns blue, scrubs and is saved', async () => {
  await card('fire').click();
  await button('flames').waitFor();
  await framed();
  await scrubTo(0.3);
  await shows('Particles', '28');
  assert(areaOf(await exported('gl-orange'), isFire) > 300);
  for (const name of ['color', 'core'])
    await studio.page.getByLabel(`Parameters ${name}`, { exact: true }).fill('#2060ff');
  const blue = await exported('gl-blue');
  assert(areaOf(blue, isBlue) > 300 && areaOf(blue, isFire) === 0);
  await scrubTo(0.6);
  assert(psnr(blue, await exported('gl-later')) < 35);
  assert.match(await studio.savedText(), /"core": "#2060ff"/);
});

test('a lost context comes back with the same picture', async () => {
  const before = await exported('gl-before-loss');
  const context = await studio.page.evaluateHandle(() =>
    document.querySelector('.stage canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  const curtain = studio.page.getByText('The GPU was lost');
  await context.evaluate((losable) => losable.loseContext());
  await curtain.waitFor();
  await context.evaluate((losable) => losable.restoreContext());
  await curtain.waitFor({ state: 'detached' });
  assert(psnr(before, await exported('gl-after-loss')) > 60);
  // The browser and three.js each tell of it.
  const others = studio.messages.splice(0).filter((message) => !/context (lost|restored)/i.test(message));
  assert.deepEqual(others, []);
});

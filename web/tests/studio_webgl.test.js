// The studio in a browser that has WebGL 2 and no WebGPU. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { root } from './browser.js';
import { countPixels, isFire, picture, psnr } from './pictures.js';
import { effectText, eventually, studioPage } from './studio_page.js';

const dot = { name: 'dot', emit: { count: 1 }, size: 0.5, color: '#ff6010' };
const studio = studioPage([{ ...dot, position: [2, 0.3, -1] }], { initScript: () => delete Navigator.prototype.gpu });
const { button, choose, exported, says } = studio;
const isBlue = ([red, , blue]) => blue > 150 && blue > red + 60;
const isLit = (pixel) => Math.max(...pixel) > 60;
const areaOf = (shot, test) => Object.values(countPixels(shot, test)).reduce((left, right) => left + right);
const framed = () => studio.page.locator('[aria-busy=false] .emitter-handle').waitFor();
const card = (name) => studio.page.getByRole('button', { name: new RegExp(`^${name} `) });
const statistic = (name) =>
  studio.page.getByLabel('Statistics').locator('div', { hasText: name }).locator('dd').innerText();
const shows = (name, figure) =>
  eventually(
    () => statistic(name),
    (text) => text === figure,
  );
const inRoot = (path) => join(root, path);
const fileOf = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const openFiles = (...files) => studio.page.locator('input[type=file]').setInputFiles(files);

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
  await studio.page.keyboard.press('Escape');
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

test('a model stands behind the effect, and it says that a scene and a depth collider cannot', async () => {
  await openEffect('falling', [{ ...dot, size: 0.01, collision: { with: [{ type: 'depth' }] } }]);
  await says(/particles pass through a depth collider/);
  await choose('Backdrop', 'Arena');
  await says(/a scene, which only WebGPU shows/);
  await openFiles(inRoot('tests/data/models/urn.glb'));
  await eventually(studio.notices, (text) => !text.includes('only WebGPU'));
  assert(areaOf(await exported('gl-model'), isLit) > 1000);
  await choose('Backdrop', 'None');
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

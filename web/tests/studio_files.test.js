// Files and folders that are dropped on the studio, and links that leave it. None of this needs a preview.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { root, temporaryFolder } from './browser.js';
import { effectText, eventually, studioPage, withNoGraphics } from './studio_page.js';

const folder = temporaryFolder();
const emitters = [{ name: 'dots' }, { name: 'comets', trail: {} }, { name: 'lamp', sprite: false }];
const studio = studioPage(emitters, { initScript: withNoGraphics });
const { button, choose, notices, savedFile, says } = studio;
const fixture = (path) => JSON.parse(readFileSync(join(root, 'tests/data', path), 'utf8'));

function png(size, shade) {
  const image = new PNG({ width: size, height: size });
  image.data.forEach((_, at) => (image.data[at] = shade((at >> 2) % size, Math.floor(at / 4 / size))));
  return PNG.sync.write(image);
}
const plain = (shade) => png(4, () => shade);
const noise = (size) => png(size, () => randomBytes(1)[0]);
const urlOf = (bytes) => `data:image/png;base64,${bytes.toString('base64')}`;

/** As from a file manager. A path with a folder in it drops that folder. */
async function drop(files, target = studio.page.locator('.top-bar h1')) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const tops = new Set(Object.keys(files).map((path) => join(folder, path.split('/')[0])));
  const { x, y } = await target.boundingBox();
  const data = { items: [], files: [...tops], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await studio.devtools.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
}

test('an image goes to the emitter that it is dropped on, or says why it cannot', async () => {
  await drop({ 'a.png': plain(1) });
  await says(/Not used: a.png: choose an emitter first/);
  await drop({ 'a.png': plain(1) }, button('lamp'));
  await says(/lamp draws no sprite/);
  await drop({ 'fake.png': 'text', 'a.png': plain(1), 'b.png': plain(2) }, button('dots'));
  await says(/a.png is the texture of dots.*fake.png: not a PNG.*b.png: an emitter takes one image/s);
  const file = await savedFile();
  assert.deepEqual([file.emitters[0].sprite, file.images], [{ texture: 'a.png' }, { 'a.png': urlOf(plain(1)) }]);
});

test('a trail takes the image, and a sheet becomes a flipbook in one step', async () => {
  await button('comets').click();
  await drop({ 'sheet.png': png(64, (x, y) => (Math.hypot((x % 16) - 8, (y % 32) - 16) < 6 ? 255 : 0)) });
  await says(/sheet.png is the texture of the trail of comets/);
  assert.deepEqual((await savedFile()).emitters[1], { name: 'comets', trail: { sprite: { texture: 'sheet.png' } } });
  await button('Put it on the particles instead').click();
  await button('Play it as a flipbook of 4 × 2').click();
  const sprite = { texture: 'sheet.png', flipbook: { columns: 4, rows: 2 } };
  assert.deepEqual((await savedFile()).emitters[1], { name: 'comets', trail: {}, sprite });

  await drop({ 'b.png': plain(2) });
  await button('Put it on the particles instead').click();
  await button('Show it whole, not as a flipbook').click();
  assert.deepEqual((await savedFile()).emitters[1].sprite, { texture: 'b.png' });
});

test('an image leaves the file with its emitter or its field', async () => {
  await button('Delete emitter').click();
  assert.deepEqual(Object.keys((await savedFile()).images), ['a.png']);
  await button('dots').click();
  await choose('Change Sprite Texture', 'Remove');
  assert.equal((await savedFile()).images, undefined);
});

test('an export gets its images later, by name, after an edit and a reload', async () => {
  const exported = fixture('quarks/drawing.json');
  exported.images[0].url = 'textures/soft%20puff.png';
  await drop({ 'export.json': JSON.stringify(exported) });
  await says(/This effect needs soft puff.png/);
  await choose('Add emitter', 'Sparks');
  await studio.page.reload();
  await says(/This effect needs soft puff.png/);
  const before = await savedFile();
  await drop({ 'other.png': plain(3), 'Soft Puff.png': plain(4) });
  assert.doesNotMatch(await says(/Put Soft Puff.png where.*other.png: no open file lacks/s), /needs/);
  assert.deepEqual(await savedFile(), { ...before, images: { 'textures/soft puff.png': urlOf(plain(4)) } });
  assert.equal(before.emitters[0].sprite.texture, 'textures/soft puff.png');
});

test('a model waits for its buffer and its image, which no emitter takes', async () => {
  const before = await savedFile();
  const model = fixture('scenes/models/wedge.gltf');
  const buffer = Buffer.from(model.buffers[0].uri.split(',')[1], 'base64');
  model.buffers[0].uri = 'wedge.bin';
  model.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  await drop({
    'wedge.gltf': JSON.stringify({ ...model, images: [{ uri: 'maps/skin.png' }], textures: [{ source: 0 }] }),
  });
  await says(/wedge.gltf needs skin.png and wedge.bin/);
  await drop({ 'skin.png': plain(5) });
  await says(/wedge.gltf needs wedge.bin/);
  await drop({ 'wedge.bin': buffer });
  assert.doesNotMatch(await says(/wedge.gltf is the backdrop/), /gltf needs/);
  assert.deepEqual(await savedFile(), before);
});

test('a folder is opened, and each file in it is accounted for', async () => {
  const model = JSON.stringify(fixture('scenes/models/wedge.gltf'));
  await drop({
    'pack/LICENSE': 'MIT',
    'pack/.DS_Store': '',
    'pack/package.json': '{ "name": "pack" }',
    'pack/two.json': effectText([{ sprite: { texture: 'red/dot.png' } }, { sprite: { texture: 'blue/dot.png' } }]),
    'pack/blue/dot.png': plain(6),
    'pack/red/dot.png': plain(7),
    'first.gltf': model,
    'second.gltf': model,
    'hero.fbx': 'Kaydara',
    'fire.gif': 'GIF89a',
    'all.zip': 'PK',
  });
  const text = await says(/Opened pack\/two.json/);
  for (const line of [
    /LICENSE: an unknown kind/,
    /The studio takes effects/,
    /package.json: JSON, but no effect/,
    /first.gltf is the backdrop/,
    /second.gltf: the studio opens one backdrop/,
    /hero.fbx: export it as glTF/,
    /fire.gif: save it as a PNG/,
    /all.zip: unpack it/,
  ])
    assert.match(text, line);
  assert.doesNotMatch(text, /valid JSON|DS_Store/);
  assert.deepEqual((await savedFile()).images, { 'red/dot.png': urlOf(plain(7)), 'blue/dot.png': urlOf(plain(6)) });
});

test('a long link comes with advice, and one that is too long is not copied', async () => {
  const clipboard = () => studio.page.evaluate(() => navigator.clipboard.readText());
  await studio.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await drop({ 'small.png': noise(40) }, button('emitter 0'));
  await says(/small.png is the texture/);
  await choose('Share', 'Copy link');
  await says(/Copied a link of [\d,]+ characters.*Save the file/s);
  const link = await eventually(clipboard, (copied) => copied.includes('&effect='));
  await drop({ 'large.png': noise(340) });
  await says(/large.png is the texture/);
  await choose('Share', 'Copy link');
  await says(/too large for a link.*send the file/);
  assert.doesNotMatch(await notices(), /Copied/);
  assert.equal(await clipboard(), link);
});

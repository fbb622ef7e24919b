// The studio, built to static files, as a new user works in it. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { deflateRawSync } from 'node:zlib';
import { parseObject } from '../studio/document/json.ts';
import { launchAtLowDensity, lowDensity, open, root, serve, temporaryFolder } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { fillStorage } from './full_storage.js';
import { countPixels, isFire, nativePicture, picture, psnr } from './pictures.js';
import { apart, middleOf, withNoGraphics } from './studio_page.js';

const folder = temporaryFolder();
const compiling = { timeout: 240_000 };
const elsewhere = [];
let server, browser, page, messages;

let askedToPersist = false;

before(async () => {
  server = await serve(join(root, 'dist'));
  browser = await launchAtLowDensity();
  ({ page, messages } = await open(browser, `${server.url}/studio/index.html`, {
    width: 1280,
    height: 720,
    deviceScaleFactor: lowDensity,
    initScript: compileOnFirstUse,
  }));
  page.on(
    'request',
    (request) =>
      request.url().startsWith(`${server.url}/studio/`) ||
      /^(data|blob):/.test(request.url()) ||
      elsewhere.push(request.url()),
  );
  page.setDefaultTimeout(40_000);
  await page.exposeFunction('notePersist', () => (askedToPersist = true));
  await page.evaluate(() => void (navigator.storage.persist = globalThis.notePersist));
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
});
afterEach(() => assert.deepEqual([messages.splice(0), elsewhere], [[], []]));
after(async () => {
  await browser?.close();
  server?.close();
});

const button = (name) => page.getByRole('button', { name, exact: true });
const card = (name) => page.getByRole('button', { name: new RegExp(`^${name} `) });
const input = (name) => page.getByRole('textbox', { name, exact: true });
const sum = ({ left, right }) => left + right;
/** In the layout's pixels, for a picture that the studio exported. */
const areaOf = (shot, test) => sum(countPixels(shot, test)) / lowDensity ** 2;
const rightAreaOf = (shot, test) => countPixels(shot, test).right / lowDensity ** 2;
const isBlue = ([red, , blue]) => blue > 150 && blue > red + 60;

async function choose(menu, item) {
  await button(menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function eventually(look, isRight) {
  let seen;
  for (let tries = 0; tries < 120 && !isRight((seen = await look())); tries++) await setTimeout(250);
  assert(isRight(seen), `it is still ${JSON.stringify(seen)?.slice(0, 300)}`);
  return seen;
}

async function downloaded(action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

const save = () => downloaded(() => button('Save').click());
const savedText = async () => readFileSync(await save(), 'utf8');
const savedFile = async () => parseObject(await savedText());
const exported = async (name) =>
  picture(`studio-${name}`, readFileSync(await downloaded(() => choose('Share', 'Export PNG'))));
const statistic = (name) => page.getByLabel('Statistics').locator('div', { hasText: name }).locator('dd').innerText();
const clock = () => page.getByRole('timer').innerText();
const alert = () => page.getByRole('alert').last().innerText();
const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

async function openFiles(...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Open files').click()]);
  await chooser.setFiles(files.map((file) => (file.startsWith('/') ? file : join(root, file))));
}

async function switchTo(label) {
  await button('My effects').click();
  await page.getByRole('list', { name: 'My effects' }).getByText(label, { exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function scrubTo(share) {
  const { x, y, width } = await page.locator('.ruler').boundingBox();
  await page.mouse.click(x + share * width, y + 10);
  await button('Play').waitFor();
}

const framed = () => page.locator('[aria-busy=false]').waitFor(compiling);

async function reload() {
  await page.reload();
  await framed();
}

test('a new user opens fire, makes it blue, adds sparks, scrubs, undoes, reloads, saves and renders it', async () => {
  await page.locator('.picture[data-painted]').first().waitFor(compiling);
  await card('fire').click();
  await framed();
  await eventually(
    () => statistic('Particles'),
    (count) => count === '28',
  );
  await scrubTo(0.3);
  assert.equal(await clock(), '1.50 s');
  const orange = await exported('orange');

  await input('Parameters color').fill('#2060ff');
  await input('Parameters core').fill('#a0d8ff');
  const blue = await exported('blue');
  assert(areaOf(orange, isFire) > 2000 && areaOf(blue, isBlue) > 2000);
  assert.deepEqual([areaOf(blue, isFire), await clock()], [0, '1.50 s']);

  await choose('Add emitter', 'Sparks');
  await eventually(
    () => statistic('Particles'),
    (count) => count > 50,
  );
  const sparking = await exported('sparking');
  await scrubTo(0.6);
  assert(psnr(sparking, await exported('later')) < 35);
  await scrubTo(0.3);
  assert(psnr(sparking, await exported('again')) > 60);

  await input('Emit Rate').fill('900');
  await eventually(
    () => statistic('Particles'),
    (count) => count > 500,
  );
  await page.keyboard.press('Control+z');
  assert.equal(await input('Emit Rate').inputValue(), '45');

  await reload();
  const path = await save();
  const file = parseObject(readFileSync(path, 'utf8'));
  assert.deepEqual(
    [file.emitters[3].name, file.emitters[3].emit.rate, file.parameters.outer.default],
    ['sparks', 45, '#2060ff'],
  );
  assert.match(readFileSync(path, 'utf8'), /\/\/ The outer flames lean in/);
  assert(sum(countPixels(nativePicture('studio-saved', path, '--size', '320x180'), isBlue)) > 200);
  await button('Redo').click();
  assert.equal(await input('Emit Rate').inputValue(), '900');
  await button('Undo').click();
});

test('by then it has asked the browser to keep its storage', () => assert(askedToPersist));

test('a press on the ruler stops play there, wherever the playhead is', async () => {
  await scrubTo(0.3);
  // With no frames, the playhead stays under the pointer while it plays.
  const frames = await page.evaluateHandle(() => {
    const held = { request: requestAnimationFrame, callbacks: [] };
    globalThis.requestAnimationFrame = (callback) => held.callbacks.push(callback);
    return held;
  });
  for (const [share, time] of [
    [0.3, '1.50 s'],
    [0.304, '1.52 s'],
  ]) {
    await button('Play').press('Enter');
    await button('Pause').waitFor();
    await scrubTo(share);
    assert.equal(await clock(), time);
  }
  await frames.evaluate(({ request, callbacks }) => {
    globalThis.requestAnimationFrame = request;
    callbacks.forEach((callback) => request(callback));
  });
});

test('curves, gradients, emitters and the view all work by keyboard', async () => {
  const press = async (target, ...keys) => {
    await target.focus();
    for (const key of keys) await page.keyboard.press(key);
  };
  await press(page.getByRole('slider', { name: 'Time' }), 'Home', 'PageUp', '.');
  assert.equal(await clock(), '0.52 s');
  await press(button('flames'), 'Enter');
  await press(page.getByRole('button', { name: /^Opacity point 2/ }), 'ArrowDown', 'ArrowRight');
  await press(page.getByRole('button', { name: /^Opacity point 3/ }), 'Delete');
  await press(button('Add a key to Color'), 'Enter');
  await press(input('Emit Count'), 'ArrowUp');
  await press(button('Change Life'), 'Enter');
  await press(page.getByRole('menuitem', { name: 'Constant' }), 'Enter');
  await press(button('Copy emitter'), 'Enter');
  await press(button('Move emitter down'), 'Space');
  const { emitters } = await savedFile();
  const [, [x, y]] = emitters[0].opacity.curve;
  assert(x > 0.12 && y < 0.8);
  assert.deepEqual(
    emitters.map(({ name }) => name),
    ['flames', 'embers', 'flames 2', 'heat', 'sparks'],
  );
  assert.deepEqual(
    [emitters[0].opacity.curve.length, emitters[0].color.gradient.length, emitters[0].emit.count, emitters[0].life],
    [3, 3, 24, 1.2],
  );
  await press(button('Delete emitter'), 'Enter');

  const before = await exported('unmoved');
  await press(page.getByRole('button', { name: /^Move the emitter/ }), ...Array(10).fill('ArrowRight'));
  const moved = await exported('moved');
  assert(rightAreaOf(moved, isBlue) > rightAreaOf(before, isBlue) + 1000);
  await press(page.getByRole('application'), 'ArrowLeft', '-', '-');
  assert(areaOf(await exported('farther'), isBlue) < 0.7 * areaOf(moved, isBlue));
});

test('every control has a label, and the page passes axe', async () => {
  await button('flames').click();
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8'));
  const faults = () =>
    page.evaluate(async () => (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
  assert.deepEqual(await faults(), []);
  await button('Gallery').click();
  await input('Search the gallery').fill('torch');
  await card('torch').waitFor();
  assert.deepEqual(await faults(), []);
  await page.keyboard.press('Escape');
  await button('My effects').click();
  await button('Rename fire').waitFor();
  assert.deepEqual(await faults(), []);
  await button('Close my effects').click();
});

test('the narrowest window of three columns has room for every control of the timeline', async () => {
  await page.setViewportSize({ width: 1000, height: 720 });
  const panel = await page.locator('.timeline').boundingBox();
  const last = await button('Another seed').boundingBox();
  await page.setViewportSize({ width: 1280, height: 720 });
  assert(panel.width < 500, 'the text panel is open');
  assert(last.x + last.width <= panel.x + panel.width);
});

test('solo, mute and overdraw change the view and not the file', async () => {
  const text = await savedText();
  const lit = async (name, test = isBlue) => areaOf(await exported(name), test);
  const all = await lit('all');
  await button('Mute flames').click();
  assert((await lit('muted')) < all / 10);
  await button('Solo flames').click();
  assert((await lit('soloed')) > 0.9 * all);
  await button('Overdraw').click();
  assert((await lit('overdraw', isFire)) > all / 2);
  for (const toggle of ['Overdraw', 'Solo flames', 'Mute flames']) await button(toggle).click();
  assert.equal(await savedText(), text);
});

test('a broken edit shows its line, and keeps the last good effect and the text', async () => {
  const good = await exported('good');
  await page.getByRole('textbox', { name: 'Effect text' }).focus();
  await page.keyboard.press('Control+Home');
  for (const key of ['ArrowDown', 'ArrowDown', 'Home']) await page.keyboard.press(key);
  await page.keyboard.insertText('oops ');
  await eventually(alert, (text) => /^Line 3: this is not valid JSON/.test(text));
  await page.locator('.cm-lintRange-error').first().waitFor();
  assert(psnr(good, await exported('still-good')) > 60);
  assert.match(await savedText(), /oops "version"/);
  await button('Undo').click();
  await input('Shape Radius').fill('raech');
  await eventually(alert, (text) => /^Line \d+: emitters\[0\]\.shape\.radius: .*did you mean "reach"/.test(text));
  await button('Undo').click();
  await eventually(alert, (text) => text === '');

  writeFileSync(join(folder, 'broken.glb'), 'glTF?');
  await openFiles(join(folder, 'broken.glb'));
  await eventually(alert, (text) => /broken.glb: the file is cut short/.test(text));
  await button('Dismiss').click();
});

test('a link holds the effect, its text stays text, and it fetches nothing', async () => {
  const text = await savedText();
  await choose('Share', 'Copy link');
  const link = await eventually(clipboard, (copied) => copied.includes('#name=fire&effect='));

  const markup = `<img src="${server.url}/markup">"`;
  const emitters = [{ name: markup, sprite: { texture: `${server.url}/texture.png` } }];
  const effect = deflateRawSync(
    JSON.stringify({ format: 'brazier-effect', version: 1, images: { a: '/a.png' }, emitters }),
  ).toString('base64url');
  await page.goto(`${server.url}/studio/index.html#${new URLSearchParams({ name: markup, effect })}`);
  await button(markup).click();
  await eventually(alert, (shown) => /is a web address|no such file/.test(shown));
  await choose('Share', 'Copy C++ code');
  await eventually(clipboard, (copied) => /^[^"]*world.load\("[\w -]+\.json"\);[^"]*$/.test(copied));

  await page.goto(link.slice(0, -40));
  await eventually(alert, (shown) => /The link is damaged/.test(shown));
  await button('Dismiss').click();
  await page.goto(link);
  await eventually(savedText, (saved) => saved === text);
  await choose('Share', 'Copy three.js code');
  await eventually(clipboard, (copied) => copied.includes("await brazier.load('fire.json')"));
  await choose('Share', 'Copy React code');
  await eventually(clipboard, (copied) => copied.includes('<Effect src="fire.json"'));
});

test('the slider plays up to 10,000 copies', async () => {
  writeFileSync(
    join(folder, 'dot.json'),
    JSON.stringify({ format: 'brazier-effect', version: 1, emitters: [{ emit: { count: 1 } }] }),
  );
  await openFiles(join(folder, 'dot.json'));
  await button('emitter 0').waitFor();
  await framed();
  await scrubTo(0.1);
  await page.getByRole('slider', { name: 'Copies' }).press('End');
  await eventually(
    () => statistic('Particles'),
    (count) => count === '10,000',
  );
  await page.getByRole('slider', { name: 'Copies' }).press('Home');
  await eventually(
    () => statistic('Particles'),
    (count) => count === '1',
  );
  await switchTo('fire');
  await framed();
});

test('a dropped texture goes into the file, and a model stands behind the effect', async () => {
  await button('embers').click();
  const bytes = [...readFileSync(join(root, 'tests/data/scenes/checks.png'))];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'checks.png', { type: 'image/png' }));
    return transfer;
  }, bytes);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  const file = await eventually(savedFile, ({ images }) => images !== undefined);
  assert.deepEqual(
    [file.emitters[1].sprite.texture, file.images['checks.png']],
    ['checks.png', `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`],
  );

  await scrubTo(0.3);
  const draws = Number(await statistic('Draws'));
  await openFiles('tests/data/scenes/models/wedge.gltf');
  await eventually(
    () => statistic('Draws'),
    (count) => count > draws,
  );
  await choose('Backdrop', 'None');
});

test('a model moves through its clip, and the effect goes with its hand', async () => {
  await openFiles('tests/data/scenes/models/puppet.gltf');
  await choose('Place on the model', 'hand');
  await scrubTo(0.1);
  const isModel = (pixel) => Math.max(...pixel) > 60 && pixel[2] < pixel[0] + 20;
  const seen = async () => {
    const shot = await exported('ride');
    return [middleOf(shot, isBlue), middleOf(shot, isModel)];
  };
  const atRest = await seen();
  await choose('Clip of the model', 'hop');
  await eventually(seen, (hopping) => hopping.every((middle, part) => apart(middle, atRest[part]) > 0.01));
  await choose('Backdrop', 'None');
});

test('the same job is done from a three.quarks export', async () => {
  await openFiles('tests/data/quarks/shapes.json');
  await page.getByText('from three.quarks').waitFor();
  await framed();
  const count = (await savedFile()).emitters.length;
  await page.getByRole('list', { name: 'Emitters' }).getByRole('button').first().click();
  await choose('Change Color', 'Colour');
  await input('Color').fill('#0030ff');
  await choose('Add emitter', 'Sparks');
  await scrubTo(0.15);
  assert(areaOf(await exported('quarks'), isBlue) > 20);
  await button('Delete emitter').click();
  await button('Undo').click();
  // Nothing from here on needs a preview, which is slow to start.
  await page.addInitScript(withNoGraphics);
  await page.reload();

  const path = await save();
  const { emitters } = parseObject(readFileSync(path, 'utf8'));
  assert.deepEqual([emitters.length, emitters[0].color, emitters.at(-1).name], [count + 1, '#0030ff', 'sparks']);
  assert(sum(countPixels(nativePicture('studio-quarks-saved', path, '--time', '0.5'), isBlue)) > 20);
});

test('an edit in another tab shows in this one, and is a step of undo', async () => {
  const other = await page.context().newPage();
  await other.addInitScript(withNoGraphics);
  await other.goto(page.url());
  await other.getByRole('textbox', { name: 'Name', exact: true }).fill('from the other tab');
  await other.reload();
  assert.equal(await other.getByRole('textbox', { name: 'Name', exact: true }).inputValue(), 'from the other tab');
  await other.close();
  await button('from the other tab').waitFor();
  await input('Life From').fill('0.4');
  await button('Undo').click();
  assert.match(await savedText(), /from the other tab/);
  await button('Undo').click();
});

test('with neither back end the page says what is needed, and the text can still be saved', async () => {
  await page.getByText('The preview needs a browser with WebGL 2 or WebGPU').waitFor();
  assert.equal((await savedFile()).emitters.at(-1).name, 'sparks');
});

test('effects are renamed, duplicated and deleted in the list, and a warning lasts while work cannot be kept', async () => {
  const rows = () => page.getByRole('list', { name: 'My effects' }).locator('.effect b').allInnerTexts();
  await button('My effects').click();
  await input('Search my effects').fill('FIRE');
  await eventually(rows, (names) => names.join() === 'fire,fire (2)');
  for (const [name, key] of [
    ['not this', 'Escape'],
    ['linked fire', 'Enter'],
  ]) {
    await button('Rename fire (2)').click();
    await page.keyboard.insertText(name);
    await page.keyboard.press(key);
  }
  await button('Duplicate linked fire').click();
  await button('Delete linked fire').click();
  await button('Cancel').click();
  await button('Delete fire').click();
  await button('Delete fire for good').click();
  await eventually(rows, (names) => names.join() === 'linked fire copy,linked fire');
  await button('Close my effects').click();
  await switchTo('linked fire');
  await eventually(
    () => page.title(),
    (title) => title === 'linked fire · Brazier Studio',
  );

  const warning = page.getByText('storage is full');
  await page.evaluate(fillStorage);
  await input('Parameters color').fill('#10ff20');
  await warning.waitFor();
  assert.equal(await button('Dismiss').count(), 0);
  await page.evaluate(() => globalThis.makeRoom());
  await warning.waitFor({ state: 'detached' });
});

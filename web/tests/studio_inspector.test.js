// The inspector's controls, in a browser with no GPU. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, afterEach, before, test } from 'node:test';
import { parseObject } from '../studio/document/json.ts';
import { launch, open, root, serve } from './browser.js';
import { withNoGraphics } from './studio_page.js';

let server, browser, page, messages;

before(async () => {
  [server, browser] = await Promise.all([serve(join(root, 'dist')), launch([])]);
  ({ page, messages } = await open(browser, `${server.url}/studio/index.html`, {
    width: 1280,
    height: 720,
    initScript: withNoGraphics,
  }));
  page.setDefaultTimeout(40_000);
});
afterEach(() => assert.deepEqual(messages.splice(0), []));
after(async () => {
  await browser?.close();
  server?.close();
});

const button = (name) => page.getByRole('button', { name, exact: true });
const input = (name) => page.getByRole('textbox', { name, exact: true });

async function type(name, typed, last) {
  await input(name).selectText();
  await page.keyboard.type(typed);
  await page.keyboard.press(last);
}

async function savedFile() {
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
  return parseObject(await text(await download.createReadStream()));
}

test('parameters come first, as swatches and sliders, and half a colour changes nothing', async () => {
  await input('Parameters core').waitFor();
  assert.deepEqual((await page.locator('.inspector .label').allInnerTexts()).slice(0, 3), [
    'Size',
    'Speed',
    'Parameters',
  ]);
  await type('Parameters core', '#3366f', 'Tab');
  await type('Parameters color', '3366ff', 'Tab');
  await page.getByRole('slider', { name: 'Parameters heat' }).press('End');
  const { color, core, heat } = (await savedFile()).parameters;
  assert.deepEqual([color, core, heat.default], ['#3366ff', '#ffe666', 1]);
  await page
    .getByRole('alert')
    .getByText(/core cannot be “#3366f”: a colour has/)
    .waitFor();
  await button('Dismiss').click();
});

test('a new name or field takes the focus, and goes where the format has it', async () => {
  await button('Add name to Parameters').click();
  await page.keyboard.type('my height');
  await page.getByText('Use A to Z').waitFor();
  await type('New name', 'height', 'Enter');
  await input('Parameters height').waitFor();

  await button('Add field to this').click();
  await page.getByRole('menuitem', { name: 'Name', exact: true }).click();
  await input('Name').and(page.locator(':focus')).waitFor();
  await page.keyboard.type('blaze');
  const file = await savedFile();
  const keys = Object.keys(file);
  assert.deepEqual([file.name, keys[keys.indexOf('name') - 1]], ['blaze', 'version']);
});

test('a number is understood as it is typed, or the old one comes back', async () => {
  await button('Add emitter').click();
  await page.getByRole('menuitem', { name: 'Sparks' }).click();
  for (const [typed, last, expected] of [
    ['0,5', 'Tab', 0.5],
    ['1/4', 'Enter', 0.25],
    ['7', 'Escape', 0.25],
    ['3..', 'Tab', 0.25],
  ]) {
    await type('Shape Angle', typed, last);
    assert.deepEqual(
      [await input('Shape Angle').inputValue(), (await savedFile()).emitters[3].shape.angle],
      [`${expected}`, expected],
    );
  }
  await page.getByRole('alert').getByText('Shape Angle cannot be “3..”: it is no number').waitFor();
});

test('a formula can be typed over a number, and a field that is wrong is marked', async () => {
  await type('Shape Angle', '2 * random', 'Enter');
  await page.locator('.formula input[value="2 * random"]').waitFor();
  await type('Shape Angle', '2 * rnd', 'Tab');
  const fault = page.locator('.field[data-wrong] > .fault');
  assert.match(await fault.innerText(), /"rnd" is no input/);
  await type('Shape Angle', '9', 'Tab');
  await fault.waitFor({ state: 'detached' });
});

test('another type drops what it has no use for, and only its own fields are offered', async () => {
  await button('cone Shape Type').click();
  await page.getByRole('option', { name: 'box' }).click();
  await page.getByRole('status').getByText('“box” has no use for Angle').waitFor();
  await button('Add field to Shape').click();
  const offered = page.getByRole('menuitem').locator('[slot=label]');
  await offered.first().waitFor();
  assert.deepEqual(await offered.allInnerTexts(), ['Size', 'Thickness', 'Scale']);
  await offered.first().click();
  await input('Shape Size 1').waitFor();
  assert.deepEqual((await savedFile()).emitters[3].shape, { type: 'box', size: [1, 1, 1] });
});

test('a double click on a key makes no twin, and a new key takes the focus', async () => {
  await button('flames').click();
  for (const [field, kind, count] of [
    ['Opacity', 'point', 4],
    ['Color', 'stop', 2],
  ]) {
    const keys = page.getByRole('button', { name: new RegExp(`^${field} ${kind}`) });
    await keys.nth(1).dblclick();
    assert.equal(await keys.count(), count);
    await button(`Add a key to ${field}`).click();
    await keys.and(page.locator(':focus')).waitFor();
    assert.equal(await keys.count(), count + 1);
  }
});

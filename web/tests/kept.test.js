// What was written for an earlier release. tests/kept/README.md lists it all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as hooks from 'node:test';
import studio from './kept/studio.json' with { type: 'json' };
import { open, sharedPage } from './browser.js';

const { test } = hooks;
const tab = sharedPage(hooks);

test('the program of release 0.1 runs', () => tab.run(async () => (await import('/web/tests/kept/program.js')).run()));

test('the studio opens its storage and a link of version 1', async () => {
  const { page, messages } = await open(tab.browser, `${tab.server.url}/blank`, { width: 1280, height: 720 });
  await page.evaluate(async (records) => {
    const opening = indexedDB.open('brazier-studio');
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore('records');
      for (const [key, record] of Object.entries(records)) store.put(record, key);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, studio.records);
  await page.addInitScript(() => delete Navigator.prototype.gpu); // Storage needs no preview.
  const address = `${tab.server.url}/dist/studio/index.html`;
  await page.goto(address);

  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
    return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
  };
  const { past, now, future } = studio.records.work.value;
  assert.deepEqual(await saved(), ['sparks.json', now.text]);
  assert.equal(await page.getByRole('textbox', { name: 'Seed' }).inputValue(), '7');
  await press('Undo');
  assert.deepEqual(await saved(), ['sparks.json', past[0].text]);
  await press('Redo');
  await press('Redo');
  assert.deepEqual(await saved(), ['sparks.json', future[0].text]);

  await page.goto(address + studio.link);
  const fileName = await page.getByRole('textbox', { name: 'File name' }).elementHandle();
  await page.waitForFunction((field) => field.value === 'linked', fileName);
  assert.deepEqual(await saved(), ['linked.json', now.text.replace('2 }', '9 }')]);
  assert.deepEqual(messages, []);
});

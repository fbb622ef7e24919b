// What was written for release 0.2. tests/kept/README.md lists it all.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import studio from './kept/0.2/studio.json' with { type: 'json' };
import { launch, open, root, serve, temporaryFolder } from './browser.js';
import { eventually, withNoGraphics } from './studio_page.js';

const programs = { three: 'three.js', react: 'react.jsx', quarks: 'quarks.js' };
let browser, bundles, server;

before(async () => {
  const outdir = temporaryFolder();
  await build({
    absWorkingDir: join(import.meta.dirname, 'kept/0.2'),
    entryPoints: Object.values(programs).map((file) => `./${file}`),
    alias: { 'three.quarks': 'brazier/quarks' },
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir,
  });
  writeFileSync(join(outdir, 'index.html'), '<!doctype html><body>');
  [browser, bundles, server] = await Promise.all([launch(), serve(outdir), serve(root)]);
});
after(async () => {
  await browser?.close();
  bundles?.close();
  server?.close();
});

test('the program for brazier/cpu runs', async () => (await import('./kept/0.2/cpu.js')).run());

for (const name of Object.keys(programs)) {
  test(`the program for brazier/${name} runs`, { timeout: 240_000 }, async (context) => {
    const { page, messages } = await open(browser, `${bundles.url}/index.html`);
    context.after(() => page.close());
    await page.evaluate(async (name) => (await import(`/${name}.js`)).run(), name);
    const ours = messages.filter((text) => !text.startsWith('THREE.Clock')); // React Three Fiber causes that one.
    assert.deepEqual(ours, []);
  });
}

/** JSON cannot hold a `File`, so each is kept as its fields and its text. */
async function fillStorage({ records, localStorage: notes }) {
  const opening = indexedDB.open('brazier-studio');
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore('records');
    for (const [key, record] of records) {
      if (key[0] === 'files') record.value = record.value.map((file) => new File([file.text], file.name, file));
      store.put(record, key);
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  Object.assign(localStorage, notes);
}

test('the studio opens its storage of version 2, an edit that a closing tab left, and a link', async () => {
  const options = { width: 1280, height: 720, initScript: withNoGraphics };
  const { page, messages } = await open(browser, `${server.url}/blank`, options);
  await page.evaluate(fillStorage, studio);
  const address = `${server.url}/dist/studio/index.html`;
  await page.goto(address);

  const button = (name) => page.getByRole('button', { name, exact: true });
  const press = (name) => button(name).press('Enter');
  const chosenIn = async (menu) => {
    await press(menu);
    const chosen = await page.getByRole('menu').locator('[data-checked]').innerText();
    await page.keyboard.press('Escape');
    await page.getByRole('menu').waitFor({ state: 'detached' });
    return chosen;
  };
  const saved = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save').click()]);
    return [download.suggestedFilename(), readFileSync(await download.path(), 'utf8')];
  };
  const shown = async () => [...(await saved()), await chosenIn('Backdrop')];
  const switchTo = async (name) => {
    await press('My effects');
    const list = page.getByRole('list', { name: 'My effects' });
    await list.getByText(name, { exact: true }).waitFor();
    assert.equal(await list.getByRole('listitem').count(), 2);
    await list.getByText(name, { exact: true }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await named(name);
  };
  const named = (name) =>
    eventually(
      () => page.getByRole('textbox', { name: 'File name' }).inputValue(),
      (value) => value === name,
    );
  const text = (comment, count) =>
    `// ${comment}\n{ "format": "brazier-effect", "version": 1, "emitters": [{ "emit": { "count": ${count} } }] }\n`;

  await switchTo('haze');
  assert.deepEqual(await shown(), ['haze.json', text('Fumée', 10), 'wedge.gltf']);
  await press('Undo');
  await press('Undo');
  assert.deepEqual(await shown(), ['smoke.json', text('Fumée', 10), 'None']);

  await switchTo('sparks');
  assert.deepEqual(await shown(), ['sparks.json', text('Étincelles', 2), 'Arena']);
  await press('Redo');
  assert.deepEqual(await saved(), ['sparks.json', text('Étincelles', 9)]);
  for (let step = 0; step < 3; step++) await press('Undo');
  assert.deepEqual(await shown(), ['sparks.json', text('Étincelles', 1), 'wedge.gltf']);

  for (const [name, isOn] of Object.entries({
    Grid: false,
    Bounds: true,
    Overdraw: true,
    Loop: false,
    'Text panel': false,
  }))
    assert.equal(await button(name).getAttribute('aria-pressed'), String(isOn), name);
  assert.equal(await page.getByRole('textbox', { name: 'Seed' }).inputValue(), '7');
  assert.equal(await page.getByRole('button', { name: 'Playback speed' }).innerText(), '0.5×');
  assert.equal(await chosenIn('Background'), 'Slate');
  await page.getByRole('button', { name: /^Back end/ }).press('Enter');
  await page.getByRole('menu').getByText('Remove lift.wgsl').waitFor();

  await page.goto(`${server.url}/blank`);
  await page.goto(address + studio.link);
  await named('sparks');
  assert.deepEqual(await saved(), ['sparks.json', text('Étincelles', 9)]);
  assert.deepEqual(messages, []);
});

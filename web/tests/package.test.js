// The npm package, as a new project gets it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launch, open, root, runCli, serve } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { countPixels, isFire, picture } from './pictures.js';
import { newProject, newestThree, readJson, tarball } from './project.js';

const project = newProject();
let browser;

before(async () => (browser = await launch()));
after(() => browser?.close());

async function assertDrawsFire(name, url) {
  const { page, messages } = await open(browser, url, { initScript: compileOnFirstUse });
  let burning = 0;
  for (let tries = 0; tries < 800 && burning < 400 && messages.length === 0; tries++) {
    await setTimeout(250);
    const { left, right } = countPixels(picture(name, await page.screenshot()), isFire);
    burning = left + right;
  }
  await page.close();
  assert.deepEqual(messages, []);
  assert(burning >= 400, `only ${burning} pixels are on fire`);
}

test('it is at most 2.5 MB, either back end is at most 600 KB gzipped, and it has the library’s version', () => {
  for (const name of ['brazier.js', 'cpu.js']) {
    const { length } = gzipSync(readFileSync(join(project.folder, 'node_modules/brazier/dist', name)));
    assert(length <= 600_000, `${name} is ${length} bytes`);
  }
  assert(statSync(tarball).size <= 2_500_000, `it is ${statSync(tarball).size} bytes`);
  assert.equal(readJson(join(project.folder, 'node_modules/brazier/package.json')).version, runCli('--version').trim());
});

test('its types pass a strict check, and refuse a misspelt option', () => {
  const misspelt = `import type { Effect } from 'brazier';
    // @ts-expect-error
    export const play = (effect: Effect) => effect.play({ positon: [0, 0, 0] });`;
  writeFileSync(join(project.folder, 'misspelt.ts'), misspelt);
  project.checkTypes('stage.ts', 'floor.ts', 'no_device.ts', 'misspelt.ts');
});

test('each of the library’s effects is one small import, with its type', () => {
  const program = `import { createWorld } from 'brazier/cpu';
    import portal from 'brazier/effects/portal';
    const world = await createWorld({ backend: 'cpu' });
    const effect = await world.load(portal);
    effect.play({ time: 2, seed: 1 });
    world.update(0);
    console.log(effect.info.name, world.readParticles().length > 20);`;
  writeFileSync(join(project.folder, 'portal.ts'), program);
  project.checkTypes('portal.ts');
  const options = { cwd: project.folder, encoding: 'utf8' };
  const output = execFileSync(process.execPath, ['--input-type=module', '--eval', program], options);
  assert.equal(output, 'portal true\n');
  const packed = globSync('node_modules/brazier/dist/effects/*.js', { cwd: project.folder });
  assert.equal(packed.length, globSync('library/effects/*.json', { cwd: root }).length);
});

test('it draws from Vite’s development server', async () => {
  project.install(`three@${newestThree}`);
  const server = await project.develop();
  try {
    for (const page of ['stage', 'three']) await assertDrawsFire(`vite-${page}`, `${server.url}/${page}.html`);
  } finally {
    await server.close();
  }
});

test('it draws from a plain script tag', async () => {
  const server = await serve(project.folder);
  await assertDrawsFire('script-tag', `${server.url}/script_tag.html`).finally(server.close);
});

// The npm package, as a new project gets it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, launch, open, root, runCli, serve, temporaryFolder } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { countPixels, isFire, picture } from './pictures.js';

const [tarball] = globSync(join(build, 'dist/*.tgz'));
const project = temporaryFolder();
const run = (command, ...args) => execFileSync(command, args, { cwd: project, stdio: 'inherit' });
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
let browser;
let vite;

before(async () => {
  const versions = readJson(join(root, 'web/package.json')).devDependencies;
  const tools = ['vite', 'three', '@types/three', 'typescript'].map((name) => `${name}@${versions[name]}`);
  cpSync(join(root, 'web/examples'), project, { recursive: true });
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', 'install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--loglevel=error', tarball, ...tools);
  vite = await import(pathToFileURL(join(project, 'node_modules/vite/dist/node/index.js')));
  browser = await launch();
});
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

test('a three.js game downloads at most 600 KB gzipped, and the package has the library’s version', (context) => {
  const scripts = ['brazier.js', 'three.js'].map((name) =>
    readFileSync(join(project, 'node_modules/brazier/dist', name)),
  );
  const download = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  context.diagnostic(`${download} bytes`);
  assert(download <= 600_000, `it downloads ${download} bytes`);
  // A player never downloads the types, schemas and licences.
  assert(statSync(tarball).size <= 650_000, `with its types it is ${statSync(tarball).size} bytes`);
  assert.equal(readJson(join(project, 'node_modules/brazier/package.json')).version, runCli('--version').trim());
});

test('its types pass a strict check, and refuse a misspelt option', () => {
  const misspelt = `import type { Effect } from 'brazier';
    // @ts-expect-error
    export const play = (effect: Effect) => effect.play({ positon: [0, 0, 0] });`;
  writeFileSync(join(project, 'misspelt.ts'), misspelt);
  const flags = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext'];
  run('node_modules/.bin/tsc', ...flags, 'stage.ts', 'floor.ts', 'misspelt.ts');
  run('node_modules/.bin/tsc', ...flags, '--skipLibCheck', 'three.ts');
});

test('it draws from Vite’s development server', async () => {
  const server = await vite.createServer({ root: project, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  await server.listen();
  await assertDrawsFire('vite-stage', `${server.resolvedUrls.local[0]}stage.html`).finally(() => server.close());
});

test('it draws in three.js from a build of Vite’s', async () => {
  await vite.build({
    root: project,
    logLevel: 'error',
    build: { rolldownOptions: { input: join(project, 'three.html') } },
  });
  const server = await serve(join(project, 'dist'));
  await assertDrawsFire('vite-three', `${server.url}/three.html`).finally(server.close);
});

test('it draws from a plain script tag', async () => {
  const server = await serve(project);
  await assertDrawsFire('script-tag', `${server.url}/script_tag.html`).finally(server.close);
});

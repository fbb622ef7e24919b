// One scene, from the packed package and a production build of Vite's, on each renderer of several releases.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launch, open, serve } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { inFirefox } from './firefox.js';
import { countPixels, isFire, picture, psnr } from './pictures.js';
import { newProject, newestThree } from './project.js';

const project = newProject();
const assets = join(project.folder, 'dist/assets');
/** The first pictures of each renderer. WebGLRenderer blends colours as they are shown, and WebGPURenderer as light. */
const references = {};
let browser;
let server;

before(async () => {
  cpSync(join(import.meta.dirname, 'three/game'), project.folder, { recursive: true });
  [browser, server] = await Promise.all([launch(), serve(join(project.folder, 'dist'))]);
});
after(async () => {
  await browser?.close();
  server?.close();
});

function assertAlike(name, renderer, shots, context) {
  const images = shots.map((png, at) => picture(`three-scene-${name}-${at}`, png));
  references[renderer] ??= images;
  const [fire, teleport] = [isFire, ([red, green]) => green > 200 && red < 120].map((is) => countPixels(images[1], is));
  assert(
    fire.left > 200 && teleport.right > 200,
    `the fires have ${fire.left} pixels, and the teleport ${teleport.right}`,
  );
  const stones = countPixels(images[1], ([red, green, blue]) => blue > 245 && red + green < 30);
  assert(stones.left > 400 && stones.right > stones.left, `the stones have ${Object.values(stones)} pixels`);
  assert(psnr(...images) < 35, 'the smoke does not show');
  for (const [other, reference] of Object.entries(references)) {
    const decibels = Math.min(...images.map((image, at) => psnr(image, reference[at])));
    context.diagnostic(`${name}: ${decibels.toFixed(1)} dB from ${other}`);
    assert(decibels > (other === renderer ? 40 : 27), `${name} is ${decibels} dB from ${other}`);
  }
}

async function assertDraws(version, renderer, mode, context) {
  const url = `${server.url}/${renderer}.html#${mode}`;
  const { page, messages } = await open(browser, url, { initScript: compileOnFirstUse });
  const { backend, revision, shots } = await page.evaluate(() => globalThis.drawn);
  await page.close();
  assert.deepEqual([revision, messages], [version.split('.')[1], []]);
  assert.match(backend, version === newestThree && mode === 'webgpu' ? /^webgpu/ : /^cpu/);
  assertAlike(`${revision}-${mode}`, renderer, shots, context);
}

/** Against a build of the same game in which Brazier is an empty module. */
function assertDownload(requests, context) {
  const read = (name) => readFileSync(join(assets, name));
  const sizeOf = (names) => names.reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  for (const name of readdirSync(assets)) assert.doesNotMatch(`${read(name)}`, /isWebGPURenderer ?= ?(!0|true)/);
  const whole = sizeOf(requests.filter((path) => path.endsWith('.js')).map((path) => basename(path)));
  project.build('webgl.html', {
    'brazier/three': 'data:text/javascript,export const createBrazier = globalThis.none;',
  });
  const added = whole - sizeOf(readdirSync(assets));
  context.diagnostic(`Brazier adds ${added} bytes`);
  assert(added > 100_000 && added <= 600_000, `Brazier adds ${added} bytes`);
}

for (const [version, modes] of [
  [newestThree, ['webgl', 'webgpu', 'compatibility', 'fallback']],
  ['0.177.0', ['webgl']],
  ['0.171.0', ['webgpu', 'fallback']], // It has no compatibility mode.
  ['0.160.1', ['webgl']],
  ['0.147.0', ['webgl']],
]) {
  test(`three.js ${version} installs beside it, the types compile, and the scene is alike`, async (context) => {
    project.install(`three@${version}`, `@types/three@${version.replace(/\.\d+$/, '')}`);
    project.checkTypes('--skipLibCheck', 'three.ts', 'instances.ts', ...(modes.includes('webgpu') ? ['types.ts'] : []));
    if (modes.includes('webgl')) {
      project.build('webgl.html');
      server.requests.length = 0;
      await assertDraws(version, 'webgl', 'webgl', context);
    }
    if (version === newestThree) {
      const fetched = [...server.requests];
      await context.test('in Firefox too', async () => {
        const { value, messages } = await inFirefox(`${server.url}/webgl.html`, 'globalThis.drawn');
        assert.deepEqual(messages, []);
        assertAlike('firefox', 'webgl', value.shots, context);
      });
      await context.test('a WebGL game downloads at most 600 KB more, gzipped, and no WebGPURenderer', () =>
        assertDownload(fetched, context),
      );
    }
    if (modes.includes('webgpu')) project.build('webgpu.html');
    for (const mode of modes.filter((each) => each !== 'webgl')) await assertDraws(version, 'webgpu', mode, context);
  });
}

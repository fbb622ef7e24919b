// The manual's three Vite projects, each made afresh from the packed package.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launch, open, serve } from './browser.js';
import { countPixels, isFire, picture } from './pictures.js';
import { newProject, newestThree, versions } from './project.js';

let browser;

before(async () => (browser = await launch()));
after(() => browser?.close());

const isGreen = ([red, green]) => green > 150 && red < green - 60;
const isBlue = ([red, green, blue]) => blue > 150 && red < 100 && green < blue;
/** React greets the console. React Three Fiber uses what three.js has deprecated, and drops an unmounted canvas's context. */
const isOurs = (message) => !/React DevTools|THREE\.Clock|Context Lost/.test(message);

/** Opens a page, and runs `action` with a function that waits until its picture passes a test. */
async function visit(server, path, action) {
  const { page, messages } = await open(browser, `${server.url}/${path}`);
  const shows = async (name, holds) => {
    for (let tries = 0; tries < 200 && !messages.some(isOurs); tries++) {
      const image = picture(`project-${name}`, await page.screenshot());
      if (holds((is) => countPixels(image, is))) return;
      await setTimeout(100);
    }
    assert.fail(`${name} never showed: ${messages.join('\n')}`);
  };
  try {
    await action(shows, page);
    assert.deepEqual(messages.filter(isOurs), []);
  } finally {
    await page.close();
    await server.close();
  }
}

const built = (project) => serve(join(project.folder, 'dist'));

describe('plain TypeScript', () => {
  const project = newProject('typescript');
  const read = (name) => readFileSync(join(project.folder, name), 'utf8');
  const both = (count) => count(isFire).left > 200 && count(isGreen).right > 30;
  before(() => project.install(`three@${newestThree}`, `@types/three@${versions['@types/three']}`));

  test('its types pass, and refuse a misspelt field', () => {
    project.write(
      'misspelt.ts',
      `import { defineEffect } from 'brazier';
      // @ts-expect-error
      export const one = defineEffect({ emitters: [{ motion: { sped: 1 } }] });
      // @ts-expect-error
      export const two = defineEffect({ emitters: [{ shape: { type: 'spere' } }] });`,
    );
    project.checkTypes('--skipLibCheck', 'main.ts', 'misspelt.ts', 'vite.config.ts');
  });

  test('it draws from a build', async () => {
    project.buildAsItIs();
    await visit(await built(project), 'index.html', (shows) => shows('typescript', both));
  });

  test('an edit of a file or a definition shows with no reload of the page', async () => {
    await visit(await project.develop(), 'index.html', async (shows, page) => {
      await shows('develop', both);
      await page.evaluate(() => (globalThis.isFirstLoad = true));
      for (const [from, to, is] of [
        ['#40ff60', '#2040ff', isBlue],
        ['#2040ff', '#40ff60', isGreen],
      ]) {
        project.write('stars.json', `// A comment\n${read('stars.json').replace(from, to)}`);
        await shows('edited-file', (count) => count(is).right > 30);
      }
      project.write('flame.ts', read('flame.ts').replace('#ff7020', '#1020ff'));
      await shows('edited-code', (count) => count(isBlue).left > 200);
      assert(await page.evaluate(() => globalThis.isFirstLoad));
    });
  });

  test('a file finds its images by each natural way, in development and in a build', async () => {
    const effect = (texture) => read('stars.json').replace('star.png', texture);
    for (const name of ['src/art/a b.png', 'src/fx/beside.png', 'public/textures/x.png'])
      project.write(name, readFileSync(join(project.folder, 'star.png')));
    project.write('src/fx/beside.json', effect('beside.png'));
    project.write('src/fx/above.json', effect('../art/a b.png'));
    project.write('src/fx/rooted.json', effect('/textures/x.png'));
    project.write('src/fx/given.json', effect('dot'));
    project.write(
      'src/outer.json',
      JSON.stringify({ format: 'brazier-effect', version: 1, emitters: [], include: [{ effect: './fx/above.json' }] }),
    );
    project.write('public/effects/rooted.json', effect('/textures/x.png'));
    project.write('index.html', '<link rel="icon" href="data:,"><script type="module" src="/src/ways.js"></script>');
    project.write(
      'src/ways.js',
      `import { createWorld, defineEffect } from 'brazier/cpu';
      import above from './fx/above.json';
      import outer from './outer.json';
      import rooted from './fx/rooted.json';
      import address from './fx/beside.json?url';
      import image from './fx/beside.png';
      const ways = {
        above: [above],
        outer: [outer],
        rooted: [rooted],
        address: [address],
        url: [new URL('./fx/beside.json', import.meta.url)],
        rootedUrl: [new URL('./fx/rooted.json', import.meta.url)],
        served: ['/effects/rooted.json'],
        given: [new URL('./fx/given.json', import.meta.url), { images: { dot: image } }],
        code: [defineEffect({ emitters: [{ emit: { count: 9 }, sprite: { texture: new URL('./art/a b.png', import.meta.url) } }] })],
      };
      const widthOf = async ([name, load]) => {
        const world = await createWorld({ backend: 'cpu' });
        (await world.load(...load)).play();
        const { atlas } = world.drawList({ camera: world.camera({ position: [0, 0, 5] }, 1), viewport: { width: 64, height: 64 } });
        return [name, atlas.patches.some(({ width }) => width >= 32)];
      };
      globalThis.found = Promise.all(Object.entries(ways).map(widthOf));`,
    );
    project.buildAsItIs();
    for (const server of [() => built(project), () => project.develop()]) {
      await visit(await server(), 'index.html', async (_, page) => {
        const found = await (await page.waitForFunction(() => globalThis.found)).jsonValue();
        assert.deepEqual([found.length, found.filter(([, hasImage]) => !hasImage)], [9, []]);
      });
    }
  });
});

describe('the alias for three.quarks', () => {
  const project = newProject('quarks');
  const burns = (count) => count(isFire).left + count(isFire).right > 200;

  for (const version of [newestThree, '0.147.0']) {
    test(`it draws from a build on three.js ${version}`, async (context) => {
      project.install(`three@${version}`);
      project.buildAsItIs();
      const server = await built(project);
      await visit(server, 'index.html', (shows) => shows(`quarks-${version}`, burns));
      const assets = join(project.folder, 'dist/assets');
      const sizeOf = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(join(assets, name))).length, 0);
      context.diagnostic(
        `with three.js, it downloads ${sizeOf(readdirSync(assets).filter((name) => server.requests.includes(`/assets/${name}`)))} bytes`,
      );
    });
  }

  test('it draws from the development server', async () => {
    await visit(await project.develop(), 'index.html', (shows) => shows('quarks-develop', burns));
  });
});

for (const [fiber, react, three] of [
  [versions['@react-three/fiber'], versions.react, newestThree],
  ['8.18.0', '18.3.1', '0.160.1'],
]) {
  describe(`React Three Fiber ${fiber}`, () => {
    const project = newProject('react');
    const major = react.split('.')[0];
    before(() => {
      project.install(
        `@react-three/fiber@${fiber}`,
        `react@${react}`,
        `react-dom@${react}`,
        `three@${three}`,
        `@types/react@${major}`,
        `@types/react-dom@${major}`,
        `@types/three@${three.replace(/\.\d+$/, '')}`,
      );
      cpSync(join(import.meta.dirname, 'react'), join(project.folder, 'checks'), { recursive: true });
    });

    test('its types pass, and it draws from a build', async () => {
      project.checkTypes('--skipLibCheck', '--jsx', 'react-jsx', 'main.tsx');
      project.buildAsItIs();
      await visit(await built(project), 'index.html', async (shows, page) => {
        await shows(`react-${major}`, (count) => count(isFire).left > 200 && count(isFire).right === 0);
        // From here on time goes by frames, so that a slow screenshot cannot miss the flash.
        await page.evaluate(() => {
          let now = performance.now();
          performance.now = () => (now += 1);
        });
        await page.mouse.click(178, 108);
        await shows(`react-${major}-explosion`, (count) => count(isFire).right > 50);
      });
    });

    test('a server can import it', () => {
      project.write(
        'server.js',
        `import { Brazier } from 'brazier/react'; process.exit(typeof Brazier === 'function' ? 0 : 1);`,
      );
      project.run(process.execPath, 'server.js');
    });

    test('its components behave, under StrictMode in development', async (context) => {
      await visit(await project.develop(), 'checks/index.html', async (_, page) => {
        const names = await (
          await page.waitForFunction(() => globalThis.checks && Object.keys(globalThis.checks))
        ).jsonValue();
        assert(names.length > 5);
        for (const name of names)
          await context.test(name, () => page.evaluate((each) => globalThis.checks[each](), name));
      });
    });
  });
}

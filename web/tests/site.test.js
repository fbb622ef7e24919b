// The site that `./run site` builds: its reference, its links, and what it does in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { LinkChecker } from '../../site/node_modules/linkinator/build/src/index.js';
import { launch, open, root, serve } from './browser.js';
import { countPixels, isFire, picture } from './pictures.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const find = (pattern) => globSync(pattern, { cwd: root });
const reference = 'out/site/pages/reference';

before(() => execFileSync(process.execPath, [join(root, 'site/build.ts')], { stdio: 'inherit' }));

describe('the reference', () => {
  /** From a heading of that level to the next heading that is no lower. */
  const sectionOf = (page, heading) =>
    `\n${page}`.split(`\n${heading}\n`)[1]?.split(new RegExp(`\\n#{1,${heading.indexOf(' ')}} `))[0] ?? '';
  /** A description begins a section, or follows a signature. */
  const isDescribed = (section) =>
    /^\s*(```\w+\n[^`]*```\s*)?(?!```|[\s#|*-])./.test(section.replace(/^#+ Call Signature$/m, ''));

  test('describes every call of C++ and C, and lists every type with its fields', () => {
    const { cpp, c } = JSON.parse(read('schema/api.json'));
    const pages = find([`${reference}/cpp/*.md`, `${reference}/c.md`])
      .map(read)
      .join('\n');
    const declarations = [...cpp, ...c].flatMap((header) => header.declarations);
    const isWhole = ({ kind, name, cpp: twin, fields = [], members = [] }) => {
      const section = sectionOf(pages, `### \`${twin ?? name}\``);
      if (twin) return section.includes(name);
      if (kind === 'call')
        return (
          section
            .split(/(?=```c)/)
            .slice(1)
            .every(isDescribed) && section !== ''
        );
      return (
        pages.includes(`### \`${name}\``) &&
        [...fields, ...members].every((each) => section.includes(`| \`${each.name}\``))
      );
    };
    assert(declarations.length > 600);
    assert.deepEqual(
      declarations.filter((each) => !isWhole(each)).map(({ name }) => name),
      [],
    );
    assert.match(sectionOf(pages, '### `World::move`'), /brazier_world_move_scaled[^]*`Play\.move`/);
  });

  test('describes every function and method that the package’s types declare', () => {
    const types = 'web/dist/types';
    const lacking = [];
    let calls = 0;
    for (const [module, entry, sources] of [
      ['brazier', 'index', '{,core/,files/}*'],
      ['brazier/three', 'three/index', 'three/{,instances/,scene/}*'],
      ['brazier/react', 'react/index', 'react/*'],
    ]) {
      const exported = new Set(
        read(`${types}/${entry}.d.ts`)
          .replace(/\/\*[^]*?\*\/|from .*/g, '')
          .match(/\w+/g),
      );
      const declared = find(`${types}/${sources}.d.ts`).map(read).join('\n');
      for (const [, kind, name, body] of declared.matchAll(
        /^export declare (?:abstract )?(function|class) (\w+)(?:.*\{\n([^]*?)^\})?/gm,
      )) {
        if (!exported.has(name)) continue;
        const page = find(`${reference}/js/${module}/*/${name}.md`).map(read).join('');
        const methods =
          kind === 'class'
            ? [...body.matchAll(/^ {4}(?:get )?(?!constructor)(\w+)[<(]/gm)].map(([, each]) => each)
            : [];
        const sections = methods.map((each) => [
          `${name}.${each}`,
          sectionOf(page, `### ${each}()`) || sectionOf(page, `### ${each}`).replace(/^#+ Get Signature$/m, ''),
        ]);
        for (const [call, section] of kind === 'class' ? sections : [[name, page.replace(/^# .*/, '')]]) {
          calls++;
          if (!isDescribed(section)) lacking.push(`${module} ${call}`);
        }
      }
    }
    assert(calls > 150, `only ${calls} calls were found`);
    assert.deepEqual(lacking, []);
  });

  for (const format of ['effect', 'scene']) {
    test(`has a row for every field of the ${format} format, with its description, default and unit`, () => {
      const rows = read(`${reference}/${format}.md`)
        .replace(/&#(\d+);/g, (_, letter) => String.fromCharCode(letter))
        .split('\n')
        .filter((line) => line.startsWith('| `'))
        .map((line) => line.replaceAll('`', '').slice(2, -2).split(' | '));
      const fields = [];
      JSON.parse(read(`schema/${format}.schema.json`), (key, value) => {
        if (key === 'properties') fields.push(...Object.entries(value));
        return value;
      });
      const hasRow = ([name, { description = '', default: initial, unit }]) => {
        const cells = [
          ...description.split(/ ?Default: |(?<=Default: .*)\.$/),
          unit,
          JSON.stringify(initial)?.replaceAll(',', ', '),
        ];
        return rows.some((row) => row[0] === name && cells.every((cell) => !cell || row.includes(cell)));
      };
      assert(fields.length > 200);
      assert.deepEqual(
        fields.filter((field) => !hasRow(field)),
        [],
      );
      assert.deepEqual(
        rows.filter((row) => row.length > 2 && row[1] === ''),
        [],
      );
    });
  }
});

test('every link, anchor and image leads somewhere, and none to another host', async () => {
  const elsewhere = [];
  const { links } = await new LinkChecker().check({
    serverRoot: join(root, 'dist'),
    path: 'site/',
    recurse: true,
    checkCss: true,
    checkFragments: true,
    concurrency: 8,
    linksToSkip: (link) => !/^http:\/\/(localhost|127\.0\.0\.1):/.test(link) && elsewhere.push(link) > 0,
  });
  const broken = links.filter(({ state }) => state === 'BROKEN').map(({ parent, url }) => `${parent}: ${url}`);
  assert.deepEqual([...broken, ...elsewhere], []);
  const reached = new Set(links.map(({ url }) => basename(url)));
  const pages = find('dist/site/{docs,reference}/**/*.html').map((path) => basename(path));
  assert.deepEqual(
    pages.filter((name) => name !== 'index.html' && !reached.has(name)),
    [],
  );
});

describe('below a sub-path, in a browser', () => {
  let browser, server;
  before(async () => ([server, browser] = await Promise.all([serve(join(root, 'dist')), launch()])));
  after(async () => {
    await browser?.close();
    server?.close();
  });

  /** It fails if the page asks for anything outside the site's folder, or leaves anything on the console. */
  async function visit(path, action) {
    const site = `${server.url}/site/`;
    const { page, messages } = await open(browser, 'about:blank', { width: 390, height: 700 });
    await page.route(
      ({ href }) => !href.startsWith(site),
      (route) => {
        messages.push(`it asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.goto(site + path);
    await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
    await action(page);
    await page.context().close();
    assert.deepEqual(messages, []);
  }

  async function untilItShows(name, element, test, signal) {
    for (let count = 0; count < 30 && !signal.aborted;) {
      const { left, right } = countPixels(picture(`site-${name}`, await element.screenshot()), test);
      count = left + right;
    }
  }
  const patience = { timeout: 240_000 };

  test('search finds a task, whose sample runs on its page and fits a phone', patience, ({ signal }) =>
    visit('index.html', async (page) => {
      await page.getByRole('button', { name: 'Search' }).click();
      await page.getByRole('searchbox').fill('laser turret');
      await page.locator('.VPLocalSearchBox a[href*="tasks/beam"]').first().click();
      await page.getByRole('button', { name: 'Run it here' }).click();
      await untilItShows(
        'sample',
        page.frameLocator('iframe').locator('canvas'),
        ([red, green]) => red > green + 80,
        signal,
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    }),
  );

  test('the gallery has all the effects, plays them, and opens one in the studio', patience, ({ signal }) =>
    visit('gallery.html', async (page) => {
      assert.equal(await page.locator('.gallery a').count(), find('library/{,effects/}*.json').length);
      const card = page.locator('.gallery a[href*="name=burning&"]');
      await card.scrollIntoViewIfNeeded();
      await untilItShows('gallery', card.locator('canvas[data-painted]'), isFire, signal);
      await card.click();
      await page.getByText('embers', { exact: true }).first().waitFor({ state: 'attached' });
    }),
  );
});

// One page of the built studio for a file's tests, each of which fails if it leaves anything on the console.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { deflateRawSync } from 'node:zlib';
import { launchAtLowDensity, lowDensity, open, root, serve } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { picture } from './pictures.js';

export const effectText = (emitters) => JSON.stringify({ format: 'brazier-effect', version: 1, emitters }, null, 2);

/** An init script for tests that need no preview. */
export function withNoGraphics() {
  delete Navigator.prototype.gpu;
  delete globalThis.WebGL2RenderingContext;
}

/** The middle of the pixels that pass `test`, as shares of the picture's height from its centre. */
export function middleOf({ width, height, data }, test) {
  const found = [];
  for (let pixel = 0; pixel < width * height; pixel++)
    if (test(data.subarray(4 * pixel, 4 * pixel + 3))) found.push(pixel);
  const mean = (read) => found.reduce((sum, pixel) => sum + read(pixel), 0) / found.length;
  return [
    (mean((pixel) => pixel % width) - width / 2) / height,
    (mean((pixel) => Math.floor(pixel / width)) - height / 2) / height,
  ];
}

export const apart = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

export const fileOf = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

export async function eventually(look, isRight) {
  let seen;
  for (let tries = 0; tries < 600 && !isRight((seen = await look())); tries++) await setTimeout(50);
  assert(isRight(seen), `it is still ${JSON.stringify(seen)?.slice(0, 600)}`);
  return seen;
}

/** It begins with a link's effect, so that the gallery takes no pictures. */
export function studioPage(emitters, { initScript = compileOnFirstUse, width = 1280, height = 720 } = {}) {
  let server, browser;
  const studio = {
    button: (name) => studio.page.getByRole('button', { name, exact: true }),
    async choose(menu, item) {
      await studio.button(menu).click();
      await studio.page.getByRole('menuitem', { name: item, exact: true }).click();
    },
    openFiles: (...files) => studio.page.locator('input[type=file]').setInputFiles(files),
    savedFile: async () => JSON.parse(await studio.savedText()),
    async savedText() {
      const [download] = await Promise.all([
        studio.page.waitForEvent('download'),
        studio.page.keyboard.press('Control+s'),
      ]);
      return readFileSync(await download.path(), 'utf8');
    },
    async exported(name) {
      const [download] = await Promise.all([
        studio.page.waitForEvent('download'),
        studio.choose('Share', 'Export PNG'),
      ]);
      return picture(`studio-${name}`, readFileSync(await download.path()));
    },
    backendMenu: () => studio.page.getByRole('button', { name: /^Back end/ }),
    notices: () => studio.page.locator('.notices').innerText(),
    says: (pattern) => eventually(studio.notices, (text) => pattern.test(text)),
  };
  before(async () => {
    server = await serve(join(root, 'dist'));
    browser = await launchAtLowDensity();
    const effect = deflateRawSync(effectText(emitters)).toString('base64url');
    const options = { width, height, deviceScaleFactor: lowDensity, initScript };
    Object.assign(studio, await open(browser, `${server.url}/studio/index.html#effect=${effect}`, options));
    await studio.button('Save').waitFor();
    studio.page.setDefaultTimeout(40_000);
    studio.devtools = await studio.page.context().newCDPSession(studio.page);
  });
  afterEach(() => assert.deepEqual(studio.messages.splice(0), []));
  after(async () => {
    await browser?.close();
    server?.close();
  });
  return studio;
}

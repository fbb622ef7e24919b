// Times page.ts in a new Chromium. Usage: node browser.ts brazier|quarks|nothing FILE COUNT WxH CAMERA LOOK_AT
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { findChromium } from './chromium.ts';
import type * as Page from './page.ts';

const [contender, file = '', count, size = '', camera = '', target = ''] = process.argv.slice(2);
const work: Page.Work = {
  contender: contender as Page.Work['contender'],
  url: encodeURIComponent(basename(file)),
  count: Number(count),
  size: size.split('x').map(Number),
  position: camera.split(',').map(Number),
  target: target.split(',').map(Number),
};

const { outputFiles } = await build({
  absWorkingDir: join(import.meta.dirname, '..'),
  entryPoints: ['webgl/page.ts'],
  alias: { 'brazier/three': '../web/dist/three.js', three: 'three' },
  tsconfigRaw: {},
  bundle: true,
  write: false,
  globalName: 'bench',
  charset: 'utf8',
});

const browser = await chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-swiftshader'] });
try {
  const page = await browser.newPage();
  // With these, a page's clock ticks in steps of 5 µs, and not of 100.
  const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    const path = join(dirname(file), decodeURIComponent(pathname));
    if (pathname === '/') return route.fulfill({ headers, contentType: 'text/html; charset=utf-8', body: '' });
    return route.fulfill(existsSync(path) ? { path } : { status: 404 });
  });
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: outputFiles[0]?.text });
  const figures = await page.evaluate(
    (given) => (globalThis as unknown as { bench: typeof Page }).bench.measure(given),
    work,
  );
  console.log(JSON.stringify(figures));
} finally {
  await browser.close();
}

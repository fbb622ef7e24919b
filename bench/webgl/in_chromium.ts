// Runs a page's measurement in a new Chromium, and prints its figures.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { findChromium } from './chromium.ts';

interface Settings {
  /** Of the files that the page may fetch. */
  folder?: string;
  alias?: Record<string, string>;
}

/** `script` is in this folder, and exports `measure`, which is given `work`. */
export async function measureInChromium(script: string, work: unknown, { folder, alias }: Settings): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: join(import.meta.dirname, '..'),
    entryPoints: [`webgl/${script}`],
    alias: { 'brazier/three': '../web/dist/three.js', 'brazier/cpu': '../web/dist/cpu.js', three: 'three', ...alias },
    tsconfigRaw: {},
    bundle: true,
    write: false,
    globalName: 'bench',
    charset: 'utf8',
  });
  const args = ['--enable-unsafe-swiftshader', '--js-flags=--expose-gc', '--enable-precise-memory-info'];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  try {
    const page = await browser.newPage();
    // With these, a page's clock ticks in steps of 5 µs, and not of 100.
    const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
    await page.route('**', (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === '/') return route.fulfill({ headers, contentType: 'text/html; charset=utf-8', body: '' });
      const path = folder && join(folder, decodeURIComponent(pathname));
      return route.fulfill(path && existsSync(path) ? { path } : { status: 404 });
    });
    await page.goto('http://localhost/');
    await page.addScriptTag({ content: outputFiles[0]?.text });
    const figures = await page.evaluate(
      (given) => (globalThis as unknown as { bench: { measure(work: unknown): unknown } }).bench.measure(given),
      work,
    );
    console.log(JSON.stringify(figures));
  } finally {
    await browser.close();
  }
}

// Real Chromium, on a software GPU, and a server on loopback for it to load from.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../bench/webgl/chromium.ts';

export const root = join(import.meta.dirname, '../..');
export const build = process.env.BRAZIER_BUILD_DIR ?? join(root, 'build');

const onSoftwareGpu = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-watchdog',
  // The CPU draws a page's text and boxes faster than a software GPU does.
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--js-flags=--expose-gc',
];
/** For a page with a desktop's layout. It has a quarter of the pixels, which a software GPU pays for one by one. */
export const lowDensity = 0.5;
const mediaTypes = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};
const modules = {
  brazier: '/web/dist/brazier.js',
  'brazier/cpu': '/web/dist/cpu.js',
  'brazier/both': '/web/dist/both.js',
  'brazier/three': '/web/dist/three.js',
  postprocessing: '/web/node_modules/postprocessing/build/index.js',
};

/** `three` is the name of a package that has some release of three.js. */
function blankPage(three) {
  const from = `/web/node_modules/${three}`;
  const imports = {
    ...modules,
    three: `${from}/build/three.module.js`,
    'three/webgpu': `${from}/build/three.webgpu.js`,
    'three/tsl': `${from}/build/three.tsl.js`,
    'three/addons/': `${from}/examples/jsm/`,
  };
  return `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
<script type="module">import * as helpers from '/web/tests/in_page.js'; Object.assign(globalThis, helpers);</script>`;
}

export const launch = (args = onSoftwareGpu) => chromium.launch({ executablePath: findChromium(), args });

/** Give its pages `lowDensity` too. Without the flag, they would still be composited at their full size. */
export const launchAtLowDensity = () => launch([...onSoftwareGpu, `--force-device-scale-factor=${lowDensity}`]);

/** Serves a folder's files, and at /blank a page on which the package can be imported. */
export async function serve(folder) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const path = decodeURIComponent(pathname);
    const file = join(folder, path);
    requests.push(path);
    if (path === '/blank')
      return response.setHeader('content-type', 'text/html').end(blankPage(searchParams.get('three') ?? 'three'));
    if (!existsSync(file) || !statSync(file).isFile())
      return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    return response
      .setHeader('content-type', mediaTypes[extname(file)] ?? 'application/octet-stream')
      .end(readFileSync(file));
  });
  // Unreferenced, so that a suite whose set-up fails still ends.
  await new Promise((resolve) => server.unref().listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** A page, and `messages`: all that its console shows. `initScript` runs in it before any script of its own. */
export async function open(browser, url, { width = 240, height = 180, deviceScaleFactor, initScript } = {}) {
  const page = await (await browser.newContext({ viewport: { width, height }, deviceScaleFactor })).newPage();
  if (initScript) await page.addInitScript(initScript);
  const messages = [];
  page.setDefaultTimeout(240_000);
  page.on('console', (message) => message.type() === 'debug' || messages.push(message.text()));
  page.on('pageerror', (error) => messages.push(String(error.stack)));
  await page.goto(url);
  return { page, messages };
}

/** One blank page for a file's tests. Each test fails if it leaves anything on the console. */
export function sharedPage({ before, after, afterEach }, initScript) {
  const shared = { run: (action, value) => shared.page.evaluate(action, value) };
  before(async () => {
    shared.server = await serve(root);
    shared.browser = await launch();
    Object.assign(shared, await open(shared.browser, `${shared.server.url}/blank`, { initScript }));
  });
  afterEach(async () => {
    await shared.run(() => globalThis.settle());
    assert.deepEqual(shared.messages.splice(0), []);
  });
  after(async () => {
    await shared.browser?.close();
    shared.server?.close();
  });
  return shared;
}

/** It is removed when the process ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brazier-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function runCli(...args) {
  return execFileSync(join(build, 'bin/brazier'), args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

// Players for the game's tests: one in a browser, and one with no page at all.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { lowDensity, root } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { site } from './quake_server.js';

/** Milliseconds. It only ends a wait that has failed. */
const patience = 150_000;

const { outputFiles } = await build({
  entryPoints: [join(root, 'examples/quake/client/match/game.ts')],
  bundle: true,
  format: 'esm',
  write: false,
});
const { Game } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const rules = new WebAssembly.Module(readFileSync(join(site, 'quake.wasm')));

// A browser names its page's origin by itself, and the server insists on one.
globalThis.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address, { headers: { origin: `http://${address.host}` } });
  }
};

/** Resolves to the first value of `condition` that is true. */
export async function until(condition) {
  for (const began = Date.now(); Date.now() - began < patience; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`this never came true: ${condition}`);
}

/** The game's own client with no view, which stands still and keeps all that it hears. It leaves when the test ends. */
export async function joinHeadless(test, url, name, match) {
  const player = { events: [], quakes: [] };
  const game = new Game(rules, new URL(`ws://${url.host}/play`), {
    keys: () => 0,
    look: () => ({ yaw: 0, pitch: 0 }),
    restoreTiles: () => (player.quakes = []),
    takeTiles: (tiles) => player.quakes.push([...tiles]),
    event: (event) => player.events.push(event),
    seated: () => undefined,
    heard: (time) => (player.sight = game.advance(time)),
    disconnected: () => undefined,
  });
  player.figure = (seat) => player.sight?.figures.find((each) => each.seat === seat);
  test.after(() => game.leave());
  game.join({ name, match, token: 0n });
  await until(() => player.sight);
  return player;
}

/** Runs in the page, and makes globals of the game's parts. */
async function expose() {
  Object.assign(globalThis, await (await import('/quake.js')).started);
  globalThis.view = undefined; // Until now, it was the element with that id.
  viewing.then(
    (view) => (globalThis.view = view),
    () => undefined,
  );
  globalThis.sight = () => game.advance(performance.now() / 1000);
  globalThis.own = () => sight()?.figures.find(({ seat }) => seat === sight().seat);
}

/** A tab, and `messages`: all that its console shows. It closes when the test ends. */
export async function openTab(test, browser, address, { initScript, ...options }) {
  const context = await browser.newContext({ deviceScaleFactor: lowDensity, ...options });
  test.after(() => context.close());
  context.setDefaultTimeout(patience);
  await context.addInitScript(compileOnFirstUse);
  if (initScript) await context.addInitScript(initScript);
  const page = await context.newPage();
  const messages = [];
  page.on('console', (message) => messages.push(message.text()));
  page.on('pageerror', (error) => messages.push(String(error.stack)));
  await page.goto(address);
  await page.evaluate(expose);
  return {
    page,
    messages,
    /** Like `until`, in the page. It polls by a timer, since frames may be seconds apart. */
    until: async (condition, value) => (await page.waitForFunction(condition, value, { polling: 30 })).jsonValue(),
    text: (selector) => page.textContent(selector),
    /** With no wait for frames, which `page.click` has. */
    async press(selector) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      const middle = [x + width / 2, y + height / 2];
      await (options.hasTouch ? page.touchscreen.tap(...middle) : page.mouse.click(...middle));
    },
    async reload() {
      await page.reload();
      await page.evaluate(expose);
    },
  };
}

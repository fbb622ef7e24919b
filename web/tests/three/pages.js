// A page for each release of three.js, with the names of kit.js and props.js as globals.
import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { launch, open, root, serve } from '../browser.js';
import { compileOnFirstUse } from '../compile_on_first_use.js';

const pages = new Map();
let server;
let browser;

before(async () => ([server, browser] = await Promise.all([serve(root), launch()])));
after(async () => {
  await browser?.close();
  server?.close();
});
// Each test fails if it leaves anything on the console.
afterEach(async () => {
  const messages = [];
  for (const each of pages.values()) {
    if (!each.isUsed) continue;
    await each.page.evaluate(() => settle());
    messages.push(...each.messages.splice(0));
    await each.page.evaluate(() => endGames().then(settle));
    Object.assign(each, { isUsed: false }).messages.length = 0;
  }
  assert.deepEqual(messages, []);
});

async function pageFor(three, key) {
  if (!pages.has(key)) {
    const opened = await open(browser, `${server.url}/blank?three=${three}`, { initScript: compileOnFirstUse });
    await opened.page.evaluate(async () => {
      for (const kit of ['kit', 'props']) Object.assign(globalThis, await import(`/web/tests/three/${kit}.js`));
    });
    pages.set(key, opened);
  }
  return Object.assign(pages.get(key), { isUsed: true });
}

/**
 * `kind` is one of kit.js's renderers. `run(action, value)` calls `action(kind, value)` in the page, and `runAlone` does
 * so in one of its own, for a test that changes three.js or the browser for good.
 */
export function rendererOf(kind, three = 'three') {
  const runIn = async (key, action, value) =>
    (await pageFor(three, key)).page.evaluate(`(${action})(${JSON.stringify(kind)}, ${JSON.stringify(value)})`);
  return {
    kind,
    name: `${kind}${three.slice('three'.length)}`,
    isNewest: three === 'three',
    release: three === 'three' ? Infinity : Number(three.slice('three-r'.length)),
    /** Whether its canvas is blended as it is shown, and not as light. */
    isDirect: kind === 'webgl',
    run: (action, value) => runIn(three, action, value),
    runAlone: (action, value) => runIn(Symbol(), action, value),
    takeMessages: () => pages.get(three).messages.splice(0),
  };
}

// One player with a keyboard and one with fingers, in one match.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchAtLowDensity, lowDensity } from './browser.js';
import { compileOnFirstUse } from './compile_on_first_use.js';
import { countPixels, picture } from './pictures.js';
import { startServer } from './quake_server.js';

const url = await startServer(after, '--bots', '0', '--seed', '1');
const browser = await launchAtLowDensity();
after(() => browser.close());
const context = await browser.newContext({ viewport: { width: 480, height: 270 }, deviceScaleFactor: lowDensity });
await context.addInitScript(compileOnFirstUse);
context.setDefaultTimeout(240_000);
const messages = [];

async function openGame(touch) {
  const page = await context.newPage();
  page.on('console', (message) => messages.push(message.text()));
  page.on('pageerror', (error) => messages.push(String(error.stack)));
  const device = await context.newCDPSession(page);
  await device.send('Emulation.setTouchEmulationEnabled', { enabled: touch, maxTouchPoints: 5 });
  await page.goto(url.href);
  await page.evaluate(async () => {
    Object.assign(globalThis, await (await import('/quake.js')).started);
    globalThis.sight = () => game.advance(performance.now() / 1000);
    globalThis.figure = (seat) => sight()?.figures.find((each) => each.seat === seat);
    // An arrival needs a pipeline that takes seconds to compile, and the match would not wait for it.
    const { world } = floor.link;
    const rehearsal = (await world.load('teleport')).play({ time: 0.8, speed: 0 });
    const context = document.querySelector('#view').getContext('webgpu');
    await new Promise((presented) => {
      context.getCurrentTexture = () => {
        delete context.getCurrentTexture;
        presented();
        return context.getCurrentTexture();
      };
    });
    await world.device.queue.onSubmittedWorkDone();
    rehearsal.stop();
    // Each state that the floor has been in, as a list of tiles.
    globalThis.seen = { doomed: new Set(), gone: new Set() };
    setInterval(() => {
      const states = Array.from({ length: floor.count }, (_, tile) => floor.state(tile));
      for (const state in seen) seen[state].add(states.flatMap((each, tile) => (each === state ? [tile] : [])).join());
    }, 250);
  });
  return {
    page,
    until: async (condition, value) =>
      (await page.waitForFunction(condition, value, { polling: 30, timeout: 60_000 })).jsonValue(),
    touch: (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints }),
    async enter(name) {
      await page.fill('#name', name);
      await page.keyboard.press('Enter');
      return (await this.until(() => sight() && figure(sight().seat))).seat;
    },
  };
}

const movedFrom = ({ seat, position: { x, z } }) =>
  Math.hypot(figure(seat)?.position.x - x, figure(seat)?.position.z - z) > 1;
const faceTheOther = () => {
  const [own, other] = [figure(sight().seat)?.position, figure(1 - sight().seat)?.position];
  return own && other && (controls.yaw = Math.atan2(own.x - other.x, own.z - other.z) + 0.3);
};
// Either's, since one who has fallen watches the other.
const isFigure = ([red, green, blue]) => (blue > 50 && blue > 3 * red) || (red > 40 && red > 2.5 * green);
const name = '<img src=x> Zoë';

test('a keyboard player and a touch player see each other move, and the same tiles fall', async () => {
  const [keys, fingers] = await Promise.all([openGame(false), openGame(true)]);
  assert.deepEqual([await keys.page.isVisible('#stick'), await fingers.page.isVisible('#stick')], [false, true]);
  const middle = async (selector, id) => {
    const { x, y, width, height } = await fingers.page.locator(selector).boundingBox();
    return { id, x: x + width / 2, y: y + height / 2 };
  };
  const [stick, jump] = [await middle('#stick', 0), await middle('#jump', 2)];
  assert.equal(await keys.enter('Keys'), 0);
  await keys.page.bringToFront();
  await keys.page.mouse.click(240, 60);
  await keys.until(() => document.pointerLockElement?.id === 'view');
  assert.equal(await fingers.enter(name), 1);

  const [runner, walker] = [await fingers.until(() => figure(0)), await keys.until(() => figure(1))];
  await keys.page.keyboard.press('KeyW', { delay: 400 });
  await fingers.until(movedFrom, runner);

  // Three fingers at once: the stick, a drag to look, and a button.
  const [pushed, look] = [
    { ...stick, y: stick.y - 45 },
    { id: 1, x: 260, y: 100 },
  ];
  const sawAJump = keys.until(() => figure(1)?.position.y > 0.5);
  await fingers.touch('touchStart', pushed, look, jump);
  await Promise.all([sawAJump, keys.until(movedFrom, walker)]);
  await Promise.all([fingers.touch('touchMove', pushed, { ...look, x: look.x + 30 }, jump), fingers.touch('touchEnd')]);
  await fingers.until(() => controls.takeKeys() === 0 && figure(1)?.position.y === 0);
  await keys.until((yaw) => Math.cos(figure(1)?.yaw - yaw) > Math.cos(0.04), walker.yaw - 30 * 0.007);

  const floorsOf = ({ page }, state) => page.evaluate((name) => [...seen[name]].filter(Boolean), state);
  const twoQuakes = await keys.until(() => [...seen.gone].find((tiles) => tiles.split(',').length > 2 * 580));
  await fingers.until((tiles) => seen.gone.has(tiles), twoQuakes);
  const warned = await floorsOf(fingers, 'doomed');
  assert((await floorsOf(keys, 'doomed')).some((tiles) => warned.includes(tiles)));

  for (const { until } of [keys, fingers]) await until(faceTheOther);
  await keys.until((text) => document.querySelectorAll('#labels > div')[1].textContent === text, name);
  await fingers.until(() => document.querySelector('#labels > div:not([hidden])')?.textContent === 'Keys');
  assert.equal(await keys.page.locator('img').count(), 0);
  for (const [label, { page }] of Object.entries({ keys, fingers })) {
    assert.match(await page.innerText('#figures'), /^\d+ health\s+\d left\s+\d+ ms\s+[1-8] draws$/);
    const own = countPixels(picture(`quake-${label}`, await page.screenshot({ scale: 'css' })), isFigure);
    assert(own.left + own.right > 100, `${label} shows a figure`);
  }
  assert.deepEqual(messages, []);
});

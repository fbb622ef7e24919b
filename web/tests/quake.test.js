// The game in a browser: with a keyboard on WebGPU, and with fingers on WebGL. Its match goes on in real time, so a step
// holds a key until it has had its effect, and whatever needs a whole floor is done before a rival comes.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchAtLowDensity } from './browser.js';
import { countPixels, picture } from './pictures.js';
import { joinHeadless, openTab, until } from './quake_player.js';
import { startServer } from './quake_server.js';

// One private match may have bots. A lone player takes it, so that the others have none, and must lock nobody out.
const url = await startServer(after, '--bots', '1', '--matches', '1', '--seed', '1');
await joinHeadless({ after }, url, 'Loner', 'taken');
const browser = await launchAtLowDensity();
after(() => browser.close());

const rivalsName = '<img src=x> Bot 2';
const hideWebGpu = () => delete Navigator.prototype.gpu;

async function enter(tab, name, match) {
  await tab.page.fill('#name', name);
  await tab.page.fill('#match', match);
  await tab.page.keyboard.press('Enter');
}

async function holdUntil(tab, key, condition, value) {
  await tab.page.keyboard.down(key);
  await tab.until(condition, value);
  await tab.page.keyboard.up(key);
}

const hasLeft = ({ x, z }) => Math.hypot(own()?.position.x - x, own()?.position.z - z) > 2;
const isPlaying = (clip) => view.knights.clipAt(0) === clip;
const isBlue = ([red, green, blue]) => blue > 100 && red < 0.35 * blue && green > 0.4 * blue;
const isStone = ([red, green, blue]) => red > 40 && blue > 50 && blue < 170 && Math.abs(red - green) < 40;
const isFlame = ([red, green]) => red > 235 && green > 195;

/** Waits for a picture with the player's knight, the floor, and the fire of a tower. */
function untilDrawn(tab, name) {
  return until(async () => {
    const tower = await tab.until(() => {
      if (!own() || !globalThis.view) return undefined;
      document.querySelector('#headline').hidden = true; // It would cover the fire.
      const fire = { x: 187 / 3, y: 25, z: -187 };
      controls.face(Math.atan2(own().position.x - fire.x, own().position.z - fire.z));
      const spot = view.camera.locate(fire);
      return Math.abs(spot?.left - 0.5) < 0.02 && spot;
    });
    const shot = picture(name, await tab.page.screenshot());
    // Between two shares of the height, and within `reach` of the middle.
    const count = (test, top, bottom, reach = 0.5) => {
      let found = 0;
      for (let y = Math.round(top * shot.height); y < bottom * shot.height; y++) {
        for (let x = Math.round((0.5 - reach) * shot.width); x < (0.5 + reach) * shot.width; x++)
          found += Number(test(shot.data.subarray(4 * (y * shot.width + x))));
      }
      return found;
    };
    const area = shot.width * shot.height;
    return (
      count(isBlue, 0.4, 0.8) > 30 &&
      count(isStone, 0.55, 0.8) > area / 12 &&
      count(isFlame, tower.top - 0.03, tower.top + 0.02, 0.03) > 1
    );
  });
}

/** The trouble must be explained on a dark page. */
async function assertExplained(tab, name, words) {
  await tab.until((text) => document.querySelector('#trouble').innerText.includes(text), words);
  assert(await tab.page.isVisible('#reload'));
  const shot = picture(name, await tab.page.screenshot());
  const pale = countPixels(shot, (levels) => Math.min(...levels) > 200);
  assert(pale.left + pale.right < (shot.width * shot.height) / 10);
}

/** Reloads in a fight. If a quake takes either player meanwhile, it tries again in the next round. */
async function assertReloadKeepsTheBody(tab, rival, { name, match }) {
  const ticket = () => tab.page.evaluate(() => sessionStorage.getItem('quake.ticket'));
  const first = await ticket();
  for (let isUnbroken = false; !isUnbroken;) {
    const before = await until(() => rival.sight?.phase === 'fight' && rival.quakes.length > 0 && rival.figure(0));
    rival.events.length = 0;
    await tab.reload();
    const after = await tab.until(() => sight() && { ...sight(), own: own() });
    assert.deepEqual([after.seat, after.members[0].name, after.members[1].name], [0, name, rivalsName]);
    assert.equal(await ticket(), first, 'the server knows the same secret');
    await until(() => rival.sight?.phase !== 'fight' || rival.events.some(({ kind }) => kind === 'arrival'));

    isUnbroken = after.own && rival.sight?.phase === 'fight' && rival.events.every(({ kind }) => kind !== 'newFloor');
    if (!isUnbroken) continue;
    const [from, to] = [before.position, after.own.position];
    assert(Math.hypot(to.x - from.x, to.z - from.z) < 0.02, 'the body is where it was left');
    const shown = rival.events.filter(({ kind, suppress }) => kind !== 'quake' && !suppress);
    assert.deepEqual(shown, [], 'the rival sees nobody leave or come');
  }
  assert.equal(await tab.text('#match-name'), `Match “${match}”`);
  assert(!(await tab.page.isVisible('#door')));

  // The view was made after the floor was sent, and must have its holes all the same.
  await tab.until(() => globalThis.view);
  await until(async () => {
    const taken = await tab.page.evaluate(() =>
      [...Array(view.floor.count).keys()].filter((tile) => view.floor.state(tile) !== 'solid').join(),
    );
    return (
      taken &&
      taken ===
        rival.quakes
          .flat()
          .sort((a, b) => a - b)
          .join()
    );
  });
}

/** Turns toward the player in seat 1, to see its label. */
const seesLabel = ([kind, text]) => {
  const [mine, other] = [0, 1].map((seat) => sight()?.figures.find((each) => each.seat === seat)?.position);
  if (mine && other) controls.face(Math.atan2(mine.x - other.x, mine.z - other.z));
  const label = document.querySelectorAll('#labels > div')[1];
  return !label.hidden && label.className === kind && label.textContent === text;
};

test('with WebGPU and a keyboard', async (t) => {
  const tooLong = 'x'.repeat(300);
  const tab = await openTab(t, browser, `${url}?match=${tooLong}`, {
    viewport: { width: 480, height: 300 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const { page } = tab;

  await t.test('each bad name is blamed on itself', async () => {
    await page.fill('#name', 'Ada');
    await page.keyboard.press('Enter');
    assert.match(await tab.text('#notice'), /^The match's name must be at most 24/);
    await enter(tab, 'y'.repeat(25), 'den');
    assert.match(await tab.text('#notice'), /^Your name must be at most 24/);
  });

  await t.test('keys run, turn and strike, and the knight acts it out', async () => {
    await enter(tab, 'Ada', ' GROẞE  Höhle');
    await tab.until(() => globalThis.view && own());
    assert.match(await page.evaluate(() => view.graphics.brazier.backend), /^webgpu/);
    assert(!(await page.isVisible('#stick')));
    for (const [key, way] of Object.entries({ ArrowLeft: 1, ArrowRight: -1, KeyQ: 1, KeyE: -1 })) {
      const from = await page.evaluate(() => controls.look().yaw);
      await holdUntil(tab, key, ([from, way]) => way * (controls.look().yaw - from) > 0.2, [from, way]);
      await tab.until(() => Math.cos(own()?.yaw - controls.look().yaw) > 0.9999);
    }
    // It runs in a circle, so that it cannot reach the edge however slow the frames are.
    await page.keyboard.down('KeyQ');
    await holdUntil(tab, 'KeyW', isPlaying, 'run');
    await page.keyboard.up('KeyQ');
    await holdUntil(tab, 'KeyK', isPlaying, 'slam');
    await tab.until(isPlaying, 'idle');
    await untilDrawn(tab, 'quake-webgpu');
  });

  await t.test('freeing the mouse opens the menu, which has a link to copy', async () => {
    await page.mouse.click(240, 200);
    await tab.until(() => document.pointerLockElement?.id === 'view');
    await page.evaluate(() => document.exitPointerLock());
    await tab.until(() => document.querySelector('#company').innerText === '1 person and 0 bots: Ada (you)');
    await tab.press('#copy');
    await tab.until(() => document.querySelector('#copy').textContent === 'Copied');
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual([link, page.url()], Array(2).fill(`${url}?match=grosse+h%C3%B6hle`));
    for (const isOpen of [false, true, false]) {
      await page.keyboard.press('Escape');
      assert.equal(await page.isVisible('#menu'), isOpen);
    }
  });

  await t.test('a lost device is explained, and then replaced', async () => {
    await page.evaluate(() => {
      const { requestAdapter } = GPU.prototype;
      const allowed = new Promise((resolve) => (globalThis.allowDevice = resolve));
      navigator.gpu.requestAdapter = () => allowed.then(() => requestAdapter.call(navigator.gpu));
      view.graphics.brazier.world.device.destroy();
    });
    await assertExplained(tab, 'quake-webgpu-lost', 'should return');
    await page.evaluate(() => allowDevice());
    await tab.until(() => document.querySelector('#trouble').hidden);
    await untilDrawn(tab, 'quake-webgpu-restored');
  });

  await t.test('a device that does not come back is explained too', async () => {
    await page.evaluate(() => {
      navigator.gpu.requestAdapter = async () => null;
      view.graphics.brazier.world.device.destroy();
    });
    await assertExplained(tab, 'quake-webgpu-gone', 'has not come back');
  });

  await t.test('a reload in a fight gives back the body, the name and the match', async (t) => {
    const rival = await joinHeadless(t, url, rivalsName, 'Grosse Höhle');
    await assertReloadKeepsTheBody(tab, rival, { name: 'Ada', match: 'grosse höhle' });
    assert.equal(await page.evaluate(() => view.graphics.api), 'WebGPU');
  });

  assert.deepEqual(tab.messages, []);
});

test('with WebGL and fingers', async (t) => {
  const tab = await openTab(t, browser, `${url}?match=Den`, {
    viewport: { width: 320, height: 560 },
    hasTouch: true,
    initScript: hideWebGpu,
  });
  const { page } = tab;
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  const middle = async (selector, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { id, x: x + width / 2, y: y + height / 2 };
  };

  await t.test('the help is for fingers, and three of them work at once', async () => {
    assert.match(await page.innerText('#help'), /^Run\s+Push the stick/);
    await page.fill('#name', 'Zoë');
    await tab.press('#play');
    const start = await tab.until(() => globalThis.view && document.body.classList.contains('playing') && own());
    assert.equal(await page.evaluate(() => view.graphics.api), 'WebGL 2');
    assert.match(await page.innerText('#hint'), /^Run with the stick/);

    const [stick, look, jump] = [await middle('#stick', 0), { id: 1, x: 160, y: 200 }, await middle('#jump', 2)];
    const pushed = { ...stick, y: stick.y - 45 };
    await touch('touchStart', look, jump);
    await tab.until(() => own()?.position.y > 0.5);
    await touch('touchStart', pushed, look, jump);
    await Promise.all([
      touch('touchMove', pushed, { ...look, x: look.x + 30 }, jump),
      tab.until(hasLeft, start.position),
    ]);
    await touch('touchEnd');
    await tab.until((yaw) => Math.cos(own()?.yaw - yaw) > Math.cos(0.02), start.yaw - 30 * 0.007);
    await tab.until(isPlaying, 'idle');
    assert(!(await page.isVisible('#hint')));
    await untilDrawn(tab, 'quake-webgl');
  });

  await t.test('a lost context is explained, and then restored', async () => {
    await page.evaluate(() => {
      globalThis.loser = document.querySelector('#view').getContext('webgl2').getExtension('WEBGL_lose_context');
      loser.loseContext();
    });
    await assertExplained(tab, 'quake-webgl-lost', 'should return');
    await page.evaluate(() => loser.restoreContext());
    await tab.until(() => document.querySelector('#trouble').hidden);
    await untilDrawn(tab, 'quake-webgl-restored');
    const notes = ['Lost', 'Restored'].map((word) => `THREE.WebGLRenderer: Context ${word}.`);
    assert.deepEqual(tab.messages.splice(0), notes);
  });

  const rival = await joinHeadless(t, url, rivalsName, 'dEN');
  await t.test('a reload in a fight gives back the body, the name and the match', () =>
    assertReloadKeepsTheBody(tab, rival, { name: 'Zoë', match: 'den' }),
  );

  await t.test('people are marked apart from bots, and the menu leads to another match', async () => {
    await tab.until(seesLabel, ['person', rivalsName]);
    assert.equal(await page.locator('img').count(), 0);
    await tab.press('#open-menu');
    await tab.until(() => document.querySelector('#company').innerText.startsWith('2 people and 0 bots: Zoë (you), <'));
    await tab.press('#leave');
    await until(() => rival.sight?.members[0].name === '');
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);

    await enter(tab, 'Zoë', '');
    await tab.until(seesLabel, ['bot', 'Bot 2']);
    assert.deepEqual([await tab.text('#match-name'), page.url()], ['Public match', url.href]);
  });

  assert.deepEqual(tab.messages, []);
});

test('a browser with no graphics is told so', async (t) => {
  const tab = await openTab(t, browser, `${url}?webgl`, {
    viewport: { width: 480, height: 300 },
    initScript: () => (HTMLCanvasElement.prototype.getContext = () => null),
  });
  await assertExplained(tab, 'quake-no-graphics', 'neither WebGPU nor WebGL 2');
  await Promise.all([tab.page.waitForEvent('load'), tab.press('#reload')]);
  assert.deepEqual(tab.messages, []);
});

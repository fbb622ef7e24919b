// The samples of the manual's task pages, each run frame by frame on a clock that the test winds.
import assert from 'node:assert/strict';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { launch, open, root, serve, temporaryFolder } from './browser.js';
import { countPixels, isFire, picture } from './pictures.js';

const samples = join(root, 'web/examples/tasks');
const isAccepting = process.env.BRAZIER_ACCEPT_PICTURES === '1';
const [width, height] = [320, 180];
const tried = new Set(['game', 'knight']);
let browser, server;

before(async () => {
  const folder = temporaryFolder();
  await build({
    entryPoints: { main: join(import.meta.dirname, 'tasks_in_page.js') },
    alias: { 'three.quarks': join(root, 'web/dist/quarks.js') },
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
  });
  writeFileSync(join(folder, 'index.html'), readFileSync(join(samples, 'index.html'), 'utf8').replace('.ts', '.js'));
  [server, browser] = await Promise.all([serve(folder), launch()]);
});
after(async () => {
  await browser?.close();
  server?.close();
});

/** Runs `action` on a fresh page that has imported a sample, and expects a clean console. */
async function withSample(name, action) {
  tried.add(name);
  const options = { width, height, deviceScaleFactor: isAccepting || name === 'phone' ? 3 : 1 };
  const { page, messages } = await open(browser, `${server.url}/index.html`, options);
  const run = (inPage, value) => page.evaluate(inPage, value);
  try {
    await page.waitForFunction(() => globalThis.start, null, { polling: 20 });
    await run((sample) => start(sample), name);
    const result = await action({
      run,
      click: (x, y) => run((at) => click(...at), [x, y]),
      pass: (seconds, step) => run((both) => pass(...both), [seconds, step]),
      particles: () => run(() => particles()),
      /** Counts the pixels that pass a test. The picture is the one on the task's page. */
      async look() {
        const [png, webp] = await run(() => photograph());
        if (isAccepting && !name.endsWith('-before'))
          writeFileSync(join(root, `docs/tasks/images/${name}.webp`), Buffer.from(webp.split(',')[1], 'base64'));
        const image = picture(`task-${name}`, png);
        return (is) => {
          const { left, right } = countPixels(image, is);
          const scale = (width / image.width) ** 2;
          return { left: left * scale, right: right * scale, all: (left + right) * scale };
        };
      },
    });
    assert.deepEqual(messages, []);
    return result;
  } finally {
    await page.context().close();
  }
}

const isBlue = ([red, , blue]) => blue > 150 && blue > red + 50;
const isRed = ([red, green]) => red > 150 && red > green + 50;
const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
const named = (particles, name) => particles.filter(({ emitter }) => emitter === name);
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const plays = () => game.brazier.world.statistics().plays;

function assertWithin(value, least, most) {
  assert(value >= least && value <= most, `${value} is not from ${least} to ${most}`);
}

test('a hit throws sparks out of the face that was clicked, and then frees itself', () =>
  withSample('hit-spark', async ({ run, click, pass, particles, look }) => {
    await pass(0.1);
    await click(5, 5);
    assert.equal(await run(plays), 0);
    await click(150, 85);
    await pass(0.09);
    const sparks = named(await particles(), 'sparks');
    assert.equal(sparks.length, 40);
    // The crate's middle is at x = 0.4, and this face is 0.8 from it.
    for (const { x, z } of sparks) assertWithin((x - 0.4) * Math.sin(-0.9) + z * Math.cos(-0.9), 0.8, 1.4);
    assertWithin((await look())(isFire).all, 30, 5000);
    await pass(2);
    assert.equal(await run(plays), 0);
  }));

test('a trail follows the blade through each swing, and is gone between swings', () =>
  withSample('sword-trail', async ({ run, pass, look }) => {
    await pass(1.1);
    assert.equal(await run(plays), 0);
    await pass(0.42);
    const { left, right } = (await look())(isBlue);
    assert(left > 20 && right > 300, `${left} and ${right} pixels are blue`);
  }));

test('a beam reaches from the turret to the drone as that moves', () =>
  withSample('beam', async ({ run, pass, particles, look }) => {
    await pass(0.8);
    const drone = await run(() => ({ ...game.scene.children.at(-1).position }));
    const all = await particles();
    assert(drone.y > 2);
    assertWithin(distance(named(all, 'impact')[0], drone), 0, 0.01);
    assertWithin(distance(named(all, 'muzzle')[0], { x: -2, y: 0.8, z: 0 }), 0, 0.01);
    const { left, right } = (await look())(isRed);
    assert(left > 50 && right > 50, `${left} and ${right} pixels are red`);
  }));

test('numbers rise over the enemy, the critical one in red, and do not pile up', () =>
  withSample('damage-numbers', async ({ run, pass, particles, look }) => {
    await pass(1.3);
    const numbers = named(await particles(), 'number');
    assert.equal(numbers.length, 2);
    for (const { y } of numbers) assertWithin(y, 1.5, 2.4);
    assertWithin((await look())(isRed).all, 50, 3000);
    await pass(5);
    assertWithin(await run(plays), 1, 3);
  }));

test('effects stay around a character, on its hand and on its body, until they are stopped', () =>
  withSample('character', async ({ run, click, pass, particles, look }) => {
    await pass(2);
    const hand = await run(() => {
      const found = game.scene.children.at(-2).getObjectByName('hand');
      return { ...found.getWorldPosition(found.position.clone()) };
    });
    const places = await run(() => game.brazier.world.inspect().plays.map(({ transform }) => transform.position));
    assertWithin(distance(places[0], { x: -1.8, y: 0, z: 0 }), 0, 0.001);
    assertWithin(distance(places[1], hand), 0, 0.001);
    const flames = (await particles()).filter(({ effect, emitter }) => effect === 'burning' && emitter === 'flames');
    assertWithin(flames.length, 30, 80);
    for (const { x } of flames) assertWithin(x, 1.2, 2.4);
    assertWithin((await look())(isFire).right, 500, 10_000);
    await click(0, 0);
    await pass(2.5);
    assert.equal(await run(plays), 2);
  }));

test('a level that is left gives back its plays, its objects and its memory', () =>
  withSample('changing-level', async ({ run, click, pass, particles, look }) => {
    const changeTo = async (name) => {
      await click(0, 0);
      await run(async (wanted) => {
        while (!game.brazier.world.inspect().plays.some(({ effect }) => effect.info.name === wanted))
          await new Promise(setTimeout);
      }, name);
      await pass(2);
      assert.deepEqual([...new Set((await particles()).map(({ effect }) => effect))], [name]);
    };
    const heldAfterTrips = async (trips) => {
      for (let trip = 0; trip < trips; trip++) for (const name of ['portal', 'campfire']) await changeTo(name);
      return run(async () => ({
        objects: game.scene.children.length,
        ...game.renderer.info.memory,
        bytes: await memoryInUse(),
      }));
    };
    const { bytes, ...counts } = await heldAfterTrips(2);
    const { bytes: laterBytes, ...laterCounts } = await heldAfterTrips(4);
    assert.deepEqual(laterCounts, counts);
    assertWithin(laterBytes - bytes, -Infinity, 4096);
    assertWithin((await look())(isFire).all, 100, 20_000);
  }));

test('rain keeps up with the camera, ends at the ground and follows its intensity', () =>
  withSample('weather', async ({ run, pass, particles, look }) => {
    await pass(3.5);
    const heavy = named(await particles(), 'drops');
    assertWithin((await look())(([, , blue]) => blue > 90).all, 300, 20_000);
    await pass(6.3, 0.1);
    const light = named(await particles(), 'drops');
    assertWithin(heavy.length, 4000, 4500);
    assertWithin(light.length, 400, 600);
    const cameraX = await run(() => game.camera.position.x);
    assertWithin(cameraX, 14, 15);
    assertWithin(mean(light.map(({ x }) => x)) - cameraX, -2, 2);
    for (const { y } of light) assertWithin(y, -0.01, 8.01);
  }));

test('a thousand knights walk in a few draws, and one that is clicked attacks once', () =>
  withSample('crowd', async ({ run, click, pass, look }) => {
    const clips = () =>
      run(() => {
        const army = game.scene.children.at(-1);
        return Array.from({ length: army.count }, (_, id) => army.getClipAt(id).clip.name);
      });
    await pass(0.5);
    const count = await look();
    assert(count(([red, , blue]) => red > blue + 30).left > 1000);
    assert(count(([red, , blue]) => blue > red + 50).right > 1000);
    assertWithin(await run(() => game.renderer.info.render.calls), 2, 12);
    await click(160, 115);
    assert.equal((await clips()).indexOf('Attack'), 20);
    await pass(1.5);
    assert.deepEqual(await clips(), Array(1000).fill('Walk'));
  }));

test('the fountain of three.quarks, on the alias, and its rewrite cover the same part of the picture', async () => {
  const covered = (name) =>
    withSample(name, async ({ pass, look }) => {
      await pass(2);
      return (await look())(isBlue).all;
    });
  const [first, second] = [await covered('three-quarks-before'), await covered('three-quarks')];
  assertWithin(first, 500, 5000);
  assertWithin(second / first, 0.7, 1.4);
});

test('on a phone, slow frames thin the effects and quick ones bring them back', () =>
  withSample('phone', async ({ run, pass, look }) => {
    const share = () => run(() => game.brazier.world.statistics().shownShare);
    await pass(1);
    assert.equal(await share(), 1);
    assertWithin((await look())(isFire).all, 100, 20_000);
    assert.equal(await run(() => game.renderer.domElement.width), 1.5 * width);
    await pass(6, 1 / 15);
    assertWithin(await share(), 0, 0.6);
    await pass(60);
    assert.equal(await share(), 1);
  }));

for (const name of ['three', 'react']) {
  test(`the README’s program for ${name} shows a fire`, { timeout: 240_000 }, async ({ signal }) => {
    const { page, messages } = await open(browser, `${server.url}/index.html`, { width, height });
    await page.evaluate((which) => readme[which](), name);
    // React greets the console, and React Three Fiber uses what three.js has deprecated.
    const ours = () => messages.filter((message) => !/React DevTools|THREE\.Clock/.test(message));
    for (let burning = 0; burning < 200 && !signal.aborted;) {
      const png = await page.evaluate(() => nextPicture());
      if (png) burning = countPixels(picture(`readme-${name}`, png), isFire).left;
      assert.deepEqual(ours(), []);
    }
    await page.context().close();
  });
}

test('no sample is left out', () => {
  const names = globSync('*.ts', { cwd: samples }).map((file) => basename(file, '.ts'));
  assert.deepEqual(new Set(names), tried);
});

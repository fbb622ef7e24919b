// Keys, clicks and fingers in the studio, on a tablet's screen. Each test goes on from where the last one ended.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countPixels, isFire } from './pictures.js';
import { effectText, eventually, fileOf, studioPage } from './studio_page.js';

const emitters = ['a', 'b', 'c', 'd'].map((name) => ({ name, emit: { rate: 2 }, life: 1, size: 0.1 }));
const studio = studioPage(emitters, { width: 768, height: 1024 });
const { button, savedFile, says } = studio;
const press = (key) => studio.page.keyboard.press(key);
const shown = () => studio.page.locator('.inspector h2').innerText();
const clock = () => studio.page.getByRole('timer').innerText();
const clockShows = (time) => eventually(clock, (text) => text === time);
const ruler = () => studio.page.getByRole('slider', { name: 'Time' });

async function type(text) {
  await studio.page.getByRole('textbox', { name: 'Effect text' }).focus();
  await press('Control+a');
  await studio.page.keyboard.insertText(text);
}

test('Space plays and pauses after a click on anything, and presses what Tab has reached', async () => {
  await studio.page.locator('[aria-busy=false] .emitter-handle').waitFor({ timeout: 240_000 });
  await button('Pause').click();
  await button('a').click();
  await button('Mute b').click();
  await press('Space');
  await button('Pause').waitFor();
  assert.equal(await button('Mute b').getAttribute('aria-pressed'), 'true');
  await press('Space');
  await button('Play').waitFor();
  for (const key of ['Tab', 'Space']) await press(key);
  assert.deepEqual([await shown(), await button('Play').count()], ['c', 1]);
});

test('a double click on Delete removes one emitter, and no effect of the list', async () => {
  await button('Delete emitter').dblclick();
  assert.deepEqual(
    (await savedFile()).emitters.map(({ name }) => name),
    ['a', 'b', 'd'],
  );
  await button('My effects').click();
  await button('Delete effect').dblclick();
  await button('Cancel').click();
  await button('Close my effects').click();
});

test('undo and redo show the emitter that they change', async () => {
  await button('a').click();
  await button('Undo').click();
  assert.equal(await shown(), 'c');
  await type(effectText(emitters.with(1, { ...emitters[1], life: 2 })));
  for (const step of ['Undo', 'Redo']) {
    await button('d').click();
    await button(step).click();
    assert.equal(await shown(), 'b');
  }
});

test('the clock goes back to 0 from a later page, and stays on a ruler that shrinks', async () => {
  const { x, y, width } = await studio.page.locator('.ruler').boundingBox();
  const { mouse } = studio.page;
  const dragOffTheLeft = async () => {
    await mouse.move(x + width / 2, y + 10);
    await mouse.down();
    await mouse.move(x - 20, y + 10);
    await mouse.up();
  };
  for (const goBack of [() => ruler().press('Home'), dragOffTheLeft]) {
    await ruler().press('End');
    await press('.');
    await clockShows('5.02 s');
    await goBack();
    await clockShows('0.00 s');
  }
  await ruler().press('End');
  await type(effectText([{ emit: { bursts: [{ count: 1 }] }, life: 2 }]));
  await clockShows('2.00 s');
});

test('a misspelt key is underlined, and a missing image does not stop the effect', async () => {
  await type(effectText([{ szie: 1 }]));
  await says(/did you mean "size"/);
  assert.deepEqual(await studio.page.locator('.cm-lintRange-error').allInnerTexts(), ['"szie"']);
  await type(
    effectText([
      {
        emit: { bursts: [{ count: 1 }] },
        life: 1,
        sprite: { texture: 'maps/puff.png', flipbook: { columns: 8, rows: 8 } },
      },
    ]),
  );
  await clockShows('1.00 s');
  assert.doesNotMatch(await says(/needs puff.png/), /Line/);
});

test('two fingers pan and zoom', async () => {
  const stage = await studio.page.locator('.stage').boundingBox();
  async function touch(...stops) {
    for (const [number, xs] of [...stops, []].entries()) {
      const type = number === 0 ? 'touchStart' : xs.length > 0 ? 'touchMove' : 'touchEnd';
      const touchPoints = xs.map((x, id) => ({ x, y: 200, id }));
      await studio.devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
  }
  const fromCentre = async () => {
    const { x, width } = await studio.page.locator('.emitter-handle').boundingBox();
    return x + width / 2 - stage.width / 2;
  };
  assert(Math.abs(await fromCentre()) < 2);
  await touch([100, 300], [120, 320], [140, 340]);
  const panned = await eventually(fromCentre, (x) => x > 24 && x < 44);
  await touch([150, 250], [140, 260], [130, 270], [120, 280], [110, 290], [100, 300]);
  await eventually(fromCentre, (x) => x > 1.3 * panned);
});

test('at 768 pixels nothing is cut off or covered', async () => {
  await type(effectText(emitters));
  await button('a').click();
  for (const toggle of ['Overdraw', 'Text panel', 'Text panel']) {
    await button(toggle).click();
    const faults = await studio.page.evaluate(() => {
      const parts = [...document.querySelectorAll('.top-bar > *, .panel > header > *, .floating, .editor')]
        .map((part) => ({ name: part.outerHTML.slice(0, 80), box: part.getBoundingClientRect(), part }))
        .filter(({ box }) => box.width > 0);
      const overlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
      return parts.flatMap(({ name, box, part }, place) => {
        const room = part.closest('section, .top-bar').getBoundingClientRect();
        const isCut = box.left < room.left || box.right > Math.min(room.right, innerWidth);
        const covered = parts.slice(place + 1).filter((other) => overlap(box, other.box));
        return [...(isCut ? [`${name} is cut off`] : []), ...covered.map((other) => `${name} meets ${other.name}`)];
      });
    });
    assert.deepEqual(faults, []);
  }
});

test('a lost device is replaced with no reload, for the view and for framing', async () => {
  await type(effectText([{ name: 'still', emit: { count: 1 }, size: 0.5, color: '#ff6010' }]));
  await button('still').waitFor();
  await button('Overdraw').click();
  const frameAfar = async () => {
    const grid = () => studio.page.locator('.scale').innerText();
    await studio.page.getByRole('application').focus();
    for (let times = 0; times < 24; times++) await press('-');
    const afar = await grid();
    await button('Frame the effect').click();
    await eventually(grid, (text) => text !== afar);
  };
  await studio.page.evaluate(async () => {
    const { device } = document.querySelector('.stage canvas').getContext('webgpu').getConfiguration();
    const { requestAdapter } = GPU.prototype;
    const returned = new Promise((resolve) => (globalThis.returnGpu = resolve));
    GPU.prototype.requestAdapter = (options) => returned.then(() => requestAdapter.call(navigator.gpu, options));
    device.destroy();
    await device.lost;
  });
  const curtain = studio.page.getByText('The GPU was lost');
  await curtain.waitFor();
  await studio.page.evaluate(() => globalThis.returnGpu());
  await curtain.waitFor({ state: 'detached' });
  await frameAfar();
  const { left, right } = countPixels(await studio.exported('after-loss'), isFire);
  assert(left > 100 && right > 100);
});

test('the other back end is downloaded when it is chosen, and shows the same instant from the same place', async () => {
  const hasThree = () =>
    studio.page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('webgl')));
  const shownOn = async (backend) => {
    await studio.backendMenu().click();
    await studio.page.getByRole('menuitem', { name: backend }).click();
    await studio.backendMenu().getByText(backend).waitFor();
    await studio.page.getByLabel('Statistics').getByText('Particles1').waitFor();
    return [await clock(), countPixels(await studio.exported(`on-${backend}`), isFire)];
  };
  await ruler().press('Home');
  await ruler().press('PageUp');
  assert.equal(await hasThree(), false);
  const [[time, onCpu], [sameTime, onGpu]] = [await shownOn('WebGL 2'), await shownOn('WebGPU')];
  assert.deepEqual([await hasThree(), time, sameTime], [true, '0.50 s', '0.50 s']);
  // One blends light and the other what is shown, so a glow's faint edge differs.
  for (const side of ['left', 'right']) assert(onCpu[side] > onGpu[side] / 4 && onCpu[side] < 2 * onGpu[side]);
});

test('an effect plays without its WGSL function until that is dropped, and a mistake in it loses nothing', async () => {
  const look = (body) => fileOf('looks.wgsl', `fn green(pixel: LookInput) -> vec4f {\n  return ${body};\n}`);
  const isGreen = ([red, green]) => green > 150 && red < 100;
  const area = async (test) => countPixels(await studio.exported('wgsl'), test).left;
  await type(effectText([{ emit: { count: 1 }, size: 0.5, color: '#ff6010', sprite: { function: 'green' } }]));
  await says(/plays without the WGSL function green. Drop its .wgsl file here/);
  assert((await area(isFire)) > 100);

  await studio.openFiles(look('vec4f(0.0, 1.0, 0.0, 1.0)'));
  await studio.page.getByText('plays without').waitFor({ state: 'detached', timeout: 240_000 });
  assert((await area(isGreen)) > 100);

  await studio.openFiles(look('verdigris'));
  await says(/Not used: looks.wgsl:2: .*verdigris/);
  assert((await area(isGreen)) > 100);
  await studio.openFiles(fileOf('empty.wgsl', '// fn green(pixel: LookInput)'));
  await says(/empty.wgsl: it has no function of a MotionInput or a LookInput/);
});

test('WGSL lasts through a reload, until it is removed', async () => {
  await studio.page.reload();
  await eventually(shown, (name) => name !== '');
  await studio.backendMenu().click();
  assert.doesNotMatch(await studio.notices(), /plays without/);
  await studio.page.getByRole('menuitem', { name: 'Remove looks.wgsl' }).click();
  await studio.page.getByText('plays without the WGSL function green').waitFor({ timeout: 240_000 });
});

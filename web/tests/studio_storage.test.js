// The studio's storage, in real tabs that have no interface and no preview.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { build } from 'vite';
import { launch, serve, temporaryFolder } from './browser.js';
import { fillStorage } from './full_storage.js';

const errors = [];
let server, browser, context, bystander;

before(async () => {
  const outDir = temporaryFolder();
  const lib = { entry: join(import.meta.dirname, 'studio_in_page.js'), formats: ['es'], fileName: () => 'studio.js' };
  const define = { 'process.env.NODE_ENV': '"production"' };
  await build({ configFile: false, logLevel: 'error', define, build: { outDir, lib, minify: false } });
  writeFileSync(join(outDir, 'tab.html'), '<script type="module" src="studio.js"></script>');
  [server, browser] = await Promise.all([serve(outDir), launch([])]);
});
beforeEach(async () => {
  context = await browser.newContext();
  context.on('weberror', (error) => errors.push(error.error().stack));
  bystander = await context.newPage();
  await bystander.goto(`${server.url}/tab.html`);
  await bystander.evaluate(async () => {
    globalThis.done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open('brazier-studio');
    opening.onupgradeneeded = () => opening.result.createObjectStore('records');
    // As in a tab of release 0.1, this connection never closes.
    const database = await done(opening);
    globalThis.records = () => database.transaction('records', 'readwrite').objectStore('records');
  });
});
afterEach(async () => {
  await context.close();
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await browser?.close();
  server?.close();
});

/** `tab.NAME(...)` calls `studio.NAME(...)` in its page. */
async function unstartedTab() {
  const page = await context.newPage();
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(`${server.url}/tab.html`);
  const call = (name, ...args) => page.evaluate(([name, args]) => studio[name](...args), [name, args]);
  const own = { page, then: undefined, reload: () => page.reload().then(() => call('connectStorage')) };
  return new Proxy(own, { get: (_, name) => (name in own ? own[name] : call.bind(undefined, name)) });
}

async function newTab() {
  const tab = await unstartedTab();
  await tab.connectStorage();
  return tab;
}

/** No tab can read or write during `action`, so its edits cross each other, and a tab that closes has stored none. */
async function whileStalled(action) {
  await bystander.evaluate(async () => {
    const store = records();
    globalThis.isStalled = true;
    await done(store.count());
    void (async () => {
      while (globalThis.isStalled) await done(store.count());
    })();
  });
  await action();
  await bystander.evaluate(() => (globalThis.isStalled = false));
}

const until = (tab, isSo, value) => tab.page.waitForFunction(isSo, value, { polling: 20 });
const showsText = (tab, text) => until(tab, (text) => studio.useWork.getState().now.text === text, text);
const textsIn = async (tab) => (await tab.all()).map(({ text }) => text).sort();
const storedKeys = () => bystander.evaluate(() => done(records().getAllKeys()));
/** A closed tab's note takes a moment to reach the other processes. */
const noted = (part) =>
  bystander.waitForFunction((part) => Object.values(localStorage).join().includes(part), part, { polling: 20 });

async function twoTabsOn(text) {
  const first = await newTab();
  await first.openEffect('fire', text);
  await first.sync();
  return [first, await newTab()];
}

function randomFrom(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

for (let seed = 1; seed <= Number(process.env.BRAZIER_SEEDS ?? 1); seed++) {
  test(`random edits, opens and closes in three tabs lose no effect: seed ${seed}`, async () => {
    const random = randomFrom(seed * 7919);
    const tabs = await Promise.all([newTab(), newTab(), newTab()]);
    // Each line and each backdrop is made once. It must last, unless a user who can see it undoes or deletes it.
    const owed = new Set();
    let made = 0;
    const owe = () => [...owed.add(`<${made++}>`)].at(-1);
    const marksOf = ({ text, backdrops }) => [...(text.match(/<\d+>/g) ?? []), ...backdrops];
    const anyEffect = async (tab) => {
      const { effects } = await tab.status();
      return effects[random(Math.min(effects.length, 3))];
    };

    const edit = (tab) => tab.type(owe(), ['', 'typing'][random(2)]);
    const open = (tab) => tab.openEffect('effect', owe());
    const undo = async (tab) => {
      const gone = await tab.page.evaluate(() => {
        const before = studio.useWork.getState().now;
        studio.undo();
        const { text, backdrop } = studio.useWork.getState().now;
        const lines = before.text.split('\n').filter((line) => !text.includes(line));
        return before.backdrop?.id === backdrop?.id ? lines : [...lines, before.backdrop?.id];
      });
      for (const mark of gone) owed.delete(mark);
    };
    const editAndClose = async (tab, place) => {
      await edit(tab);
      await tab.page.close();
      tabs[place] = undefined;
    };
    const turn = async (tab) => {
      const effect = await anyEffect(tab);
      if (effect) await tab.switchTo(effect.id).catch((error) => assert.match(error.message, /has been deleted/));
    };
    const dropModel = (tab) => tab.dropModel(owe()).then(() => tab.sync());
    const reload = (tab) => edit(tab).then(() => tab.reload());
    const remove = async (tab) => {
      await tab.sync();
      const effect = await anyEffect(tab);
      const seen = (await tab.all()).find(({ id }) => id === effect?.id);
      if (!seen) return;
      await tab.remove(effect).then(
        () => marksOf(seen).forEach((mark) => owed.delete(mark)),
        (error) => assert.match(error.message, /was not deleted/),
      );
    };
    const act = async (count, actions) => {
      for (let step = 0; step < count; step++) {
        const [place, action] = [random(3), actions[random(actions.length)]];
        if (tabs[place]) await action(tabs[place], place);
      }
    };

    for (let round = 0; round < 6; round++) {
      await act(10, [edit, edit, edit, edit, open, undo, turn, turn, turn, dropModel, reload, remove]);
      await whileStalled(() => act(7, [edit, edit, edit, edit, edit, open, undo, editAndClose]));
      for (const place of tabs.keys()) tabs[place] ??= await newTab();
    }
    for (const tab of tabs) await tab.page.close();
    const kept = new Set((await (await newTab()).all()).flatMap(marksOf));
    assert(owed.size > 10);
    assert.deepEqual([...owed.difference(kept)], []);
  });
}

test('each effect has its own history and backdrop, and each tab its own effect', async () => {
  const [first, second] = await twoTabsOn('fire');
  await first.dropModel('a castle');
  await first.type('hotter');
  await first.setSettings({ seed: 5 });
  await second.setSettings({ grid: false });
  await second.openEffect('smoke', 'smoke');
  await second.change({ backdrop: { builtin: 'arena' } });
  await second.type('thicker');
  await Promise.all([first.sync(), second.sync()]);
  await first.reload();
  const { id, ...fire } = await first.open();
  assert.deepEqual(fire, {
    ...{ name: 'fire', text: 'fire\nhotter', past: ['fire', 'fire'], future: [] },
    ...{ backdrop: 'a castle', backdrops: ['a castle'] },
  });
  const { seed, grid } = await first.settings();
  assert.deepEqual([seed, grid], [5, false]);

  for (let steps = 0; steps < 3; steps++) await second.undo();
  const smoke = await second.open();
  assert.deepEqual([smoke.text, smoke.future], ['smoke', ['smoke', 'smoke\nthicker']]);
  await second.switchTo(id);
  await second.change({ backdrop: null });
  await second.reload();
  await second.undo();
  assert.equal((await second.open()).backdrop, 'a castle');

  await second.sync();
  for (const effect of (await second.status()).effects) await second.remove(effect);
  assert.deepEqual(await storedKeys(), ['preferences']);
});

test('two tabs on one effect follow each other, and edits that cross are both kept', async () => {
  const [first, second] = await twoTabsOn('fire');
  await first.type('1');
  await showsText(second, 'fire\n1');
  await second.type('2');
  await showsText(first, 'fire\n1\n2');
  assert.equal((await first.all()).length, 1);

  await whileStalled(async () => {
    await first.type('3');
    for (const line of ['4', '5']) await second.type(line);
  });
  await second.sync();
  assert.match((await second.status()).failure, /Two tabs changed “fire” at once. This tab now works on a copy/);
  await second.type('6');
  await second.reload();
  assert.equal((await second.open()).text, 'fire\n1\n2\n4\n5\n6');
  assert.deepEqual(await textsIn(second), ['fire\n1\n2\n3', 'fire\n1\n2\n4\n5\n6']);
});

test('a tab that closes at once keeps its edit, to an effect too large for localStorage too', async () => {
  const first = await newTab();
  const asks = await first.page.evaluate(() => {
    studio.openEffect('fire', `${'/'.repeat(6e6)}fire`);
    return studio.asksBeforeClosing();
  });
  await first.sync();
  assert.deepEqual([asks, await first.asksBeforeClosing()], [true, false]);
  const second = await newTab();
  await whileStalled(async () => {
    await second.type('other');
    await first.type('last');
    assert.equal(await first.asksBeforeClosing(), false);
    await first.page.close();
    await noted('last');
  });
  await until(second, () => studio.status().effects.length === 2);
  const ends = await second.page.evaluate(async () => (await studio.all()).map(({ text }) => text.slice(6e6)));
  assert.deepEqual(ends.sort(), ['fire\nlast', 'fire\nother']);
  await until(second, () => localStorage.length === 0);
});

test('deleting takes only what was seen, and a tab that has the effect open can keep it', async () => {
  const [first, second] = await twoTabsOn('fire');
  const [stale] = (await second.status()).effects;
  await first.dropModel('a castle');
  await first.sync();
  await assert.rejects(second.remove(stale), /“fire” has just been changed in another tab/);
  await first.reload();

  await second.remove((await second.status()).effects[0]);
  await until(first, () => studio.status().isDeleted);
  assert.deepEqual([await storedKeys(), (await second.status()).isDeleted], [[], false]);
  await first.keepAgain();
  await first.sync();
  assert.equal((await first.status()).isDeleted, false);
  await second.reload();
  const { text, past, backdrop } = await second.open();
  assert.deepEqual([text, past, backdrop], ['fire', ['fire'], 'a castle']);
});

test('the warning of a full storage lasts until all is stored, and the effects last meanwhile', async () => {
  const devtools = await context.newCDPSession(bystander);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: server.url, quotaSize: 1e6 });
  const tab = await newTab();
  await tab.page.evaluate(() => {
    studio.openEffect('large', Array.from({ length: 600_000 }, () => Math.random().toString(36).slice(2)).join(''));
  });
  await tab.openEffect('small', 'small');
  await tab.sync();
  // For a moment, Chromium may still count the room that the refused write took. The studio tries again.
  await until(tab, () => studio.status().effects.some(({ name, hasFailed }) => name === 'small' && !hasFailed));
  const { trouble, effects } = await tab.status();
  assert.match(trouble, /storage is full/);
  assert.deepEqual(
    effects.map(({ name, hasFailed }) => [name, hasFailed ?? false]).sort(),
    Object.entries({ large: true, small: false }),
  );
  assert(await tab.asksBeforeClosing());
  await tab.switchTo(effects.find(({ hasFailed }) => hasFailed).id);
  assert.match((await tab.status()).trouble, /storage is full/);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: server.url });
  await until(tab, () => studio.status().trouble === undefined);
  await tab.reload();
  assert.equal(await tab.page.evaluate(() => studio.useWork.getState().now.name), 'large');
});

test('a storage that is refused, or that a newer studio wrote, is warned of and left alone', async () => {
  const tab = await unstartedTab();
  await tab.page.evaluate(() => {
    const refuse = () => {
      throw new DOMException('access is denied', 'SecurityError');
    };
    indexedDB.open = refuse;
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(globalThis, name, { get: refuse });
  });
  await tab.connectStorage();
  assert.match((await tab.status()).trouble, /cannot be kept.*access is denied/);
  for (const name of ['fire', 'smoke', 'rain']) await tab.openEffect(name, name);
  await tab.remove((await tab.status()).effects.find(({ name }) => name === 'rain'));
  assert.deepEqual(await textsIn(tab), ['fire', 'smoke']);

  await bystander.evaluate(() => done(records().put({ version: 3 }, 'work')));
  await tab.page.evaluate(() => delete indexedDB.open);
  await tab.sync();
  assert.match((await tab.status()).trouble, /a newer studio saved it/);
  assert.deepEqual(await storedKeys(), ['work']);

  await bystander.evaluate(() => done(records().delete('work')));
  await tab.sync();
  assert.equal((await tab.status()).trouble, undefined);
  assert.deepEqual(await textsIn(await newTab()), ['fire', 'smoke']);
});

const openings = { fire: 0, smoke: 0.5, other: 0.125, rain: 0.75 };
const oldSnapshot = (text) => ({ name: text.split(' ')[0], text, selected: -1, opening: openings[text.split(' ')[0]] });
const withImage = 'fire 2 "data:image/png;base64,iVBORw0KGgo="';

/** As release 0.1 does. */
async function storeVersion1({ work, model }) {
  const value = work && { past: work[0].map(oldSnapshot), now: oldSnapshot(work[1]), future: work[2].map(oldSnapshot) };
  await bystander.evaluate(
    async ([value, model]) => {
      const backdrop = { files: [new File([model], 'model.gltf'), new File([' and its buffer'], 'model.bin')] };
      if (value) await done(records().put({ version: 1, value }, 'work'));
      if (model) await done(records().put({ version: 1, value: { seed: 7, backdrop } }, 'settings'));
    },
    [value, model],
  );
}

const oldWork = [['fire 1', withImage, 'smoke 1', 'other tab', 'smoke 2'], 'smoke 3', ['smoke 4', 'rain 1', 'rain 2']];

async function assertMigrated(tab) {
  const backdrop = 'a castle, and its buffer';
  assert.deepEqual(
    (await tab.all()).map(({ name, text, past, future, backdrop }) => [name, text, past, future, backdrop]),
    [
      ['smoke', 'smoke 3', ['smoke 2', 'smoke 1'], ['smoke 4'], backdrop],
      ['rain', 'rain 2', ['rain 1'], [], backdrop],
      ['other', 'other tab', [], [], backdrop],
      ['fire', withImage, ['fire 1'], [], backdrop],
    ],
  );
  assert.deepEqual([(await tab.open()).text, (await tab.settings()).seed], ['smoke 3', 7]);
}

test('version 1 is migrated whole and once, by two tabs at once, beside a tab of 0.1 that goes on', async () => {
  await storeVersion1({ work: oldWork, model: 'a castle' });
  const tabs = await Promise.all([unstartedTab(), unstartedTab()]);
  await whileStalled(() =>
    Promise.all(tabs.map(({ page }) => page.evaluate(() => void (globalThis.started = studio.connectStorage())))),
  );
  for (const tab of tabs) assert(await tab.page.evaluate(() => globalThis.started));
  for (const tab of tabs) await assertMigrated(tab);
  // Release 0.1 reads this, and says that a newer studio saved it.
  assert.equal(await bystander.evaluate(async () => (await done(records().get('work'))).version), 2);

  const [tab] = tabs;
  await tab.type('here');
  await tab.remove((await tab.status()).effects.find(({ name }) => name === 'other'));
  await storeVersion1({ work: [[...oldWork[0], 'smoke 3'], 'smoke 5', []] });
  await tab.sync();
  assert.deepEqual(await textsIn(tab), [withImage, 'rain 2', 'smoke 3\nhere', 'smoke 5']);
  await storeVersion1({ model: 'a forest' });
  await tab.sync();
  assert.equal((await tab.all())[0].backdrop, 'a forest, and its buffer');
});

test('a migration that is broken off, or has no room, leaves version 1 as it was', async () => {
  await storeVersion1({ work: oldWork, model: 'a castle' });
  const closing = await unstartedTab();
  await closing.page.evaluate(
    () =>
      new Promise((resolve) => {
        // After its second effect, the migration's transaction stays busy until the tab closes.
        const { put, count } = IDBObjectStore.prototype;
        let histories = 0;
        IDBObjectStore.prototype.put = function (value, key) {
          const spin = () => (count.call(this).onsuccess = spin);
          if (key[0] === 'history' && ++histories === 2) resolve(void spin());
          return put.call(this, value, key);
        };
        void studio.connectStorage();
      }),
  );
  await closing.page.close();
  assert.deepEqual(await storedKeys(), ['settings', 'work']);

  const tab = await unstartedTab();
  await tab.page.evaluate(fillStorage);
  await tab.connectStorage();
  assert.match((await tab.status()).trouble, /storage is full/);
  await assertMigrated(tab);
  assert.deepEqual(await storedKeys(), ['settings', 'work']);

  await tab.page.evaluate(() => globalThis.makeRoom());
  await tab.sync();
  assert.equal((await tab.status()).trouble, undefined);
  await assertMigrated(await newTab());
});

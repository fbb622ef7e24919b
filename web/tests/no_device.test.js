// Worlds with no device, in Node.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { checkEffect, createWorld, listShader, memoryInUse } from 'brazier/cpu';
import { PNG } from 'pngjs';
import { root, runCli, temporaryFolder } from './browser.js';

const effectFile = (...emitters) => ({ format: 'brazier-effect', version: 1, emitters });
const viewOf = (world, more) => ({
  camera: world.camera({ position: [0, 0, 10] }, 4 / 3),
  viewport: { width: 160, height: 120 },
  ...more,
});
const checks = join(root, 'tests/kept/checks.png');

async function worldFor(context, options) {
  const world = await createWorld({ backend: 'cpu', log: assert.fail, ...options });
  context.after(() => world.dispose());
  return world;
}

for (const input of ['fire', 'explosion', join(root, 'tests/data/quarks/sub-emitters.json')]) {
  test(`${basename(input)} has the particles that the command dumps`, async (context) => {
    const world = await worldFor(context, { decodeImage: false, log: () => {} });
    (await world.load(input)).play({ seed: 5, time: 0.6 });
    world.update(0);
    const ours = world.readParticles();
    const dump = runCli('dump', input, '--backend', 'cpu', '--seed', '5', '--time', '0.6');
    const native = dump
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert(native.length > 20);
    const key = ({ emitter, id }) => `${emitter} ${id}`;
    const byKey = new Map(ours.map((each) => [key(each), each]));
    assert.deepEqual([...byKey.keys()].sort(), [...new Set(native.map(key))].sort());
    for (const each of native) {
      const { position, size, color } = byKey.get(key(each));
      const wanted = [...each.position, ...each.size, ...each.color];
      [position, size, color]
        .flatMap(Object.values)
        .forEach((value, at) => assert(Math.abs(value - wanted[at]) < 2e-3, `${value}, not ${wanted[at]}`));
    }
  });
}

test('a list has sorted records, and reads them in place', async (context) => {
  const world = await worldFor(context);
  assert.equal(world.backend, 'cpu');
  const puff = await world.load(effectFile({ emit: { count: 1 }, sprite: { blend: 'normal' } }));
  for (const z of [2, -3, 0]) puff.play({ position: [1, 0, z] });
  world.update(0.1);
  const list = world.drawList(viewOf(world, { splits: [11] }));
  assert.deepEqual(
    list.commands.map(({ first, count, blend }) => [first, count, blend]),
    [
      [0, 1, 'premultiplied'],
      [1, 2, 'premultiplied'],
    ],
  );
  const centres = () => {
    const floats = new Float32Array(list.records.buffer, list.records.byteOffset, list.records.length);
    return [0, 16, 32].map((at) => [...floats.subarray(at, at + 3)].map((value) => Math.round(value) + 0));
  };
  const wanted = [
    [1, 0, -13],
    [1, 0, -10],
    [1, 0, -8],
  ];
  assert.deepEqual(centres(), wanted);

  const {
    records,
    commands: [command],
  } = list;
  const held = await memoryInUse();
  assert.equal(world.drawList(viewOf(world, { splits: [11] })), list);
  assert.equal(list.records, records);
  assert.equal(list.commands[0], command);
  assert(records.buffer.byteLength > held, 'it is a view on the engine’s memory');

  // Another world makes that memory grow, which empties the old view.
  const other = await worldFor(context);
  other.drawList(viewOf(other));
  const places = new Float32Array(3 * 2 ** 20);
  const spark = await other.load(effectFile({ emit: { count: 1 } }));
  for (let plays = 0; plays < 8 && records.length > 0; plays++) spark.play({ places });
  assert.equal(records.length, 0);
  assert.deepEqual(centres(), wanted);
  assert.equal(world.drawList(viewOf(world, { options: { effects: false } })).commands.length, 0);
});

test('a list has scenery and lights', async (context) => {
  const world = await worldFor(context);
  const scenery = await world.scenery();
  const [mesh, material] = [world.addMesh(world.shapes.box()), scenery.addMaterial({ roughness: 0.25 })];
  const [seen] = scenery.addEach({ mesh, material }, { positions: [1, 0, 0, 99, 0, 0], userIds: [7, 8] });
  scenery.tween(seen, { position: [1, 2, 0] });
  scenery.addLight({ position: [0, 1, 2], range: 3 });
  scenery.addLight({ position: [0, 1, 1], angle: 30, direction: [2, 0, 0] });
  world.update(0.5);
  const { batches, instances, lights, spotLights } = world.drawList(viewOf(world));
  assert.deepEqual([instances.length, ...instances.subarray(12, 20)], [24, 1, 1, 0, 1, 1, 1, 1, 1]);
  assert.deepEqual([...new BigUint64Array(instances.buffer, instances.byteOffset + 80, 2)], [seen, 7n]);
  assert.deepEqual([lights.length, ...lights.subarray(0, 4)], [8, 0, 1, 2, 3]);
  assert.deepEqual([spotLights.length, spotLights[0].light.position.z, spotLights[0].direction.x], [1, 1, 1]);
  const [batch] = batches;
  assert.deepEqual(
    [batches.length, batch.count, batch.mesh.id, batch.material.id, batch.surface.roughness],
    [1, 1, mesh.id, material.id, 0.25],
  );
  const { positions, indices } = scenery.triangles(batch);
  assert.deepEqual([positions.length, indices.length], [3 * 24, 36]);
});

test('files come from the disk, and only from their own folder', async (context) => {
  const folder = join(temporaryFolder(), 'a #1 100%');
  mkdirSync(join(folder, 'fx'), { recursive: true });
  cpSync(checks, join(folder, 'checks.png'));
  const [inside, outside] = [join(folder, 'in.json'), join(folder, 'fx/out.json')];
  writeFileSync(inside, JSON.stringify(effectFile({ sprite: { texture: 'checks.png' } })));
  writeFileSync(outside, JSON.stringify(effectFile({ sprite: { texture: '../checks.png' } })));
  const logged = [];
  const world = await worldFor(context, { log: (message) => logged.push(message) });
  for (const source of [inside, relative('.', inside), pathToFileURL(inside)])
    assert.deepEqual((await world.load(source)).info.files, [inside, join(folder, 'checks.png')]);
  assert.equal(logged.length, 1);
  assert.match(logged[0], /white; give the option decodeImage/);
  assert.equal((await checkEffect(inside)).emitters.length, 1);
  await assert.rejects(world.load(outside), /outside the asset folder/);
  await assert.rejects(world.load(join(folder, 'none.json')), { code: 'badFile' });
  await (await worldFor(context, { assetFolder: folder, decodeImage: false })).load(outside);
});

test('images are decoded by the function that is given, or else are white', async (context) => {
  const { width, height, data } = PNG.sync.read(readFileSync(checks));
  const loadWith = async (decodeImage) => (await worldFor(context, { decodeImage })).loadImage(checks);
  const decode = (bytes) => ({ width, height, rgba: PNG.sync.read(Buffer.from(bytes)).data });
  assert.deepEqual(await loadWith(decode), { width, height, rgba: new Uint8Array(data) });
  assert.deepEqual(await loadWith(false), { width, height, rgba: new Uint8Array(data.length).fill(255) });
  await assert.rejects(
    loadWith(() => assert.fail('no')),
    /the PNG is damaged/,
  );
  await assert.rejects(
    loadWith(() => ({ width, height, data })),
    /decodeImage must give/,
  );
});

test('a list has what its shader binds, and each image once', async (context) => {
  const world = await worldFor(context, { decodeImage: false });
  (
    await world.load(effectFile({ sprite: { texture: 'checks.png' } }), { path: join(root, 'tests/kept/fx.json') })
  ).play({ time: 1 });
  const list = world.drawList(viewOf(world));
  const [{ width, height, bytes }] = list.atlas.patches;
  assert(list.atlas.isNew && list.looks.isNew && list.uniforms.length > 0);
  assert.equal(bytes.length, 4 * width * height);
  assert(bytes.includes(255));
  assert.deepEqual(world.drawList(viewOf(world)).atlas.patches, []);
  assert(world.drawList(viewOf(world, { since: 0 })).atlas.patches.length > 0);
  const { vertex, fragment } = await listShader('glslEs300');
  assert.deepEqual(
    [vertex, fragment],
    ['vert', 'frag'].map((stage) => readFileSync(join(root, `src/render/cpu/generated/list_es300.${stage}`), 'utf8')),
  );
});

test('what needs a device says so', async (context) => {
  const world = await worldFor(context);
  assert.throws(() => world.draw({}, {}), /without a device; draw its drawList/);
  await assert.rejects(world.replaceDevice({}), /without a device/);
  await assert.rejects(createWorld({}), { code: 'noGpu' });
  await assert.rejects((await import('brazier')).createWorld({ backend: 'cpu' }), /import from "brazier\/cpu"/);
});

test('the manual’s example runs', () => {
  const output = execFileSync(process.execPath, [join(root, 'web/examples/no_device.ts')], { encoding: 'utf8' });
  assert.match(output, /^2\d records in [1-9] commands$/m);
});

test('a frame budget thins a play while frames are slow, and lets it come back', async (context) => {
  const world = await worldFor(context);
  (await world.load(effectFile({ emit: { count: 1000 }, shape: { type: 'sphere' }, size: 0.2 }))).play();
  const shownAfter = (frames, seconds) => {
    for (let frame = 0; frame < frames; frame++) {
      world.noteFrameTime(seconds);
      world.update(1 / 60);
    }
    return world.drawList(viewOf(world)).records.length / 16;
  };
  world.setFrameBudget({ seconds: 1 / 60, leastShare: 0.5 });
  assert(Math.abs(shownAfter(60, 1 / 20) - 550) < 60);
  assert.equal(world.statistics().shownShare, 0.5);
  assert.equal(shownAfter(300, 1 / 120), 1000);
  assert.throws(() => world.setFrameBudget({ seconds: 16.7 }), { code: 'badArgument', message: /seconds/ });
});

test('the quick ways to start and move a play refuse what the ordinary ones do, and change nothing', async (context) => {
  const world = await worldFor(context);
  const dot = await world.load(effectFile({ emit: { count: 1 }, space: 'local' }));
  for (const [options, message] of [
    [{ position: [0, NaN, 0] }, /position/],
    [{ position: [0, 0] }, /position/],
    [{ position: { x: 0, y: '1', z: 0 } }, /position/],
    [{ postion: [0, 0, 0] }, /postion/],
    [{ seed: 'one' }, /seed/],
  ])
    assert.throws(() => dot.play(options), { name: 'BrazierError', message });
  const play = dot.play({ position: [1, 2, 3] });
  assert.throws(() => play.move([Infinity, 0, 0]), { name: 'BrazierError', message: /position/ });
  assert.throws(() => play.teleport([0, 0, 0], undefined, NaN), { name: 'BrazierError', message: /scale/ });
  world.update(0.1);
  assert.deepEqual(
    world.readParticles().map(({ position }) => position),
    [{ x: 1, y: 2, z: 3 }],
  );
});

test('an effect includes a file with its image and an imported effect, and their cues come back', async (context) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'parts'));
  cpSync(checks, join(folder, 'parts/checks.png'));
  const part = effectFile({ emit: { count: 2 }, sprite: { layers: [{ texture: 'checks.png' }] } });
  writeFileSync(join(folder, 'parts/part.json'), JSON.stringify(part));
  const { default: blast } = await import('brazier/effects/explosion-small');
  const include = [{ effect: 'parts/part.json' }, { effect: blast, delay: 1 }];
  writeFileSync(join(folder, 'whole.json'), JSON.stringify({ ...effectFile(), include }));
  const world = await worldFor(context, { decodeImage: false });
  const play = (await world.load(join(folder, 'whole.json'))).play({ position: [1, 2, 3] });
  world.update(0.5);
  assert.deepEqual([world.readParticles().length, world.cues()], [2, []]);
  world.update(0.6);
  const [sound, ...others] = world.cues();
  assert.deepEqual(
    [sound.kind, sound.name, sound.position, sound.play.id],
    ['sound', 'explosion', { x: 1, y: 2, z: 3 }, play.id],
  );
  assert.deepEqual(
    others.map(({ kind }) => kind),
    ['shake', 'flash'],
  );
});

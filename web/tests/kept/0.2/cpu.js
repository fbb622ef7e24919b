// Node.js imports this. `run` resolves if `brazier/cpu` and the ready-made effects are as they were in release 0.2.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BrazierError, checkEffect, createWorld, listShader } from 'brazier/cpu';

const beside = (name) => join(import.meta.dirname, '../../../../tests/kept/0.2', name);
const effectOf = (emitter, more) => ({ format: 'brazier-effect', version: 1, emitters: [emitter], ...more });
const dot = effectOf(
  { emit: { count: 1 }, life: 100, motion: { offset: 'at' }, light: { range: 2 } },
  { parameters: { at: { vector: [1, 1, 0] } } },
);
const viewOf = (world) => ({
  camera: world.camera({ position: [0, 0, 10], target: [0, 0, 0] }, 16 / 9),
  viewport: { width: 1280, height: 720 },
});

/** Each has `color`, and these besides. */
const parameters = {
  'area-marker': ['radius', 'progress'],
  aura: [],
  'burning-ground': ['radius'],
  burning: ['intensity'],
  campfire: ['intensity'],
  candle: [],
  confetti: [],
  'damage-number': ['amount'],
  'dust-motes': ['area', 'intensity'],
  'explosion-small': [],
  'explosion-stylised': [],
  'fireball-impact': [],
  fireball: [],
  fireflies: ['area', 'intensity'],
  fireworks: ['second'],
  flamethrower: ['speed'],
  fog: ['area', 'intensity'],
  footstep: [],
  'frost-nova': [],
  heal: [],
  'hit-flesh': [],
  'hit-metal': [],
  'hit-stone': [],
  'hit-water': [],
  laser: ['from', 'to', 'width'],
  leaves: ['area', 'intensity'],
  'level-up': [],
  lightning: ['from', 'to'],
  'loot-beam': ['height'],
  'muzzle-flash': [],
  'pick-up': [],
  'poison-cloud': ['radius'],
  portal: [],
  'shield-hit': [],
  slash: [],
  'smoke-column': ['intensity', 'breeze'],
  splash: [],
  'steam-vent': ['pressure'],
  stun: [],
  'summoning-circle': [],
  'sword-trail': ['length'],
  thruster: ['throttle'],
  tornado: [],
  tracer: ['distance', 'speed'],
  waterfall: ['width', 'height'],
};

async function findTheLibrary() {
  for (const [name, others] of Object.entries(parameters)) {
    const info = await checkEffect((await import(`brazier/effects/${name}`)).default);
    const lost = ['color', ...others].filter((wanted) => !info.parameters.some((each) => each.name === wanted));
    assert.deepEqual(lost, [], name);
  }
}

async function hearCues(world) {
  const effect = await world.load(beside('effect.json'));
  const play = effect.play({ position: [1, 2, 3], parameters: { power: 3 } });
  world.update(0.4);
  const cues = world.cues().map(({ kind, name, strength, position }) => `${kind} ${name} ${strength} ${position.z}`);
  assert.deepEqual(cues, ['sound boom 1 3', 'shake  3 3', 'flash  1 3']);
  assert.deepEqual([effect.info.emitters.length, play.countParticles()[20], world.cues()], [26, 16, []]);
  assert.throws(() => effect.play({ postion: [0, 0, 0] }), BrazierError);
}

async function steerPlays(world) {
  const play = (await world.load(dot)).play({ scale: [-1, 3, 1], order: 1, catchUp: false });
  assert.deepEqual(play.readParticles()[0].position, { x: -1, y: 3, z: 0 });
  assert(play.set('at', [2, 0, 0]) && play.teleport([1, 0, 0], [0, 0, 0, 1], [-2, 1, 1]) && play.setOrder(2));
  assert(play.setEffect(await world.load(dot)) && play.setLayers(2));
  world.update(0.1);
  assert.deepEqual(play.readParticles()[0].position, { x: -3, y: 0, z: 0 });
  assert.equal(world.drawList({ ...viewOf(world), options: { playLayers: 1 } }).records.length, 0);
  assert(play.hide() && play.inspect().hidden && play.stop('suspend') && play.seek(1) && play.fadeOut(0.5));
  world.update(0.6);
  assert(play.finished);
}

async function listAView(world) {
  (await world.load(dot)).play();
  const scenery = await world.scenery();
  scenery.add({ mesh: world.addMesh(world.shapes.box()), position: [2, 0, 0], userId: 7 });
  world.update(1 / 60);
  const list = world.drawList({ ...viewOf(world), since: 0, signedDepth: false, rowsFromBottom: true });
  assert(list.records instanceof Uint32Array && list.uniforms instanceof Uint8Array && list.looks.isNew);
  assert(list.looks.patches[0].bytes instanceof Uint8Array);
  assert.deepEqual([list.records.length, list.commands[0].count, list.commands[0].blend], [16, 1, 'premultiplied']);
  assert.deepEqual([list.lights.length, ...list.lights.subarray(0, 4)], [8, 1, 1, 0, 2]);
  assert.deepEqual([list.instances.length, list.instances[12]], [24, 2]);
  assert.equal(new BigUint64Array(list.instances.buffer, list.instances.byteOffset, 12)[11], 7n);
  assert.equal(scenery.triangles(list.batches[0]).indices.length, 36);
  assert.equal(world.drawList({ ...viewOf(world), since: list.revision }).looks.patches.length, 0);
  assert.match((await listShader('glslEs300')).vertex, /^#version 300 es/);
  scenery.clear();
  assert.equal(world.statistics().instances, 0);
}

async function keepTheFrameRate(world) {
  (await world.load(effectOf({ emit: { count: 100 } }))).play();
  world.setFrameBudget({ seconds: 1 / 60, leastShare: 0.5 });
  for (let frame = 0; frame < 600; frame++) {
    world.noteFrameTime(0.05);
    world.update(1 / 60);
  }
  assert.equal(world.statistics().shownShare, 0.5);
}

export async function run() {
  await findTheLibrary();
  const world = await createWorld({ backend: 'cpu', decodeImage: false, log: assert.fail });
  assert.equal(world.backend, 'cpu');
  for (const part of [hearCues, steerPlays, listAView, keepTheFrameRate]) {
    await part(world);
    world.stopAll();
  }
  world.dispose();
}

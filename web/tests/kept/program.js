// A page imports this from a server. `run` resolves if all is as it was in release 0.1.
import * as brazier from 'brazier';
import { createBrazier } from 'brazier/three';
import * as THREE from 'three/webgpu';

const beside = (name) => new URL(`../../../tests/kept/${name}`, import.meta.url);
const eye = { position: [0, 5, 8], target: [0, 0, 0], fov: 45 };

function expect(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`${got} is not ${wanted}`);
}

async function inspectFiles() {
  expect(await brazier.kindOf(beside('scene.json')), 'sceneFile');
  expect((await brazier.checkEffect(beside('effect.json'))).emitters.length, 22);
  expect((await brazier.checkScene(beside('scene.json'), { assetFolder: beside('.') })).instances, 94);
  expect([(await brazier.builtinEffects()).includes('fire'), (await brazier.builtinScenes())[0]], [true, 'arena']);
  const refusal = await brazier.convertEffect(beside('effect.json')).catch((error) => error);
  expect([refusal instanceof brazier.BrazierError, refusal.code], [true, 'badFile']);
  expect((await brazier.memoryInUse()) > 0, true);
}

async function steerPlays(world) {
  const effect = await world.load({ format: 'brazier-effect', version: 1, emitters: [{}] });
  await effect.reload(beside('effect.json'));
  world.setBudget('small', 4);
  world.setFocus([0, 0, 0]);
  world.setWind({ x: 1, y: 0, z: 0 });
  world.setTimeScale(1);
  const play = effect.play({ position: [1, 0, 0], seed: 7, parameters: { power: 2, tint: '#f60' } });
  const steered = [play.seek(1), play.teleport([2, 0, 0]), play.move([3, 0, 0], [0, 0, 0, 1], 2), play.setSpeed(2)];
  world.update(0.25);
  expect([...steered, play.set('tint', 0x3399ff), play.pause(), play.stop('gently')].includes(false), false);
  expect([effect.info.name, world.time, play.inspect().time, play.inspect().transform.scale], ['kept', 0.25, 1.5, 2]);
  expect([world.inspect().plays.length, world.events()], [1, []]);
  effect.dispose();
  expect(play.finished, true);
}

async function placeById(world) {
  const registry = world.createRegistry();
  registry.definePreset('mine', await world.load('torch'));
  registry.mapResource('lamp', 'mine');
  expect([registry.add('a', { resource: 'lamp' }), registry.move('a', [1, 0, 0])], ['added', 'moved']);
  expect([registry.find('a').finished, registry.inspect()[0].preset], [false, 'mine']);
  expect([registry.handle({ kind: 'despawn', id: 'a' }), registry.remove('a')], ['removed', 'unknownId']);
  registry.clear();
  registry.dispose();
}

async function arrangeScenery(stage) {
  const { world } = stage;
  const scenery = await world.scenery();
  for (const shape of ['plane', 'disc', 'ring', 'cylinder', 'cone', 'sphere'])
    world.addMesh(world.shapes[shape](), { simplify: true }).dispose();
  world.addMesh(world.shapes.lathe(new Float32Array([0, 0, 1, 1]))).dispose();
  (await scenery.loadModel(beside('wedge.gltf'))).dispose();
  const material = scenery.addMaterial({ stone: {} });
  material.set({ colorMap: { image: await world.loadImage(beside('checks.png')) } });
  const light = scenery.addLight({ intensity: 3 });
  light.set({ range: 4 });
  light.move([0, 3, 0]);
  scenery.setEnvironment({ sun: { shadows: true } });

  const mesh = world.addMesh(world.shapes.box(2));
  const box = scenery.add({ mesh, material });
  scenery.remove(scenery.addEach({ mesh }, { positions: new Float32Array(6) }));
  scenery.set(box, { userId: 7 });
  scenery.setEach([box], { tints: ['#f00'] });
  const picked = scenery.pickPixel(world.camera(eye, 1), { width: 8, height: 8 }, [4, 4]);
  expect([picked.userId, stage.pick(eye, [24, 16]).userId], [7, 7]);
  const tween = scenery.tween(box, { position: [0, 3, 0], duration: 0.5, easing: 'backOut' });
  world.update(1);
  const { distance } = scenery.pick({ origin: [0, 3, 5], direction: [0, 0, -1] });
  expect([scenery.endedTweens()[0].tween === tween, scenery.get(box).position.y, distance], [true, 3, 4]);
  expect(scenery.bounds().max.y >= 4, true);
  scenery.stopTweens(box);
  scenery.remove(box);
  for (const each of [light, material, mesh]) each.dispose();
}

async function shakeFloor(world) {
  const floor = (await world.scenery()).createTileFloor({ columns: 5, rows: 5, size: 1 });
  const ring = floor.quake({ inner: 0, warningSeconds: 0.5 });
  floor.doom([12]);
  floor.drop([13], -9);
  expect([floor.count, ring.length, floor.tileAt(floor.position(12)), floor.state(13)], [25, 16, 12, 'gone']);
  floor.restore(ring);
  floor.restoreAll();
  floor.dispose();
}

async function drawScene(stage) {
  const scene = await stage.world.loadScene(beside('scene.json'), { seed: 1 });
  scene.restart();
  expect([scene.instances('ball').length, scene.floor('tiles').count], [1, 81]);
  stage.draw(eye, { raster: 'quads' });
  stage.drawInset(scene.info.cameras[1].viewpoint, { width: 8, height: 8 });
  stage.present({ bloom: 0 });
  expect([stage.world.statistics().instances, stage.world.deviceLost], [94, false]);
  expect(stage.canvas.toDataURL().length > 1000, true);
}

async function drawInThree(device) {
  const renderer = new THREE.WebGPURenderer({ device });
  const effects = await createBrazier(renderer);
  const torch = new THREE.Object3D();
  const scene = new THREE.Scene().add(effects, torch);
  const surface = effects.addGeometry(new THREE.BoxGeometry());
  const play = effects.playOn(torch, await effects.load('altar'), { surface, time: 1 });
  torch.position.x = 2;
  effects.jumped(torch);
  effects.drawOptions = { raster: 'quads' };
  effects.update(0.1);
  renderer.render(scene, new THREE.PerspectiveCamera().translateZ(9));
  expect([play.inspect().transform.position.x, effects.world.statistics().drawCalls], [2, 1]);
  effects.dispose();
}

export async function run() {
  await inspectFiles();
  const text = await (await fetch(beside('functions.wgsl'))).text();
  const canvas = Object.assign(document.createElement('canvas'), { width: 48, height: 32 });
  const stage = await brazier.createStage(canvas, { functions: { text }, log: () => undefined });
  await steerPlays(stage.world);
  await placeById(stage.world);
  await arrangeScenery(stage);
  await shakeFloor(stage.world);
  await drawScene(stage);
  await drawInThree(stage.world.device);
  stage.dispose();
}

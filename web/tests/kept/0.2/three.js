// A page bundles this. `run` resolves if `brazier/three` is as it was in release 0.2.
import portal from 'brazier/effects/portal';
import { createBrazier, defineEffect } from 'brazier/three';
import * as THREE from 'three';
import { expect, newView } from './kit.js';

const square = defineEffect({
  parameters: { tint: '#f00', at: { vector: [0, 0, 0] } },
  emitters: [
    { emit: { count: 1 }, life: 2, size: 1, color: 'tint', motion: { offset: 'at' }, sprite: { look: 'plain' } },
  ],
});
const box = new THREE.BoxGeometry();
const white = new THREE.MeshBasicMaterial();
const at = (x, y) => new THREE.Matrix4().setPosition(x, y, 0);

function hitAt(object, x, y) {
  const raycaster = new THREE.Raycaster(new THREE.Vector3(x + 0.1, y + 0.2, 10), new THREE.Vector3(0, 0, -1));
  return raycaster.intersectObject(object)[0];
}

async function playOnObjects({ brazier, scene, colorsAt }) {
  const effect = await brazier.load(square);
  const torch = new THREE.Object3D();
  scene.add(torch);
  torch.position.x = 2;
  torch.scale.x = -1;
  const play = brazier.playOn(torch, effect, { position: [1, 0, 0] });
  brazier.update(0.1);
  expect(colorsAt([1, 0], [3, 0]), ['r', '']);
  torch.position.y = 2;
  brazier.jumped(torch);
  play.set('tint', 'lime');
  brazier.update(0.1);
  expect(colorsAt([1, 0], [1, 2]), ['', 'g']);
  torch.visible = false;
  brazier.update(0.1);
  expect(colorsAt([1, 2]), ['']);
  torch.visible = true;
  scene.remove(torch);
  for (let frame = 0; frame < 3; frame++) brazier.update(2);
  expect([play.finished, colorsAt([1, 2])], [true, ['']]);
  scene.add(torch);
  brazier.update(0.1);
  expect([play.finished, colorsAt([1, 2])], [false, ['g']]);
  play.stop();

  torch.rotation.z = Math.PI;
  const parameters = { at: new THREE.Vector3(1, 1, 0), tint: new THREE.Color('blue') };
  brazier.playOn(torch, effect, { inheritRotation: false, inheritScale: false, parameters });
  effect.play({ direction: [-1, 0, 0], parameters: { at: [0, 3, 0] } });
  effect.play({ rotation: new THREE.Euler(0, 0, Math.PI), scale: [1, 3, 1], parameters: { at: [0, 1, 0] } });
  effect.play({ matrix: at(3, -3) });
  brazier.update(0.1);
  expect(colorsAt([3, 3], [-3, 0], [0, -3], [3, -3]), ['b', 'r', 'r', 'r']);
}

async function writeEffectsInCode({ brazier, scene, colorsAt }) {
  const texture = new THREE.DataTexture(new Uint8Array([0, 255, 255, 255]), 1, 1);
  const emitter = { emit: { count: 1 }, life: 9, size: 1, mesh: box, sprite: { texture, look: 'plain' } };
  const effect = await brazier.load(defineEffect({ emitters: [emitter] }));
  effect.play();
  brazier.update(0.1);
  expect(colorsAt([0, 0]), ['gb']);
  await effect.update((draft) => {
    draft.emitters[0].color = new THREE.Color('yellow');
  });
  brazier.drawOptions = { halfResolution: true };
  brazier.update(0.1);
  expect(colorsAt([0, 0]), ['g']);
  brazier.drawOptions = { halfResolution: false };
  expect(await effect.update({ emitters: [{ sise: 1 }] }).catch((error) => error.code), 'badFile');

  const dots = await brazier.load(defineEffect({ emitters: [{ emit: { count: 20 }, shape: box }] }));
  const hero = new THREE.Mesh(new THREE.PlaneGeometry(), white);
  hero.position.z = -5;
  scene.add(hero);
  const surface = brazier.addGeometry(new THREE.PlaneGeometry().translate(0, 0, 3));
  const plays = [brazier.playOn(hero, dots, { surface: hero }), dots.play({ surface })];
  brazier.update(0.1);
  const depths = plays.map((play) => play.readParticles().map(({ position }) => position.z));
  expect(depths, [Array(20).fill(-5), Array(20).fill(3)]);
  scene.remove(hero);

  const gate = (await brazier.load(portal)).play({ time: 2, parameters: { color: '#20c0ff' } });
  brazier.update(0.1);
  expect(gate.readParticles().length > 0, true);
}

function placeProps({ brazier, scene, colorsAt }) {
  const rocks = brazier.createInstancedMesh(box, white, 1).addLevel(40);
  scene.add(rocks);
  for (let id = 0; id < 3; id++) rocks.setMatrixAt(id, at(2 * id - 2, 0));
  rocks.setColorAt(0, new THREE.Color('red'));
  rocks.setVisibleAt(1, false);
  rocks.setValueAt(2, 'glow', [1, 0, 0]);
  const added = rocks.addInstance(at(0, -2));
  const ended = [];
  rocks.addEventListener('tweenend', ({ instanceId }) => ended.push(instanceId));
  rocks.tween(2, { position: [0, 2, 0], relative: true, duration: 0.5, easing: 'backOut' });
  brazier.update(1);
  expect(colorsAt([-2, 0], [0, 0], [2, 2], [0, -2]), ['r', '', 'rgb', 'rgb']);
  expect([added, rocks.count, ended, hitAt(rocks, 2, 2).instanceId], [3, 4, [2], 2]);
  expect(rocks.getMatrixAt(2, new THREE.Matrix4()), at(2, 2));
  expect(rocks.getColorAt(0, new THREE.Color()).toArray(), [1, 0, 0]);
  rocks.deleteInstance(added);
  brazier.update(0);
  expect(colorsAt([0, -2], [2, 2]), ['', 'rgb']);
  rocks.maxDistance = 5;
  expect(colorsAt([2, 2]), ['']);
  scene.remove(rocks);
  rocks.dispose();
}

async function animateACrowd({ brazier, scene, colorsAt }) {
  const hand = Object.assign(new THREE.Mesh(box, white), { name: 'hand' });
  const raise = new THREE.AnimationClip('Raise', 1, [
    new THREE.VectorKeyframeTrack('hand.position', [0, 1], [0, 0, 0, 0, 3, 0]),
  ]);
  const army = brazier.instance({ scene: new THREE.Group().add(hand), animations: [raise] });
  scene.add(army);
  const ids = [army.addInstance(at(-2, 0)), army.addInstance(at(2, 0))];
  const sword = new THREE.Mesh(box, new THREE.MeshBasicMaterial({ color: 'blue' }));
  sword.position.x = 1;
  army.attachAt(ids[0], 'hand', sword);
  const parameters = { at: [1, 0, 0] };
  brazier.playOn(army.jointAt(ids[1], 'hand'), await brazier.load(square), { inheritRotation: false, parameters });
  const ended = [];
  army.addEventListener('clipend', ({ instanceId }) => ended.push(instanceId));
  army.bakeClip('Raise');
  army.playClip(ids[0], 'Raise', { loop: false, speed: 4, fade: 0.1 });
  army.playClip(ids[1], raise, { time: 0.25 });
  brazier.update(0.25 + 1 / 6);
  expect(colorsAt([-2, 3], [-1, 3], [2, 2], [3, 2], [2, 0]), ['rgb', 'b', 'rgb', 'r', '']);
  expect([ended, army.getClipAt(ids[1]).time, hitAt(army, 2, 2).part.name], [[0], 2 / 3, 'hand']);
  army.detachAt(ids[0], sword);
  army.stopClips(ids, { fade: 0 });
  army.setPartVisibleAt(ids[1], 'hand', false);
  brazier.update(0.1);
  expect(colorsAt([-2, 0], [-1, 0], [2, 0]), ['rgb', '', '']);
  scene.remove(army);
  army.dispose();
}

function batchAScene({ brazier, scene, renderer, colorsAt }) {
  const meshes = [-2, 0, 2].map((x) => new THREE.Mesh(box, white).translateX(x));
  const group = new THREE.Group().add(...meshes);
  scene.add(group);
  const batch = brazier.batch(group);
  meshes[0].position.y = 2;
  brazier.update(0.1);
  expect(colorsAt([-2, 0], [-2, 2], [2, 0]), ['', 'rgb', 'rgb']);
  expect([renderer.info.render.calls < 3, hitAt(group, 2, 0).object === meshes[2]], [true, true]);
  batch.setBatched(meshes[1], false);
  expect([meshes[0].isMesh, meshes[1].isMesh], [false, true]);
  batch.dispose();

  const still = brazier.batch(group, { static: true });
  meshes[2].visible = false;
  still.refresh(meshes[2]);
  brazier.update(0.1);
  expect([colorsAt([0, 0], [2, 0]), group.children.includes(meshes[0])], [['rgb', ''], false]);
  still.dispose();
  expect(group.children.length, 3);
  scene.remove(group);
}

function shakeAFloor({ brazier, scene }) {
  const floor = brazier.createTileFloor({ material: white, columns: 5, rows: 5, size: 1 });
  scene.add(floor);
  expect([floor.count, floor.tileAt([0, 0, 0]), floor.positionOf(13).toArray()], [25, 12, [1, 0, 0]]);
  const doomed = floor.quake({ inner: 2, seed: 1 });
  brazier.update(0.1);
  expect([doomed.length, floor.state(0)], [18, 'doomed']);
  brazier.update(10);
  expect(floor.state(0), 'gone');
  floor.restore(doomed);
  expect(floor.state(0), 'solid');
}

export async function run() {
  const view = newView();
  const brazier = await createBrazier(view.renderer, { lights: 0, tuning: {} });
  view.scene.add(brazier);
  expect(brazier.backend.startsWith('cpu'), true);
  for (const part of [playOnObjects, writeEffectsInCode, placeProps, animateACrowd, batchAScene, shakeAFloor]) {
    await part({ ...view, brazier });
    brazier.world.stopAll();
  }
}

import type { Effect } from 'brazier';
import type { Brazier, Model } from 'brazier/three';
import * as THREE from 'three';

const matrix = new THREE.Matrix4();

export function addRocks(
  brazier: Brazier,
  scene: THREE.Scene,
  geometry: THREE.BufferGeometry,
  material: THREE.Material,
) {
  const rocks = brazier.createInstancedMesh(geometry, material).addLevel(40);
  for (let id = 0; id < 10_000; id++) rocks.setMatrixAt(id, matrix.setPosition(id % 100, 0, id / 100));
  rocks.castShadow = true;
  scene.add(rocks);
  rocks.tween(7, { position: [0, 2, 0], relative: true, duration: 0.5, easing: 'backOut' });
  return rocks;
}

export function addArmy(brazier: Brazier, scene: THREE.Scene, knight: Model, sword: THREE.Object3D, fire: Effect) {
  const army = brazier.instance(knight).addLevel(30);
  for (let rank = 0; rank < 1000; rank++) {
    const id = army.addInstance(matrix.setPosition(rank % 40, 0, rank / 40));
    army.playClip(id, 'Walk', { time: Math.random() });
    army.attachAt(id, 'hand', sword);
  }
  scene.add(army);

  brazier.playOn(army.jointAt(7, 'hand'), fire, { inheritRotation: false });
  army.playClip(7, 'Attack', { loop: false, fade: 0.2 });
  army.addEventListener('clipend', ({ instanceId }) => army.playClip(instanceId, 'Walk', { fade: 0.2 }));
  return army;
}

export function addFloor(brazier: Brazier, scene: THREE.Scene, material: THREE.Material) {
  const floor = brazier.createTileFloor({ material, columns: 40, rows: 40 });
  scene.add(floor);
  floor.quake({ inner: 50, seed: 1 });
  return floor;
}

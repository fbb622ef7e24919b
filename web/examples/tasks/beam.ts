import laser from 'brazier/effects/laser';
import * as THREE from 'three';
import { brazier, onFrame, scene } from './game.ts';

const metal = new THREE.MeshLambertMaterial({ color: '#8d99ad' });
const turret = new THREE.Mesh(
  new THREE.ConeGeometry(0.3, 0.8).translate(0, -0.4, 0),
  metal,
);
turret.position.set(-2, 0.8, 0);
const drone = new THREE.Mesh(new THREE.OctahedronGeometry(0.25), metal);
drone.position.set(1.8, 1.5, 0);
scene.add(turret, drone);

// The play has no position of its own, so `from` and `to` are places in the world.
const effect = await brazier.load(laser);
const beam = effect.play({
  parameters: { from: turret.position, to: drone.position, width: 0.15 },
});

let time = 0;
onFrame((seconds) => {
  time += seconds;
  drone.position.set(1.8, 1.5 + 0.6 * Math.sin(2 * time), Math.sin(time));
  // Brazier copies the vector, so set it again whenever it changes.
  beam.set('to', drone.position);
});

import type { Play } from 'brazier';
import swordTrail from 'brazier/effects/sword-trail';
import * as THREE from 'three';
import { brazier, onFrame, scene } from './game.ts';

// The sword's origin is its hilt, and its blade runs along Y.
const bladeLength = 1.3;
const sword = new THREE.Mesh(
  new THREE.BoxGeometry(0.07, bladeLength, 0.02).translate(0, bladeLength / 2, 0),
  new THREE.MeshLambertMaterial({ color: '#e0e6f0' }),
);
sword.position.set(0, 0.8, 1);
scene.add(sword);

const trail = await brazier.load(swordTrail);

const swingSeconds = 0.35;
let sinceSwing = Infinity;
let play: Play | undefined;

function beginSwing() {
  sinceSwing = 0;
  sword.rotation.z = 1.5;
  play = brazier.playOn(sword, trail, {
    parameters: { length: bladeLength, color: '#2c8cff' },
  });
}

onFrame((seconds) => {
  sinceSwing += seconds;
  if (sinceSwing > 1.2) beginSwing();
  else if (sinceSwing < swingSeconds)
    sword.rotation.z = 1.5 - (3 * sinceSwing) / swingSeconds;
  // A gentle stop adds no more to the trail, and lets what is there fade.
  else play?.stop('gently');
});

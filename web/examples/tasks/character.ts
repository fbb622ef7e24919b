import aura from 'brazier/effects/aura';
import burning from 'brazier/effects/burning';
import * as THREE from 'three';
import { brazier, onFrame, scene } from './game.ts';
import { makeKnight } from './knight.ts';

function addKnight(x: number) {
  const { scene: knight, animations } = makeKnight();
  knight.position.x = x;
  scene.add(knight);
  const mixer = new THREE.AnimationMixer(knight);
  mixer.clipAction(animations[0] as THREE.AnimationClip).play();
  onFrame((seconds) => {
    mixer.update(seconds);
    knight.rotateY(0.5 * seconds);
  });
  return knight;
}

// Around a character: the effect stands at the model's origin, and goes where that
// goes.
brazier.playOn(addKnight(-1.8), await brazier.load(aura));

// On a bone: the flame follows the hand, but stays upright and keeps its own size.
const hand = addKnight(0).getObjectByName('hand') as THREE.Object3D;
brazier.playOn(hand, await brazier.load('fire'), {
  inheritRotation: false,
  inheritScale: false,
});

// All over the body: particles are born on the model's own triangles, as they move.
const victim = addKnight(1.8);
const flames = brazier.playOn(victim, await brazier.load(burning), { surface: victim });

addEventListener('pointerdown', () => flames.stop('gently'));

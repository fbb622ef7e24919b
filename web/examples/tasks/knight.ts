// A knight of boxes, 1.8 metres tall. It stands in for a model of yours from
// GLTFLoader.
import * as THREE from 'three';

const armour = new THREE.MeshLambertMaterial({ color: '#c4c8d0' });

/** A box that hangs from a joint at (x, y). */
function limb(name: string, x: number, y: number, width: number, length: number) {
  const box = new THREE.BoxGeometry(width, length, 0.2).translate(0, -length / 2, 0);
  return Object.assign(new THREE.Mesh(box, armour), { name })
    .translateX(x)
    .translateY(y);
}

/** Swings a joint forward and back, once a second. */
function swing(name: string, radians: number) {
  const turn = (angle: number) =>
    new THREE.Quaternion().setFromEuler(new THREE.Euler(angle)).toArray();
  const turns = [radians, -radians, radians].flatMap(turn);
  return new THREE.QuaternionKeyframeTrack(`${name}.quaternion`, [0, 0.5, 1], turns);
}

export function makeKnight() {
  const hand = Object.assign(new THREE.Object3D(), { name: 'hand' }).translateY(-0.65);
  const scene = new THREE.Group().add(
    limb('head', 0, 1.8, 0.24, 0.27),
    limb('body', 0, 1.5, 0.46, 0.65),
    limb('leftLeg', 0.13, 0.85, 0.19, 0.85),
    limb('rightLeg', -0.13, 0.85, 0.19, 0.85),
    limb('leftArm', 0.32, 1.48, 0.14, 0.65),
    limb('rightArm', -0.32, 1.48, 0.14, 0.65).add(hand),
  );
  const strides = [
    swing('leftLeg', 0.5),
    swing('rightLeg', -0.5),
    swing('leftArm', -0.5),
    swing('rightArm', 0.5),
  ];
  const walk = new THREE.AnimationClip('Walk', 1, strides);
  const attack = new THREE.AnimationClip('Attack', 1, [swing('rightArm', 1.5)]);
  return { scene, animations: [walk, attack] };
}

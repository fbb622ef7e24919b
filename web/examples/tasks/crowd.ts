import * as THREE from 'three';
import { brazier, camera, scene } from './game.ts';
import { makeKnight } from './knight.ts';

camera.position.set(0, 3.5, 5.5);
camera.lookAt(0, 0.7, -3);

const army = brazier.instance(makeKnight());
scene.add(army);

const spear = new THREE.Mesh(
  new THREE.BoxGeometry(0.04, 2, 0.04).translate(0, 0.5, 0.12),
  new THREE.MeshLambertMaterial({ color: '#c09050' }),
);
const matrix = new THREE.Matrix4();
for (let row = 0; row < 25; row++) {
  for (let column = -20; column < 20; column++) {
    const id = army.addInstance(matrix.setPosition(1.5 * column, 0, -2 * row));
    army.setColorAt(id, new THREE.Color(column < 0 ? '#ff9080' : '#90b8ff'));
    // Each begins at another time in the clip, so that they are not in step.
    army.playClip(id, 'Walk', { time: Math.random() });
    army.attachAt(id, 'hand', spear);
  }
}

// The knight in the middle of the front row carries a flame.
brazier.playOn(army.jointAt(20, 'hand'), await brazier.load('fire'), {
  inheritRotation: false,
});

// A knight who is clicked attacks once, and then walks again.
const raycaster = new THREE.Raycaster();
addEventListener('pointerdown', ({ clientX, clientY }) => {
  const pointer = new THREE.Vector2(
    (2 * clientX) / innerWidth - 1,
    1 - (2 * clientY) / innerHeight,
  );
  raycaster.setFromCamera(pointer, camera);
  const id = raycaster.intersectObject(army)[0]?.instanceId;
  if (id !== undefined) army.playClip(id, 'Attack', { loop: false, fade: 0.2 });
});
army.addEventListener('clipend', ({ instanceId }) =>
  army.playClip(instanceId, 'Walk', { fade: 0.2 }),
);

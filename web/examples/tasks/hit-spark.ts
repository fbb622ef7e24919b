import hitMetal from 'brazier/effects/hit-metal';
import * as THREE from 'three';
import { brazier, camera, ground, scene } from './game.ts';

const crate = new THREE.Mesh(
  new THREE.BoxGeometry(1.6, 1.6, 1.6),
  new THREE.MeshLambertMaterial({ color: '#56657a' }),
);
crate.position.set(0.4, 0.8, 0);
crate.rotation.y = -0.9;
scene.add(crate);

// Load an effect once, and play it for every hit.
const spark = await brazier.load(hitMetal);
const raycaster = new THREE.Raycaster();

addEventListener('pointerdown', ({ clientX, clientY }) => {
  const pointer = new THREE.Vector2(
    (2 * clientX) / innerWidth - 1,
    1 - (2 * clientY) / innerHeight,
  );
  raycaster.setFromCamera(pointer, camera);
  const [hit] = raycaster.intersectObjects([crate, ground]);
  if (!hit?.face) return;

  // three.js gives the normal in the object's own space, so turn it into the world's.
  const normal = hit.face.normal.clone().transformDirection(hit.object.matrixWorld);
  spark.play({ position: hit.point, direction: normal });
});

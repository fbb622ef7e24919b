import { createBrazier } from 'brazier/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 360);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, 640 / 360).translateZ(1.5);
const scene = new THREE.Scene();

const brazier = await createBrazier(renderer);
scene.add(brazier);
(await brazier.load('fire')).play({ position: [0, -0.25, 0] });

let before = 0;
renderer.setAnimationLoop((now) => {
  brazier.update((now - before) / 1000);
  before = now;
  renderer.render(scene, camera);
});

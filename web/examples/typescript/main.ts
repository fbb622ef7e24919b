import { createBrazier } from 'brazier/three';
import * as THREE from 'three';
import { flame } from './flame.js';
import stars from './stars.json' with { type: 'json' };

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(0, 0.5, 3);

const brazier = await createBrazier(renderer);
scene.add(brazier);

const effect = await brazier.load(flame);
effect.play({ position: [-0.8, 0, 0], parameters: { wind: new THREE.Vector3(-1, 0, 0) } });

(await brazier.load(stars)).play({ position: [0.8, 0.5, 0] });

addEventListener('click', () => {
  void effect.update((draft) => {
    for (const emitter of draft.emitters) emitter.sprite = { look: 'star' };
  });
});

let before = performance.now();
renderer.setAnimationLoop((now) => {
  brazier.update((now - before) / 1000);
  renderer.render(scene, camera);
  before = now;
});

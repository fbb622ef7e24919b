import { createBrazier } from 'brazier/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') as HTMLCanvasElement });
renderer.toneMapping = THREE.ACESFilmicToneMapping;
const camera = new THREE.PerspectiveCamera(50, 4 / 3).translateZ(2);
const torch = new THREE.Mesh(
  new THREE.CylinderGeometry(0.08, 0.03, 0.5),
  new THREE.MeshBasicMaterial({ color: 0x443322 }),
);
const scene = new THREE.Scene().add(torch);

const brazier = await createBrazier(renderer);
scene.add(brazier);
brazier.playOn(torch, await brazier.load('fire'), { position: [0, 0.25, 0] });

let before = performance.now();
renderer.setAnimationLoop((now) => {
  torch.position.x = 0.4 * Math.sin(now / 1000);
  brazier.update((now - before) / 1000);
  renderer.render(scene, camera);
  before = now;
});

// The smallest three.js game that has Brazier in it: a camera, lights, the ground and a
// loop.
import { createBrazier } from 'brazier/three';
import * as THREE from 'three';

export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.setPixelRatio(devicePixelRatio);
document.body.append(renderer.domElement);

export const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 2, 4.5);
camera.lookAt(0, 1, 0);

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

export const scene = new THREE.Scene();
scene.background = new THREE.Color('#151a24');
scene.fog = new THREE.Fog('#151a24', 10, 60);
const sun = new THREE.DirectionalLight('#ffffff', 1.5);
sun.position.set(2, 4, 3);
export const ground = new THREE.Mesh(
  new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: '#4a505c' }),
);
scene.add(sun, new THREE.HemisphereLight('#bcd0ff', '#403830', 1), ground);

// Brazier, 1 of 2: make it once, and add it to the scene.
export const brazier = await createBrazier(renderer);
scene.add(brazier);

const steps: ((seconds: number) => void)[] = [];

/** Calls `step` in each frame, with the seconds since the frame before. */
export function onFrame(step: (seconds: number) => void) {
  steps.push(step);
}

let before: number | undefined;
renderer.setAnimationLoop((now) => {
  const seconds = Math.min((now - (before ?? now)) / 1000, 0.1);
  before = now;
  for (const step of steps) step(seconds);
  // Brazier, 2 of 2: update it after your objects have moved, and before you render.
  brazier.update(seconds);
  renderer.render(scene, camera);
});

import * as THREE from 'three';
import { drawScene } from './scene.js';

const renderer = new THREE.WebGLRenderer();
// What later releases do by default.
if (Number(THREE.REVISION) < 150) {
  Object.assign(renderer, { outputEncoding: 3001, physicallyCorrectLights: true });
  THREE.ColorManagement.legacyMode = false;
}
globalThis.drawn = drawScene(THREE, renderer);

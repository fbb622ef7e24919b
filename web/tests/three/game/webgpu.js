import * as THREE from 'three/webgpu';
import { drawScene } from './scene.js';

async function settingsFor(mode) {
  if (mode !== 'compatibility') return { forceWebGL: mode === 'fallback' };
  return { device: await (await navigator.gpu.requestAdapter({ featureLevel: mode })).requestDevice() };
}

globalThis.drawn = settingsFor(location.hash.slice(1)).then((settings) =>
  drawScene(THREE, new THREE.WebGPURenderer(settings)),
);

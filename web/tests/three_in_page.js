// A three.js scene for the tests' page: a fire in the middle, seen from the front.
import { createBrazier } from 'brazier/three';
import * as THREE from 'three/webgpu';
import { effectFile, newCanvas, sharedDevice } from './in_page.js';

export { THREE, createBrazier };

export const nextFrame = () => new Promise(requestAnimationFrame);

/** A red square of this size, which hides what is behind it. */
export const square = (size) =>
  effectFile({ emit: { count: 1 }, size, color: '#ff0000', sprite: { look: 'plain', blend: 'normal' } });

export function box(x, z, material) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(1, 2, 0.01), new THREE.MeshBasicMaterial(material));
  mesh.position.set(x, 0.3, z);
  return mesh;
}

export async function setUp(settings = {}, change = () => undefined) {
  const renderer = new THREE.WebGPURenderer({
    canvas: newCanvas(),
    device: await sharedDevice(),
    alpha: false,
    ...settings,
  });
  change(renderer);
  const logged = [];
  const effects = await createBrazier(renderer, { log: (line) => logged.push(line) });
  const scene = new THREE.Scene().add(effects);
  const camera = new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 50).translateY(0.3).translateZ(1.5);
  const shoot = async (render = () => renderer.render(scene, camera)) => {
    await nextFrame();
    effects.update(1 / 60);
    render();
    return renderer.domElement.toDataURL();
  };
  (globalThis.kept ??= []).push(effects); // So that the next need not compile its shaders.
  return { renderer, effects, scene, camera, shoot, logged };
}

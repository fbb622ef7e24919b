// What the programs of this folder share.
import * as THREE from 'three';

/** Numbers are compared to two decimal places. */
export function expect(actual, expected) {
  const rounded = (_, value) => (typeof value === 'number' ? Math.round(100 * value) / 100 : value);
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value, rounded));
  if (got !== wanted) throw new Error(`${got} is not ${wanted}`);
}

/** Which channels are bright, as in 'rg', in a view from -4 to 4 that has just been drawn. */
export function colorAt(renderer, x, y) {
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  const [column, row] = [(x / 8 + 0.5) * gl.drawingBufferWidth, (y / 8 + 0.5) * gl.drawingBufferHeight];
  gl.readPixels(column, row, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return [...'rgb'].filter((_, channel) => pixel[channel] > 127).join('');
}

export function flatCamera() {
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4, 0.1, 100);
  camera.position.z = 10;
  return camera;
}

export function newView() {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('black');
  const camera = flatCamera();
  const colorsAt = (...points) => {
    renderer.render(scene, camera);
    return points.map(([x, y]) => colorAt(renderer, x, y));
  };
  return { renderer, scene, colorsAt };
}

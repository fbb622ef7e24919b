// Runs in a page. It draws a sprite whose image is all but clear, so brightly that any colour which decoding lost shows.
import * as THREE from 'three';

const eye = { position: [0, 0, 2], target: [0, 0, 0] };
const effectWith = (texture, level) => ({
  format: 'brazier-effect',
  version: 1,
  emitters: [
    { emit: { count: 1 }, life: 9, size: 1.6, color: [level, level, level], sprite: { texture, blend: 'additive' } },
  ],
});
const newCanvas = () => Object.assign(document.createElement('canvas'), { width: 96, height: 96 });

async function onStage(backend, texture) {
  const { createStage } = await import('brazier/both');
  const stage = await createStage(newCanvas(), { backend });
  (await stage.world.load(effectWith(texture, 5))).play({ time: 1 });
  stage.draw(eye);
  stage.present({ bloom: 0 });
  return stage.canvas.toDataURL();
}

async function inWebGl(texture) {
  const { createBrazier } = await import('brazier/three');
  const renderer = new THREE.WebGLRenderer({ canvas: newCanvas() });
  const brazier = await createBrazier(renderer);
  (await brazier.load(effectWith(texture, 30))).play({ time: 1 });
  brazier.update(0);
  renderer.render(new THREE.Scene().add(brazier), new THREE.PerspectiveCamera().translateZ(2));
  return renderer.domElement.toDataURL();
}

/** A picture from each way to draw. */
export async function drawEveryWay(texture) {
  return {
    webgl: await inWebGl(texture),
    webgpu: await onStage('webgpu', texture),
    cpu: await onStage('cpu', texture),
  };
}

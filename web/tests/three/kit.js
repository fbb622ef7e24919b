// In the page: a small game on each of three.js's renderers.
import { createBrazier } from 'brazier/three';
import * as THREE from 'three';
import { effectFile, newCanvas, sharedDevice } from '../in_page.js';

export { THREE, createBrazier };

const nextFrame = () => new Promise(requestAnimationFrame);

async function webGpuRenderer(settings) {
  const { WebGPURenderer } = await import('three/webgpu');
  return new WebGPURenderer({ alpha: false, ...settings });
}

async function compatibleDevice() {
  const adapter = await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' });
  return adapter.requestDevice();
}

const renderers = {
  webgl(settings) {
    const renderer = new THREE.WebGLRenderer(settings);
    if ('outputEncoding' in renderer && !('outputColorSpace' in renderer)) {
      renderer.outputEncoding = THREE['sRGB' + 'Encoding'];
      Object.assign(THREE.ColorManagement, THREE.REVISION < 150 ? { legacyMode: false } : { enabled: true });
    }
    return renderer;
  },
  fallback: (settings) => webGpuRenderer({ forceWebGL: true, ...settings }),
  compatibility: async (settings) =>
    webGpuRenderer({ device: await (compatibleDevice.made ??= compatibleDevice()), ...settings }),
  webgpu: async (settings) => webGpuRenderer({ device: await sharedDevice(), ...settings }),
};

/** One plain square that lasts. */
export const square = (sprite = {}, more = {}) =>
  effectFile({
    emit: { count: 1 },
    size: 0.2,
    color: '#ff0000',
    sprite: { look: 'plain', blend: 'normal', ...sprite },
    ...more,
  });

export function slab([x, y, z], [width, height], material) {
  const mesh = new THREE.Mesh(
    new THREE.BoxGeometry(width, height, 0.001),
    material.isMaterial ? material : new THREE.MeshBasicMaterial(material),
  );
  mesh.position.set(x, y, z);
  return mesh;
}

const games = [];

/** `kind` is one of `renderers`, or a renderer. The camera is 1.5 m in front of the origin, and sees about 1.9 m by 1.4 m there. */
export async function newGame(kind, settings = {}, options = {}) {
  const { outputColorSpace, ...parameters } = settings;
  const renderer = kind.isRenderer ? kind : await renderers[kind]({ canvas: newCanvas(), ...parameters });
  if (outputColorSpace) renderer.outputColorSpace = outputColorSpace;
  const logged = [];
  const effects = await createBrazier(renderer, { log: (line) => logged.push(line), ...options });
  const scene = new THREE.Scene().add(effects);
  const camera = new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 50).translateZ(1.5);
  const game = {
    renderer,
    effects,
    scene,
    camera,
    logged,
    async play(file, options) {
      return (await effects.load(file)).play({ seed: 1, time: 1, speed: 0, ...options });
    },
    /** Draws the scene into a target, and then one of its textures onto the canvas. */
    show(target, map, render = () => renderer.render(scene, camera)) {
      renderer.setRenderTarget(target);
      render();
      renderer.setRenderTarget(null);
      const screen = new THREE.Mesh(
        new THREE.PlaneGeometry(2, 2),
        new THREE.MeshBasicMaterial({ map, side: THREE.DoubleSide }),
      );
      if (!renderer.isWebGLRenderer) screen.scale.y = -1;
      renderer.render(screen, new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
    },
    async shoot(render = () => renderer.render(scene, game.camera)) {
      await nextFrame();
      effects.update(1 / 60);
      render();
      return renderer.domElement.toDataURL();
    },
  };
  games.push(game);
  return game;
}

/**
 * A green board hides the left half of a fire. At the upper right, a soft red square is half faded against a black wall.
 * At the lower right, heat ripples the edge of a blue board.
 */
export async function newYard(kind, settings, options) {
  const game = await newGame(kind, settings, options);
  game.scene.add(
    slab([-0.5, 0, 0.3], [1, 2], { color: 0x004000 }),
    slab([0.6, 0.4, -0.25], [0.7, 0.5], { color: 0 }),
    slab([0.9, -0.45, -0.25], [0.4, 0.5], { color: 0x0000ff }),
  );
  await game.play('fire', { position: [0, -0.3, 0] });
  await game.play(square({ soft: 0.5 }), { position: [0.55, 0.35, 0] });
  game.heat = await game.play(
    effectFile({ emit: { count: 1 }, size: 0.4, sprite: { distortion: 0.08, falloff: 0.3 } }),
    {
      position: [0.6, -0.39, 0],
    },
  );
  return game;
}

/** A browser keeps only a few WebGL contexts. */
export async function endGames() {
  for (const { renderer, effects } of games.splice(0)) {
    // One on WebGPU is kept, so that the next need not compile its shaders.
    if (effects.backend.startsWith('webgpu')) (globalThis.kept ??= []).push(effects);
    else effects.dispose();
    if (renderer.isWebGLRenderer) renderer.dispose();
    if (renderer.backend?.isWebGLBackend) renderer.onDeviceLost = () => undefined;
    renderer.getContext?.().getExtension?.('WEBGL_lose_context')?.loseContext();
  }
}

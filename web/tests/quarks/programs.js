// Runs the programs, on whichever library a bundler has made "three.quarks" be.
import * as THREE from 'three';
import { BatchedRenderer } from 'three.quarks';
import * as behaviors from './behaviors.js';
import * as games from './games.js';
import * as shapes from './shapes.js';

const programs = { ...shapes, ...behaviors, ...games };
const frames = 72;

export const names = Object.keys(programs);

/** Its scene after the last frame. three.quarks has no seed of its own. */
export function run(name) {
  let state = 1;
  const { random } = Math;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  try {
    const scene = new THREE.Scene();
    const batchRenderer = new BatchedRenderer();
    scene.add(batchRenderer);
    const beforeFrame = programs[name](scene, batchRenderer);
    for (let frame = 0; frame < frames; frame++) {
      beforeFrame?.(frame);
      batchRenderer.update(1 / 60);
      scene.updateMatrixWorld();
    }
    return scene;
  } finally {
    Math.random = random;
  }
}

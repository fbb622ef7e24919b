// The CPU cost of three.quarks for copies of one export, all begun at once. Usage: node quarks_files.ts FILE COPIES
import { readFileSync } from 'node:fs';
import { Scene } from 'three';
import { BatchedRenderer, ParticleEmitter, ParticleSystem, QuarksLoader } from 'three.quarks';
import { copiesFrames, frameSeconds, placeOfCopy } from './sampling.ts';

// three.js asks the document for an element to load each image into. Nothing is drawn, so none need ever load.
const nothing = () => undefined;
Object.assign(globalThis, {
  document: { createElementNS: () => ({ addEventListener: nothing, removeEventListener: nothing }) },
});

const [file = '', copies] = process.argv.slice(2);
const text = readFileSync(file, 'utf8').replaceAll(/"data:[^"]*"/g, '""');
const scene = new Scene();
const renderer = new BatchedRenderer();
const systems: ParticleSystem[] = [];
scene.add(renderer);
for (let copy = 0; copy < Number(copies); copy++) {
  const root = new QuarksLoader().parse(JSON.parse(text));
  root.position.set(...placeOfCopy(copy));
  root.traverse((node) => {
    if (node instanceof ParticleEmitter && node.system instanceof ParticleSystem) systems.push(node.system);
  });
  scene.add(root);
}
scene.updateMatrixWorld(true);
for (const system of systems) renderer.addSystem(system);

let [milliseconds, particles] = [0, 0];
for (let frame = 0; frame < copiesFrames; frame++) {
  const began = performance.now();
  renderer.update(frameSeconds);
  milliseconds += performance.now() - began;
  for (const system of systems) particles += system.particleNum;
}
console.log(JSON.stringify({ cpu_ms: milliseconds / copiesFrames, particles: particles / copiesFrames }));

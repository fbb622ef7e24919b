// It runs as it is in Node.js, and in a browser with no WebGPU.
import { createWorld } from 'brazier/cpu';

const world = await createWorld({ backend: 'cpu' });
(await world.load('fire')).play();
const view = {
  camera: world.camera({ position: [0, 0.5, 1.5], target: [0, 0.25, 0] }, 16 / 9),
  viewport: { width: 1280, height: 720 },
};

world.update(1 / 60);
const list = world.drawList(view);
console.log(`${list.records.length / 16} records in ${list.commands.length} commands`);

// Instances and crowds in the game's own materials, on each of three.js's renderers.
import { testBatches } from './three/batches.js';
import { testCrowds } from './three/crowds.js';
import { testInstanceCalls } from './three/instance_calls.js';
import { testGpuCulling } from './three/instance_culling.js';
import {
  testHabits,
  testInstancePictures,
  testMotionVectors,
  testNodeMaterials,
  testShaderMaterials,
} from './three/instance_pictures.js';
import { rendererOf } from './three/pages.js';

for (const renderer of [rendererOf('webgl'), rendererOf('webgl', 'three-r147')]) {
  testInstancePictures(renderer);
  testShaderMaterials(renderer);
}
for (const renderer of [rendererOf('webgpu'), rendererOf('fallback'), rendererOf('webgpu', 'three-r171')]) {
  testInstancePictures(renderer);
  testNodeMaterials(renderer);
}
for (const testSome of [testInstanceCalls, testCrowds, testBatches]) testSome(rendererOf('webgl'));
for (const kind of ['webgl', 'webgpu']) testHabits(rendererOf(kind));
testMotionVectors(rendererOf('webgpu'));
testGpuCulling(rendererOf('webgpu')); // Last, since other renderers of a page draw black after one with reversed depth.

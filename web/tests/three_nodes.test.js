// The adapter in three.js's WebGPURenderer, where it draws lists with a node material.
import { testBelonging } from './three/belonging.js';
import { testCosts } from './three/costs.js';
import { rendererOf } from './three/pages.js';
import { testViews } from './three/views.js';

for (const renderer of [
  rendererOf('fallback'),
  rendererOf('compatibility'),
  rendererOf('webgpu', 'three-r171'),
  rendererOf('fallback', 'three-r171'),
]) {
  testViews(renderer);
  testBelonging(renderer);
}
testCosts(rendererOf('fallback'));

// The adapter in three.js's WebGLRenderer, of its oldest release and its newest.
import { testBelonging } from './three/belonging.js';
import { testCosts } from './three/costs.js';
import { testFollowing } from './three/following.js';
import { rendererOf } from './three/pages.js';
import { testViews } from './three/views.js';

for (const renderer of [rendererOf('webgl'), rendererOf('webgl', 'three-r147')]) {
  testViews(renderer);
  testBelonging(renderer);
  testCosts(renderer);
}
testFollowing(rendererOf('webgl'));

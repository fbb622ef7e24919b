// The adapter in three.js's WebGPURenderer, where it has compute shaders.
import { testBelonging } from './three/belonging.js';
import { testCompute } from './three/compute.js';
import { rendererOf } from './three/pages.js';
import { testViews } from './three/views.js';

const renderer = rendererOf('webgpu');
testCompute(renderer);
testViews(renderer);
testBelonging(renderer);

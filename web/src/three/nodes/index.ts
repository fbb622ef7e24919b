// What a game downloads only if it has a WebGPURenderer.
import type { WebGPURenderer } from 'three/webgpu';
import { NodeInstancing } from './node_instancing.js';
import { NodeShading } from './node_shading.js';

export const partsFor = (renderer: WebGPURenderer) => ({
  shading: new NodeShading(renderer),
  instancing: new NodeInstancing(renderer),
});

// What a game downloads only if it has a WebGLRenderer.
import type { WebGLRenderer } from 'three';
import { WebGlInstancing } from './webgl_instancing.js';
import { WebGlShading } from './webgl_shading.js';

export const partsFor = (renderer: WebGLRenderer) => ({
  shading: new WebGlShading(renderer),
  instancing: new WebGlInstancing(renderer),
});

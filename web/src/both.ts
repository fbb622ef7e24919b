// "brazier/both": both back ends, for a page that draws the CPU's lists with Brazier's own WebGPU renderer.
export * from './index.js';
export { listShader } from './list_shader.js';

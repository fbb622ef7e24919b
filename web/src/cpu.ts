// "brazier/cpu": the CPU back end alone, which makes draw lists and needs no WebGPU.
export { BrazierError } from './core/errors.js';
export * from './inspect.js';
export { listShader } from './list_shader.js';
export { createWorld } from './world.js';
export type * from './index.js';

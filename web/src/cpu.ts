// "brazier/cpu": the CPU back end alone, which makes draw lists and needs no WebGPU. It reads no scenes or models.
export { BrazierError } from './core/errors.js';
export { builtinEffects, checkEffect, memoryInUse } from './inspect.js';
export { listShader } from './list_shader.js';
export { createWorld } from './world.js';
export type * from './index.js';

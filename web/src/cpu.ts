// "brazier/cpu": the CPU back end alone, which makes draw lists and needs no WebGPU. It reads no scenes or models.
export { BrazierError } from './core/errors.js';
export { defineEffect } from './files/definition.js';
export { builtinEffects, checkEffect, memoryInUse } from './inspect.js';
export { listShader } from './list_shader.js';
export { createWorld } from './world.js';
/** @internal For brazier/quarks. */
export { createWorldNow } from './world.js';
export type * from './index.js';

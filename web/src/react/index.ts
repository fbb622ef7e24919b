// "brazier/react": effects as components of React Three Fiber 8 or 9.
export { defineEffect } from '../files/definition.js';
export { Effect, type EffectProps } from './effect.js';
export { type ShotOptions, useBrazier, useEffectPlayer, useLoadedEffect } from './hooks.js';
export { Brazier, type BrazierProps } from './provider.js';

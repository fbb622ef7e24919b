import type { AnimationClip, Object3D } from 'three';

/** Those of the game's release of three.js. Early ones have no map of events. */
type OwnEvents = Object3D extends Object3D<infer Events> ? Events : never;

/** They are sent from `brazier.update`. */
export type InstanceEvents = OwnEvents & {
  tweenend: { instanceId: number; tween: number };
  clipend: { instanceId: number; clip: AnimationClip };
};

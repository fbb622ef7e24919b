// What a back end leaves out of an effect, in an author's words.
import type { EffectInfo } from 'brazier';

/** By the world's warning. */
const caveats: [RegExp, string][] = [
  [/pass through the depth buffer/, 'On WebGL 2, particles pass through a depth collider, here as in a game.'],
  [/^the function /, 'WebGL 2 runs no WGSL, so the effect plays without its functions, here as in a game.'],
];

export function caveatsOf({ warnings }: EffectInfo): string[] {
  return caveats.filter(([sign]) => warnings.some((warning) => sign.test(warning))).map(([, caveat]) => caveat);
}

// What the preview leaves out of an effect, in an author's words.
import type { EffectInfo } from 'brazier';
import { listed } from '../document/file_names.ts';
import type { Wgsl } from '../document/functions.ts';
import type { Backend } from '../document/settings.ts';

function functionsCaveat(lacking: string[], backend: Backend, wgsl: Wgsl | null): string {
  const subject = `This effect plays without the WGSL ${lacking.length > 1 ? 'functions' : 'function'} ${listed(lacking)}`;
  if (backend === 'webgl') return `${subject}: WebGL 2 runs none, here as in a game.`;
  return `${subject}${wgsl ? `, which ${wgsl.name} lacks` : ''}. Drop its .wgsl file here.`;
}

/** `lacking` are the functions that it was loaded without. */
export function caveatsOf({ warnings }: EffectInfo, lacking: string[], backend: Backend, wgsl: Wgsl | null): string[] {
  const caveats = lacking.length > 0 ? [functionsCaveat(lacking, backend, wgsl)] : [];
  if (warnings.some((warning) => warning.includes('pass through the depth buffer')))
    caveats.push('On WebGL 2, particles pass through a depth collider, here as in a game.');
  return caveats;
}

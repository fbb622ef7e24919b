// Starts the back end that was chosen, or else the other. Each is kept, so that going back to it is quick.
import { create } from 'zustand';
import { type Backend, messageOf } from '../document/settings.ts';
import { Photographer } from './photographer.ts';
import type { Preview } from './preview.ts';
import { Showreel } from './showreel.ts';
import { WebGpuPreview } from './webgpu_preview.ts';

export interface Venue {
  preview: Preview;
  photographer: Photographer;
  showreel: Showreel;
}

export const backendNames = { webgpu: 'WebGPU', webgl: 'WebGL 2' };

/** Why a back end cannot be had. */
export const useRefusals = create<Partial<Record<Backend, string>>>(() => ({
  webgpu:
    'gpu' in navigator
      ? undefined
      : `This ${isSecureContext ? 'browser has no WebGPU' : 'page needs HTTPS for WebGPU'}`,
  webgl: 'WebGL2RenderingContext' in globalThis ? undefined : 'This browser has no WebGL 2',
}));

export const mayHavePreview = (): boolean => {
  const { webgpu, webgl } = useRefusals.getState();
  return webgpu === undefined || webgl === undefined;
};

const starters: Record<Backend, () => Promise<Preview>> = {
  webgpu: () => WebGpuPreview.create(),
  // three.js and the CPU back end are downloaded only now.
  webgl: async () => (await import('./webgl_preview.ts')).WebGlPreview.create(),
};
const venues: Partial<Record<Backend, Venue>> = {};

async function start(backend: Backend): Promise<Venue> {
  const preview = await starters[backend]();
  const photographer = new Photographer(await preview.companion());
  return { preview, photographer, showreel: new Showreel(photographer) };
}

/** Undefined if there is neither. Make one call at a time. */
export async function venueFor(wanted: Backend): Promise<Venue | undefined> {
  for (const backend of wanted === 'webgl' ? (['webgl', 'webgpu'] as const) : (['webgpu', 'webgl'] as const)) {
    if (useRefusals.getState()[backend] !== undefined) continue;
    try {
      return (venues[backend] ??= await start(backend));
    } catch (error) {
      useRefusals.setState({ [backend]: messageOf(error) });
    }
  }
  return undefined;
}

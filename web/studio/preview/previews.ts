// Starts the back end that was chosen, or else the other. Each is kept, so that going back to it is quick.
import { BrazierError } from 'brazier';
import { create } from 'zustand';
import type { Wgsl } from '../document/functions.ts';
import { type Backend, messageOf, report, useSettings } from '../document/settings.ts';
import { Photographer } from './photographer.ts';
import type { Preview } from './preview.ts';
import { Showreel } from './showreel.ts';
import { WebGpuPreview } from './webgpu_preview.ts';

export interface Venue {
  preview: Preview;
  photographer: Photographer;
  showreel: Showreel;
  /** The functions that its worlds were made with. */
  wgsl: Wgsl | null;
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

const starters: Record<Backend, (wgsl: Wgsl | null) => Promise<Preview>> = {
  webgpu: (wgsl) => WebGpuPreview.create(wgsl),
  // three.js and the CPU back end are downloaded only now.
  webgl: async () => (await import('./webgl_preview.ts')).WebGlPreview.create(),
};
const venues: Partial<Record<Backend, Venue>> = {};

/** Those that other functions have replaced. A player may still be on one. */
const retired: Venue[] = [];

async function start(backend: Backend, wgsl: Wgsl | null): Promise<Venue> {
  const preview = await starters[backend](wgsl);
  const photographer = new Photographer(await preview.companion());
  return { preview, photographer, showreel: new Showreel(photographer), wgsl };
}

/** A world takes its functions only as it is made. If it refuses them, those that were in use stay. */
async function venueOf(backend: Backend): Promise<Venue> {
  const wgsl = backend === 'webgpu' ? useSettings.getState().wgsl : null;
  const known = venues[backend];
  if (known && known.wgsl?.text === wgsl?.text) return known;
  try {
    const venue = (venues[backend] = await start(backend, wgsl));
    if (known) retired.push(known);
    return venue;
  } catch (error) {
    if (!wgsl || (error instanceof BrazierError && error.code === 'noGpu')) throw error;
    report(`Not used: ${messageOf(error)}`);
    if (useSettings.getState().wgsl === wgsl) useSettings.setState({ wgsl: known?.wgsl ?? null });
    return venueOf(backend);
  }
}

export async function closeRetired(): Promise<void> {
  for (const { preview, photographer, showreel } of retired.splice(0)) {
    await showreel.close();
    await photographer.close();
    preview.dispose();
  }
}

/** Undefined if there is neither. Make one call at a time. */
export async function venueFor(wanted: Backend): Promise<Venue | undefined> {
  for (const backend of wanted === 'webgl' ? (['webgl', 'webgpu'] as const) : (['webgpu', 'webgl'] as const)) {
    if (useRefusals.getState()[backend] !== undefined) continue;
    try {
      return await venueOf(backend);
    } catch (error) {
      useRefusals.setState({ [backend]: messageOf(error) });
      // Many browsers lack WebGPU, but this was asked for by name.
      if (wanted === 'webgl' && backend === wanted) report(error);
    }
  }
  return undefined;
}

// What the preview is doing now. None of it is kept.
import type { EffectInfo } from 'brazier';
import { create } from 'zustand';
import { emittersOf, placeAfter } from '../document/effect_edits.ts';
import { backdropId } from '../document/history.ts';
import { useWork } from '../document/work.ts';
import { type Orbit, type Point, restingOrbit } from './orbit.ts';
import type { laps } from './poses.ts';
import type { Figures } from './preview.ts';
import type { Problem } from './problems.ts';

/** What carries the first copy. */
export interface Ride {
  lap: keyof typeof laps;
  /** The model's, or -1 for none. */
  clip: number;
  /** A number is one of the model's joints. */
  seat: 'beside' | 'surface' | number;
  /** It takes the rotation of what carries it. */
  turns: boolean;
}

interface Playback {
  /** Neither back end can be had. */
  unavailable?: boolean;
  /** What this back end leaves out of the backdrop, and of the effect. */
  backdropCaveat?: string;
  effectCaveats?: string[];
  /** The GPU has gone, and the preview waits for another. */
  lost: boolean;
  /** Of the last text that was good. */
  info?: EffectInfo;
  /** What is wrong with the text as it is. */
  problem?: Problem;
  statistics?: Figures;
  /** It is still looking for a view of an effect that has just been opened, and draws nothing until then. */
  framing?: boolean;
  /** The gallery is over it, and needs the GPU. */
  covered?: boolean;
  time: number;
  playing: boolean;
  copies: number;
  muted: number[];
  soloed: number[];
  orbit: Orbit;
  /** Of the first copy, from where its ride puts it. */
  place: Point;
  ride: Ride;
  /** The backdrop is a model, and no scene. */
  hasModel?: boolean;
}

export const usePlayback = create<Playback>(() => ({
  lost: false,
  time: 0,
  playing: true,
  copies: 1,
  muted: [],
  soloed: [],
  orbit: restingOrbit,
  place: [0, 0, 0],
  ride: { lap: 'Still', clip: -1, seat: 'beside', turns: false },
}));

// Solo and mute stay with their emitters, however the list changes.
let listed = emittersOf(useWork.getState().file);
useWork.subscribe(({ file, opening }, before) => {
  const isAnother = opening !== before.opening;
  if (!file && !isAnother) return;
  const [earlier, later] = [listed, (listed = emittersOf(file))];
  for (const list of ['muted', 'soloed'] as const) {
    const places = usePlayback.getState()[list];
    const moved = isAnother
      ? []
      : places.map((place) => placeAfter(place, earlier, later)).filter((place) => place >= 0);
    if (moved.join() !== places.join()) usePlayback.setState({ [list]: moved });
  }
});

// Clips and joints are numbers in one model.
useWork.subscribe(({ now }, before) => {
  if (backdropId(now.backdrop) === backdropId(before.now.backdrop)) return;
  usePlayback.setState(({ ride }) => ({ ride: { ...ride, clip: -1, seat: 'beside' } }));
});

export const frameSeconds = 1 / 60;

const pageSeconds = 5;

/** The seconds that the timeline shows: all of an effect that ends, or a page of one that does not. */
export function pageAt({ time, info }: Pick<Playback, 'time' | 'info'>): { start: number; end: number } {
  if (info?.duration !== undefined) return { start: 0, end: Math.max(info.duration, 0.1) };
  const end = pageSeconds * Math.max(Math.ceil(time / pageSeconds), 1);
  return { start: end - pageSeconds, end };
}

export function isHidden(place: number): boolean {
  const { muted, soloed } = usePlayback.getState();
  return soloed.length > 0 ? !soloed.includes(place) : muted.includes(place);
}

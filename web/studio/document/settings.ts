// How every effect is shown. None of this is in its file.
import { create } from 'zustand';
import type { Wgsl } from './functions.ts';

export const backgrounds = { Night: '#0b0d12', Black: '#000000', Slate: '#3a4150', Day: '#a9bfd6' };

export type Backend = 'webgpu' | 'webgl';

export interface Settings {
  /** That which is wanted. Where it cannot be had, the preview takes the other. */
  backend: Backend;
  /** The functions that effects can name. */
  wgsl: Wgsl | null;
  background: keyof typeof backgrounds;
  grid: boolean;
  bounds: boolean;
  overdraw: boolean;
  showsText: boolean;
  loop: boolean;
  speed: number;
  seed: number;
}

export const useSettings = create<Settings>(() => ({
  backend: 'webgpu',
  wgsl: null,
  background: 'Night',
  grid: true,
  bounds: false,
  overdraw: false,
  showsText: true,
  loop: true,
  speed: 1,
  seed: 0,
}));

/** What the user may want next. */
export interface Offer {
  text: string;
  choices: { name: string; choose: () => void }[];
  /** It stands only while the effect is at this revision. */
  revision: string;
}

interface Notices {
  offer?: Offer;
  /** A scene or model, first of its `files`, that cannot be shown until the rest have come. */
  waiting?: { files: File[]; lacks: string[] };
  /** What went wrong, as with a file or a link. It stays until it is dismissed. */
  failure?: string;
  /** What has just been done. It fades. */
  news?: { text: string };
}

export const useNotices = create<Notices>(() => ({}));

export function announce(text: string): void {
  useNotices.setState({ news: { text } });
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function report(error: unknown): void {
  useNotices.setState({ failure: messageOf(error) });
}

// How the effect is shown. None of this is in its file.
import { create } from 'zustand';

export const backgrounds = { Night: '#0b0d12', Black: '#000000', Slate: '#3a4150', Day: '#a9bfd6' };

/** A built-in scene, or the files of a scene or model, of which the first is the main one. */
export type Backdrop = { builtin: string } | { files: File[] };

export interface Settings {
  background: keyof typeof backgrounds;
  backdrop: Backdrop | null;
  grid: boolean;
  bounds: boolean;
  overdraw: boolean;
  showsText: boolean;
  loop: boolean;
  speed: number;
  seed: number;
}

export const useSettings = create<Settings>(() => ({
  background: 'Night',
  backdrop: null,
  grid: true,
  bounds: false,
  overdraw: false,
  showsText: true,
  loop: true,
  speed: 1,
  seed: 0,
}));

interface Notices {
  /** Why a file, a link or the storage could not be used. It stays until it is dismissed. */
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

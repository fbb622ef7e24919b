// The player, for the controls that steer it. Until it has started, they do nothing.
import { create } from 'zustand';
import { report, useSettings } from '../document/settings.ts';
import { frameSeconds, pageAt, usePlayback } from './playback.ts';
import { Player } from './player.ts';
import { closeRetired, venueFor } from './previews.ts';

export const usePlayer = create<{ player?: Player; isStarting: boolean }>(() => ({ isStarting: true }));

async function followSettings(): Promise<void> {
  usePlayer.setState({ isStarting: true });
  const venue = await venueFor(useSettings.getState().backend);
  const { player } = usePlayer.getState();
  if (!venue) usePlayback.setState({ unavailable: true });
  else if (venue.preview !== player?.preview) usePlayer.setState({ player: new Player(venue, await player?.close()) });
  usePlayer.setState({ isStarting: false });
  if (venue) await closeRetired();
}

export function startPlayer(): void {
  let turn = followSettings().catch(report);
  useSettings.subscribe((now, before) => {
    if (now.backend !== before.backend || now.wgsl !== before.wgsl) turn = turn.then(followSettings).catch(report);
  });
}

export function seek(time: number): void {
  usePlayer.getState().player?.seek(time);
}

export function pause(): void {
  usePlayback.setState({ playing: false });
}

export function scrub(time: number): void {
  pause();
  seek(time);
}

export function step(frames: number): void {
  const { time, info } = usePlayback.getState();
  scrub(Math.min(Math.max(Math.round(time / frameSeconds) + frames, 0) * frameSeconds, info?.duration ?? Infinity));
}

export function togglePlaying(): void {
  const { playing, time, info } = usePlayback.getState();
  if (!playing && time === pageAt({ time, info }).end) seek(0);
  usePlayback.setState({ playing: !playing });
}

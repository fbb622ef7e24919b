// The player, for the controls that steer it. Until it has started, they do nothing.
import { create } from 'zustand';
import { messageOf } from '../document/settings.ts';
import { frameSeconds, pageAt, usePlayback } from './playback.ts';
import { Player } from './player.ts';

export const usePlayer = create<{ player?: Player }>(() => ({}));

export function startPlayer(canvas: HTMLCanvasElement): void {
  Player.create(canvas).then(
    (player) => usePlayer.setState({ player }),
    (error: unknown) => usePlayback.setState({ unavailable: `${messageOf(error)}.` }),
  );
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

// Turns, pans and zooms the view, by mouse, keys and touch.
import { useRef } from 'react';
import { mergeProps, useMove } from 'react-aria';
import { metresPerPixel, panned, turned, zoomed } from '../preview/orbit.ts';
import { usePlayback } from '../preview/playback.ts';

type Finger = [x: number, y: number];

function spreadOf([ax, ay]: Finger, [bx, by]: Finger): number {
  return Math.max(Math.hypot(ax - bx, ay - by), 1);
}

/** `height` is the view's, in pixels. */
export function useOrbitControls(height: number) {
  const fingers = useRef(new Map<number, Finger>());
  const zoom = (factor: number) => usePlayback.setState(({ orbit }) => ({ orbit: zoomed(orbit, factor) }));
  const move = (across: number, down: number, pans: boolean) => {
    usePlayback.setState(({ orbit }) => {
      const metres = metresPerPixel(orbit.distance, height);
      return { orbit: pans ? panned(orbit, across * metres, down * metres) : turned(orbit, across / 150, down / 150) };
    });
  };
  const followFinger = (id: number, to: Finger) => {
    const from = fingers.current.get(id);
    if (!from) return;
    fingers.current.set(id, to);
    const [, other] = [...fingers.current].find(([otherId]) => otherId !== id) ?? [];
    if (!other) return;
    // The point between two fingers moves half as far as one of them.
    move((to[0] - from[0]) / 2, (to[1] - from[1]) / 2, true);
    zoom(spreadOf(from, other) / spreadOf(to, other));
  };
  const { moveProps } = useMove({
    onMove: ({ deltaX, deltaY, shiftKey, pointerType }) => {
      const gain = pointerType === 'keyboard' ? 15 : 1;
      if (fingers.current.size < 2) move(gain * deltaX, gain * deltaY, shiftKey);
    },
  });
  const own: React.ComponentProps<'div'> = {
    onWheel: ({ deltaY, deltaMode }) => zoom(Math.exp(deltaY * (deltaMode === 0 ? 0.001 : 0.03))),
    onKeyDown: ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && '+=-'.includes(key)) zoom(key === '-' ? 1.2 : 1 / 1.2);
    },
    onPointerDown: ({ button, currentTarget, pointerId, pointerType, clientX, clientY }) => {
      currentTarget.focus();
      if (pointerType === 'touch') fingers.current.set(pointerId, [clientX, clientY]);
      if (button !== 0) currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove: ({ buttons, movementX, movementY, pointerId, clientX, clientY }) => {
      if (buttons > 1) move(movementX, movementY, true);
      followFinger(pointerId, [clientX, clientY]);
    },
    onPointerUp: ({ pointerId }) => fingers.current.delete(pointerId),
    onPointerCancel: ({ pointerId }) => fingers.current.delete(pointerId),
    onContextMenu: (event) => event.preventDefault(),
  };
  return mergeProps(own, moveProps);
}

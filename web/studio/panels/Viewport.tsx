import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { DragHandle } from '../controls/DragHandle.tsx';
import { useSettings } from '../document/settings.ts';
import { useWork } from '../document/work.ts';
import { drawBox, drawGrid, gridStep } from '../preview/guides.ts';
import { add, axesOf, metresPerPixel, pixelOf, seenFrom } from '../preview/orbit.ts';
import { usePlayback } from '../preview/playback.ts';
import { useRefusals } from '../preview/previews.ts';
import { usePlayer } from '../preview/transport.ts';
import { Notices } from './Notices.tsx';
import { useOrbitControls } from './orbit_controls.ts';
import { emitterColor } from './Timeline.tsx';
import { CopiesSlider, OverdrawLegend, Statistics, ViewTools } from './ViewportTools.tsx';

interface Size {
  width: number;
  height: number;
}

const inPixels = ({ width, height }: Size): Size => ({
  width: Math.round(width * devicePixelRatio),
  height: Math.round(height * devicePixelRatio),
});

function Guides({ size }: { size: Size }) {
  const [below, above] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const orbit = usePlayback((state) => state.orbit);
  const place = usePlayback((state) => state.place);
  const emitters = usePlayback(({ info }) => info?.emitters);
  const selected = useWork(({ now }) => now.selected);
  const backdrop = useWork(({ now }) => now.backdrop);
  const { grid, bounds, background, overdraw } = useSettings();
  const isLight = background === 'Day' && !overdraw;
  const hasGrid = grid && !(backdrop && 'builtin' in backdrop);
  useEffect(() => {
    const [gridPen, boxPen] = [below, above].map(({ current }) => current?.getContext('2d'));
    if (!gridPen || !boxPen) return;
    for (const pen of [gridPen, boxPen]) {
      pen.reset();
      pen.lineWidth = devicePixelRatio;
    }
    if (hasGrid) drawGrid(gridPen, orbit, isLight ? '#6f839a' : background === 'Slate' ? '#747e94' : '#434b5c');
    for (const [number, emitter] of (bounds ? (emitters ?? []) : []).entries()) {
      boxPen.globalAlpha = selected < 0 || selected === number ? 0.9 : 0.25;
      if (emitter.bounds) drawBox(boxPen, orbit, emitter.bounds, place, emitterColor(number));
    }
  });
  return (
    <>
      {/* Blended so that whatever is brighter than the grid hides it. */}
      <canvas ref={below} {...inPixels(size)} style={{ mixBlendMode: isLight ? 'darken' : 'lighten' }} aria-hidden />
      <canvas ref={above} {...inPixels(size)} aria-hidden />
      {hasGrid && !overdraw && <span className="floating scale">Grid {Number(gridStep(orbit).toPrecision(1))} m</span>}
    </>
  );
}

/** Moves the play as a game would, along the ground or, with Shift, up and down. */
function EmitterHandle({ size }: { size: Size }) {
  const orbit = usePlayback((state) => state.orbit);
  const place = usePlayback((state) => state.place);
  const seen = seenFrom(orbit, place);
  if (seen[2] <= 0) return null;
  const [left, top] = pixelOf(seen, size.width, size.height);
  const metres = metresPerPixel(seen[2], size.height);
  const toward = [Math.sin(orbit.yaw), 0, Math.cos(orbit.yaw)] as [number, number, number];
  const foreshortening = Math.sign(orbit.pitch || 1) * Math.max(Math.abs(Math.sin(orbit.pitch)), 0.3);
  return (
    <DragHandle
      label="Move the emitter; with Shift, up and down"
      className="emitter-handle"
      style={{ left, top }}
      onGrab={() => (across, down, shift) => {
        const sideways = add(place, axesOf(orbit).right, across * metres);
        usePlayback.setState({
          place: shift
            ? add(sideways, [0, -1, 0], down * metres)
            : add(sideways, toward, (down * metres) / foreshortening),
        });
      }}
    />
  );
}

function Curtain() {
  const unavailable = usePlayback((state) => state.unavailable);
  const lost = usePlayback((state) => state.lost);
  const { isStarting } = usePlayer();
  const refusals = useRefusals();
  if (isStarting) return <p className="curtain">Compiling shaders…</p>;
  if (lost)
    return (
      <p className="curtain" role="status">
        The GPU was lost. The preview goes on as soon as there is another.
      </p>
    );
  if (!unavailable) return null;
  return (
    <div className="curtain" role="alert">
      <h2>There is no preview</h2>
      <p>
        {refusals.webgpu}. {refusals.webgl}.
      </p>
      <p>
        The preview needs a browser with WebGL 2 or WebGPU, with graphics acceleration on. You can still edit and save.
      </p>
    </div>
  );
}

export function Viewport() {
  const holder = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 1, height: 1 });
  const overdraw = useSettings((state) => state.overdraw);
  const { player } = usePlayer();
  const framing = usePlayback((state) => state.framing);
  const controls = useOrbitControls(size.height);
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight })).observe(element);
  }, []);
  useLayoutEffect(() => {
    if (!player) return;
    holder.current?.replaceChildren(player.preview.canvas);
    player.resize(inPixels(size));
  }, [player, size]);
  return (
    <section className="viewport" aria-label="Viewport" aria-busy={framing}>
      <div
        className="stage"
        role="application"
        tabIndex={0}
        aria-label="Preview. Arrow keys turn it, with Shift they pan, and plus and minus zoom."
        {...controls}
      >
        <div ref={holder} />
        {player && <Guides size={size} />}
      </div>
      {player && <EmitterHandle size={size} />}
      <ViewTools />
      <Statistics />
      <CopiesSlider />
      {overdraw && <OverdrawLegend />}
      <Curtain />
      <Notices />
    </section>
  );
}

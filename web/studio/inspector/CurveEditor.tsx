import { useRef, useState } from 'react';
import { DragHandle } from '../controls/DragHandle.tsx';
import { tidy } from '../document/json.ts';
import { KeyFields, type ShowsFields, removeKey } from './KeyFields.tsx';
import { type Curve, type Key, widestGap } from './curves.ts';
import { type Place, write } from './place.ts';

const steps = 96;

interface Frame {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

function frameOf(curve: Curve): Frame {
  const xs = curve.handles.map(({ x }) => x);
  const ys = curve.handles.map(({ y }) => y);
  const [bottom, top] = [Math.min(0, ...ys), Math.max(0, ...ys)];
  return { left: Math.min(0, ...xs), right: Math.max(1, ...xs), bottom, top: top > bottom ? top : 1 };
}

/** Drag its keys, or double-click to add one. */
export function CurveEditor({
  place,
  kind,
  Field,
}: { place: Place<Key[]>; kind: (keys: Key[]) => Curve } & ShowsFields) {
  const curve = kind(place.value);
  const plot = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  const [added, setAdded] = useState<{ handle: number }>();
  // The axes hold still during a drag.
  const [held, hold] = useState<Frame>();
  const { left, right, bottom, top } = held ?? frameOf(curve);
  const selected = Math.min(chosen, place.value.length - 1);
  const across = (x: number) => (100 * (x - left)) / (right - left);
  const down = (y: number) => (100 * (top - y)) / (top - bottom);
  const xs = Array.from({ length: steps + 1 }, (_, step) => left + ((right - left) * step) / steps);
  const line = [...xs, ...curve.handles.map(({ x }) => x)]
    .sort((a, b) => a - b)
    .map((x) => `${across(x)},${down(curve.at(x))}`)
    .join(' ');
  const add = (x: number) => {
    const [keys, key] = curve.withKey(x);
    write(place, keys);
    choose(key);
    setAdded({ handle: kind(keys).handles.findIndex((handle) => handle.key === key) });
  };
  return (
    <>
      <div className="curve" role="group" aria-label={place.name}>
        <span className="axis top">{tidy(top, 3)}</span>
        <span className="axis bottom">{tidy(bottom, 3)}</span>
        <div
          className="plot"
          ref={plot}
          onDoubleClick={({ clientX, currentTarget }) => {
            const box = currentTarget.getBoundingClientRect();
            add(left + ((right - left) * (clientX - box.left)) / box.width);
          }}
        >
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
            <path className="rule" d="M0 0H100M0 50H100M0 100H100M0 0V100M25 0V100M50 0V100M75 0V100M100 0V100" />
            <polygon className="area" points={`0,${down(0)} ${line} 100,${down(0)}`} />
            <polyline className="line" points={line} />
          </svg>
          {curve.handles.map((handle, number) => (
            <DragHandle
              key={number}
              label={`${place.name} point ${number + 1}, at ${tidy(handle.x)}, is ${handle.y}`}
              className="point"
              style={{ left: `${across(handle.x)}%`, top: `${Math.min(Math.max(down(handle.y), -8), 108)}%` }}
              selected={handle.key === selected}
              focusOn={added?.handle === number ? added : undefined}
              onSelect={() => choose(handle.key)}
              onDelete={() => removeKey(place, handle.key)}
              onRelease={() => hold(undefined)}
              onGrab={() => {
                const { width, height } = plot.current?.getBoundingClientRect() ?? { width: 1, height: 1 };
                const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(top - bottom)), 0), 20);
                hold({ left, right, bottom, top });
                return (x, y) => {
                  const level =
                    y === 0 ? handle.y : Number((handle.y - (y / height) * (top - bottom)).toFixed(decimals));
                  write(place, handle.moved(handle.x + (x / width) * (right - left), level));
                };
              }}
            />
          ))}
        </div>
      </div>
      <KeyFields
        Field={Field}
        keys={place}
        selected={selected}
        onAdd={() => add(widestGap(place.value))}
        onRemove={() => removeKey(place, selected)}
      />
    </>
  );
}

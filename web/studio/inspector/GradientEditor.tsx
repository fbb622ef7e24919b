import { useRef, useState } from 'react';
import { DragHandle } from '../controls/DragHandle.tsx';
import { type Rgba, hexOf, previewOf } from '../document/colors.ts';
import { type Json, objectOf } from '../document/json.ts';
import { useWork } from '../document/work.ts';
import { KeyFields, type ShowsFields, removeKey } from './KeyFields.tsx';
import { between, eased, widestGap } from './curves.ts';
import { type Place, write } from './place.ts';

export type Stop = [number, ...Json[]];

const steps = 48;

/** Drag its stops, or double-click to add one. */
export function GradientEditor({ place, Field }: { place: Place<Stop[]> } & ShowsFields) {
  const stops = place.value;
  const parameters = objectOf(useWork(({ file }) => file?.parameters));
  const bar = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  const selected = Math.min(chosen, stops.length - 1);
  const colorAt = (x: number): string => {
    const [from, to] = [stops.findLast((stop) => stop[0] <= x), stops.find((stop) => stop[0] > x)];
    const [first, second] = [previewOf((from ?? to)?.[1], parameters), previewOf((to ?? from)?.[1], parameters)];
    const share = from && to ? eased(to[2], (x - from[0]) / (to[0] - from[0])) : 0;
    return hexOf(first.map((level, part) => level + ((second[part] ?? 0) - level) * share) as Rgba);
  };
  const add = (x: number) => {
    const added = stops.filter((stop) => stop[0] <= x).length;
    write(place, stops.toSpliced(added, 0, [Number(x.toFixed(3)), colorAt(x)]));
    choose(added);
  };
  const colors = Array.from({ length: steps + 1 }, (_, step) => colorAt(step / steps));
  return (
    <>
      <div
        className="gradient"
        role="group"
        aria-label={place.name}
        ref={bar}
        style={{ backgroundImage: `linear-gradient(to right, ${colors.join()})` }}
        onDoubleClick={({ clientX, currentTarget }) => {
          const box = currentTarget.getBoundingClientRect();
          add((clientX - box.left) / box.width);
        }}
      >
        {stops.map(([x, color], number) => (
          <DragHandle
            key={number}
            label={`${place.name} stop ${number + 1}, at ${x}`}
            className="stop"
            style={{ left: `${100 * Math.min(Math.max(x, 0), 1)}%`, background: hexOf(previewOf(color, parameters)) }}
            selected={number === selected}
            onSelect={() => choose(number)}
            onDelete={() => removeKey(place, number)}
            onGrab={() => (across) => {
              write(
                { path: [...place.path, number, 0] },
                between(stops, number, x + across / (bar.current?.clientWidth ?? 1)),
              );
            }}
          />
        ))}
      </div>
      <KeyFields
        Field={Field}
        keys={place}
        selected={selected}
        onAdd={() => add(widestGap(stops))}
        onRemove={() => removeKey(place, selected)}
      />
    </>
  );
}

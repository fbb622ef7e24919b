import { useRef, useState } from 'react';
import { DragHandle } from '../controls/DragHandle.tsx';
import { gradientOf, hexOf, previewOf } from '../document/colors.ts';
import { objectOf } from '../document/json.ts';
import { useWork } from '../document/work.ts';
import { KeyFields, type ShowsFields, removeKey } from './KeyFields.tsx';
import { between, eased, widestGap } from './curves.ts';
import { type Place, write } from './place.ts';
import { type Stop, withStop } from './stops.ts';

const steps = 48;

/** Drag its stops, or double-click to add one. */
export function GradientEditor({ place, Field }: { place: Place<Stop[]> } & ShowsFields) {
  const stops = place.value;
  const parameters = objectOf(useWork(({ file }) => file?.parameters));
  const bar = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useState(0);
  const selected = Math.min(chosen, stops.length - 1);
  const [added, setAdded] = useState<{ stop: number }>();
  const colorAt = gradientOf(stops, parameters, eased);
  const add = (x: number) => {
    const [grown, stop] = withStop(stops, x, parameters);
    write(place, grown);
    choose(stop);
    setAdded({ stop });
  };
  const colors = Array.from({ length: steps + 1 }, (_, step) => hexOf(colorAt(step / steps)));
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
            focusOn={added?.stop === number ? added : undefined}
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

import { useState } from 'react';
import { SliderInput } from '../controls/inputs.tsx';
import { type Json, objectOf, tidy } from '../document/json.ts';
import { type Place, write } from './place.ts';

/** Between its limits. Where it has none, it reaches twice as far from zero as the number did at first. */
export function ParameterSlider({ place, limits }: { place: Place<number>; limits: Json | undefined }) {
  const [reach] = useState(2 * Math.abs(place.value) || 1);
  const { min, max } = objectOf(limits);
  const least = typeof min === 'number' ? min : Math.min(place.value < 0 ? -reach : 0, place.value);
  const most = typeof max === 'number' ? max : Math.max(least + reach, place.value);
  if (most <= least) return null;
  return (
    <SliderInput
      label={place.name}
      value={place.value}
      minValue={least}
      maxValue={most}
      step={10 ** Math.floor(Math.log10((most - least) / 50))}
      onChange={(value) => write(place, tidy(value, 6))}
    />
  );
}

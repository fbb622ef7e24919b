import { gradientOf, hexOf, isHex } from '../document/colors.ts';
import { type Json, type JsonObject, tidy } from '../document/json.ts';
import { eased } from './curves.ts';

export type Stop = [number, ...Json[]];

const isFixed = (color: Json) =>
  typeof color === 'string'
    ? isHex(color)
    : Array.isArray(color) && color.every((level) => typeof level === 'number' && level <= 1);

/** With a new stop that has the gradient's colour there, and that stop's place. It follows the parameters that its neighbours do. */
export function withStop(stops: Stop[], x: number, parameters: JsonObject): [Stop[], number] {
  const place = stops.filter(([at]) => at <= x).length;
  const [from, to] = [stops[place - 1] ?? stops[0], stops[place] ?? stops.at(-1)] as [Stop, Stop];
  const [first = '#ffffff', second = '#ffffff'] = [from[1], to[1]];
  let color = first;
  if (JSON.stringify(first) !== JSON.stringify(second)) {
    const over = tidy(eased(to[2], (x - from[0]) / (to[0] - from[0])), 3);
    const mix = {
      gradient: [
        [0, first],
        [1, second],
      ],
      over,
    };
    color = isFixed(first) && isFixed(second) ? hexOf(gradientOf(stops, parameters, eased)(x)) : mix;
  }
  return [stops.toSpliced(place, 0, [Number(x.toFixed(3)), color]), place];
}

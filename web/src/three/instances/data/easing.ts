// The twin of shaders/math/easing.wgsl, whose numbers these have.
import { refuse } from '../../../core/errors.js';

const exponential = (u: number) => (2 ** (10 * u) - 1) / 1023;

const families = {
  quad: (u: number) => u ** 2,
  cubic: (u: number) => u ** 3,
  quart: (u: number) => u ** 4,
  quint: (u: number) => u ** 5,
  sine: (u: number) => 1 - Math.cos((u * Math.PI) / 2),
  circ: (u: number) => 1 - Math.sqrt(1 - u * u),
  expo: exponential,
  back: (u: number) => u * u * (u + 1.70158 * (u - 1)),
  elastic: (u: number) => exponential(u) * Math.cos(((1 - u) * 20 * Math.PI) / 3),
  bounce(u: number) {
    let [time, halfFlight] = [(1 - u) * 2.75, 1];
    for (; time > halfFlight && halfFlight > 0.125; halfFlight /= 2) time -= 1.5 * halfFlight;
    return halfFlight ** 2 - time ** 2;
  },
};
const curves = Object.values(families);
const names = ['linear', ...Object.keys(families).flatMap((name) => [`${name}In`, `${name}Out`, `${name}InOut`])];

export type Easing = 'linear' | `${keyof typeof families}${'In' | 'Out' | 'InOut'}`;

/** @internal */
export const easingNumber = (name: string): number =>
  names.includes(name) ? names.indexOf(name) : refuse('easing', 'a name such as "linear" or "quadOut"', name);

/** @internal How far it may stray past either end, as a share of the way. */
export const overshootOf = (easing: number): number => (/^(back|elastic)/.test(names[easing] as string) ? 0.4 : 0);

/** @internal */
export function ease(easing: number, u: number): number {
  const curve = curves[Math.floor((easing - 1) / 3)];
  if (!curve) return u;
  if (easing % 3 === 1) return curve(u);
  if (easing % 3 === 2) return 1 - curve(1 - u);
  return u < 0.5 ? curve(2 * u) / 2 : 1 - curve(2 - 2 * u) / 2;
}

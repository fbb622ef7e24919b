// The three kinds of curve, as something to draw and drag.
import * as ease from 'd3-ease';
import { tidy } from '../document/json.ts';

export type Key = [number, number, ...(number | string)[]];

export interface Handle {
  x: number;
  y: number;
  /** The key that it belongs to. */
  key: number;
  moved(x: number, y: number): Key[];
}

export interface Curve {
  at(x: number): number;
  handles: Handle[];
  /** With a new key there, and that key's place. */
  withKey(x: number): [Key[], number];
}

const easeIns: Partial<Record<string, (x: number) => number>> = {
  quad: ease.easeQuadIn,
  cubic: ease.easeCubicIn,
  quart: ease.easePolyIn.exponent(4),
  quint: ease.easePolyIn.exponent(5),
  sine: ease.easeSinIn,
  circ: ease.easeCircleIn,
  expo: ease.easeExpIn,
  back: ease.easeBackIn,
  elastic: ease.easeElasticIn,
  bounce: ease.easeBounceIn,
};

export function eased(easing: unknown, x: number): number {
  const [, family = '', way] = /^([a-z]+)(InOut|In|Out)$/.exec(String(easing)) ?? [];
  const easeIn = easeIns[family];
  if (!easeIn) return x;
  if (way === 'InOut') return x < 0.5 ? easeIn(2 * x) / 2 : 1 - easeIn(2 - 2 * x) / 2;
  return way === 'In' ? easeIn(x) : 1 - easeIn(1 - x);
}

const bezierAt = ([a = 0, b = 0, c = 0, d = 0]: number[], u: number): number =>
  a * (1 - u) ** 3 + 3 * b * u * (1 - u) ** 2 + 3 * c * u * u * (1 - u) + d * u ** 3;

/** Keys keep their order. */
export function between(keys: [number, ...unknown[]][], place: number, x: number): number {
  return Math.min(
    Math.max(Number(x.toFixed(3)), keys[place - 1]?.[0] ?? Math.min(0, keys[place]?.[0] ?? 0)),
    keys[place + 1]?.[0] ?? Math.max(1, keys[place]?.[0] ?? 1),
  );
}

/** The middle of the widest gap, which is where a key that is added by keyboard goes. */
export function widestGap(keys: [number, ...unknown[]][]): number {
  const stops = [0, ...keys.map(([x]) => x), 1].sort((a, b) => a - b);
  const gaps = stops.slice(1).map((stop, place) => stop - (stops[place] ?? 0));
  const widest = gaps.indexOf(Math.max(...gaps));
  return (stops[widest] ?? 0) + (gaps[widest] ?? 0) / 2;
}

function keyedCurve(keys: Key[], blend: (from: Key, to: Key, u: number) => number): Curve {
  const at = (x: number): number => {
    const [from, to] = [keys.findLast((key) => key[0] <= x), keys.find((key) => key[0] > x)];
    return from && to ? blend(from, to, (x - from[0]) / (to[0] - from[0])) : ((from ?? to)?.[1] ?? 0);
  };
  return {
    at,
    handles: keys.map(([x, y, ...rest], key) => ({
      ...{ x, y, key },
      moved: (newX, newY) => keys.with(key, [between(keys, key, newX), newY, ...rest]),
    })),
    withKey(x) {
      const place = keys.filter((key) => key[0] <= x).length;
      return [keys.toSpliced(place, 0, [Number(x.toFixed(3)), tidy(at(x), 3)]), place];
    },
  };
}

function bezierCurve(pieces: Key[]): Curve {
  const locate = (x: number) => {
    const place = Math.max(
      pieces.findLastIndex(([start]) => start <= x),
      0,
    );
    const [start = 0, ...heights] = (pieces[place] ?? []) as number[];
    const width = (pieces[place + 1]?.[0] ?? 1) - start;
    return { place, start, heights, width, u: width > 0 ? Math.min(Math.max((x - start) / width, 0), 1) : 0 };
  };
  const withHeight = (list: Key[], key: number, part: number, y: number) =>
    list.map((piece, place) => (place === key ? (piece.with(part + 1, y) as Key) : piece));
  return {
    at: (x) => bezierAt(locate(x).heights, locate(x).u),
    handles: pieces.flatMap(([start, ...heights], key) => {
      const width = (pieces[key + 1]?.[0] ?? 1) - start;
      // Where two pieces meet, one handle moves both.
      const joins = pieces[key + 1]?.[1] === heights[3];
      const joined = pieces[key - 1]?.[4] === heights[0];
      return (heights as number[]).slice(0, joins ? 3 : 4).map((y, part) => ({
        ...{ x: start + (width * part) / 3, y, key },
        moved: (_: number, newY: number) =>
          withHeight(part === 0 && joined ? withHeight(pieces, key - 1, 3, newY) : pieces, key, part, newY),
      }));
    }),
    withKey(x) {
      const { place, start, heights, u } = locate(x);
      const [a = 0, b = 0, c = 0, d = 0] = heights;
      const mix = (from: number, to: number) => tidy(from + (to - from) * u);
      const middle = tidy(bezierAt(heights, u));
      const first: Key = [start, a, mix(a, b), mix(mix(a, b), mix(b, c)), middle];
      return [
        pieces.toSpliced(place, 1, first, [Number(x.toFixed(3)), middle, mix(mix(b, c), mix(c, d)), mix(c, d), d]),
        place + 1,
      ];
    },
  };
}

export const curveKinds: Partial<Record<string, (keys: Key[]) => Curve>> = {
  curve: (keys) => keyedCurve(keys, (from, to, u) => from[1] + (to[1] - from[1]) * eased(to[2], u)),
  hermite: (keys) =>
    keyedCurve(keys, ([fromX, fromY, slopeIn = 0, slopeOut = slopeIn], [toX, toY, arriving = 0], u) => {
      const third = (toX - fromX) / 3;
      return bezierAt([fromY, fromY + Number(slopeOut) * third, toY - Number(arriving) * third, toY], u);
    }),
  bezier: bezierCurve,
};

import { type Json, type JsonObject, isObject, listOf } from './json.ts';

export type Rgba = [number, number, number, number];

const white: Rgba = [1, 1, 1, 1];

export const isHex = (text: string): boolean => /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text);

/** Roughly what a colour of the file shows, for a swatch. One that varies gives its mean, and a formula counts as full. */
export function previewOf(color: Json | undefined, parameters: JsonObject): Rgba {
  if (typeof color === 'string' && isHex(color)) {
    const channels = color.slice(1).match(color.length > 5 ? /../g : /./g) ?? [];
    return white.map((full, part) =>
      channels[part] ? parseInt(channels[part].padEnd(2, channels[part]), 16) / 255 : full,
    ) as Rgba;
  }
  if (typeof color === 'string') return previewOf(Object.hasOwn(parameters, color) ? parameters[color] : undefined, {});
  if (Array.isArray(color))
    return white.map((full, part) => (typeof color[part] === 'number' ? color[part] : full)) as Rgba;
  if (!isObject(color)) return white;
  const { between, gradient, over } = color;
  if (between !== undefined) return meanOf(listOf(between).map((each) => previewOf(each, parameters)));
  if (gradient !== undefined) {
    const places = typeof over === 'number' ? [over] : Array.from({ length: 16 }, (_, step) => (step + 0.5) / 16);
    const colorAt = gradientOf(listOf(gradient).map(listOf), parameters);
    return meanOf(places.map(colorAt));
  }
  if (color.product === undefined) return previewOf(color.default, parameters);
  const times = (a: Rgba, b: Rgba) => a.map((level, part) => level * (b[part] ?? 1)) as Rgba;
  return listOf(color.product)
    .map((factor) => previewOf(factor, parameters))
    .reduce(times, white);
}

const meanOf = (colors: Rgba[]) =>
  white.map((_, part) => colors.reduce((sum, color) => sum + (color[part] ?? 0), 0) / (colors.length || 1)) as Rgba;

/** Between two stops, `ease` gives the share of the later one. */
export function gradientOf(
  stops: Json[][],
  parameters: JsonObject,
  ease = (_: unknown, share: number) => share,
): (x: number) => Rgba {
  const known = stops.map(([at, color, easing]) => ({ at: Number(at), color: previewOf(color, parameters), easing }));
  return (x) => {
    const [from, to] = [known.findLast(({ at }) => at <= x), known.find(({ at }) => at > x)];
    if (!from || !to) return (from ?? to)?.color ?? white;
    const share = ease(to.easing, (x - from.at) / (to.at - from.at));
    return from.color.map((level, part) => level + ((to.color[part] ?? 0) - level) * share) as Rgba;
  };
}

export function hexOf(color: Rgba): string {
  const digits = color.map((level) =>
    Math.round(255 * Math.min(Math.max(level, 0), 1))
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${digits.slice(0, digits[3] === 'ff' ? 3 : 4).join('')}`;
}

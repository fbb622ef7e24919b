import { type Json, type JsonObject, isObject, listOf } from './json.ts';

export type Rgba = [number, number, number, number];

const white: Rgba = [1, 1, 1, 1];

export const isHex = (text: string): boolean => /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text);

/** Roughly what a colour of the file shows, for a swatch. What is not constant counts as white. */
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
  if (color.product === undefined)
    return previewOf(color.default ?? listOf(color.between)[0] ?? listOf(listOf(color.gradient)[0])[1], parameters);
  const times = (a: Rgba, b: Rgba) => a.map((level, part) => level * (b[part] ?? 1)) as Rgba;
  return listOf(color.product)
    .map((factor) => previewOf(factor, parameters))
    .reduce(times, white);
}

export function hexOf(color: Rgba): string {
  const digits = color.map((level) =>
    Math.round(255 * Math.min(Math.max(level, 0), 1))
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${digits.slice(0, digits[3] === 'ff' ? 3 : 4).join('')}`;
}

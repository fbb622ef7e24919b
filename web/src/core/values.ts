// Vectors and colours. three.js's own classes can be given as they are.
import { refuse } from './errors.js';

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** sRGB, from 0 to 1, unless it goes to an effect whose file says otherwise. */
export interface Color {
  r: number;
  g: number;
  b: number;
  a: number;
}

export type Vec2Like = Readonly<Vec2> | ArrayLike<number>;
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type QuatLike = Readonly<Quat> | ArrayLike<number>;
/** `"#f60"`, `"#ff660080"`, `"orange"`, `0xff6600`, `[1, 0.4, 0]`, `{ r, g, b }` or a three.js `Color`. */
export type ColorLike = string | number | ArrayLike<number> | Readonly<Omit<Color, 'a'> & { a?: number }>;

/** Of one of an effect's parameters. */
export type Value = number | Color | Vec3;
export type ValueLike = number | ColorLike | Vec3Like;

interface ThreeColor {
  getRGB(target: object, colorSpace: string): object;
}

let palette: OffscreenCanvasRenderingContext2D | null | undefined;

/** The browser reads it, so Node.js knows none. */
function cssColor(text: string): number[] | undefined {
  if (typeof CSS === 'undefined' || !CSS.supports('color', text)) return undefined;
  palette ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!palette) return undefined;
  palette.globalCompositeOperation = 'copy';
  palette.fillStyle = 'transparent';
  palette.fillStyle = text;
  palette.fillRect(0, 0, 1, 1);
  return Array.from(palette.getImageData(0, 0, 1, 1).data, (level) => level / 255);
}

/** @internal What is no hex code or three.js colour is returned as it is. */
export function plainColor(color: unknown, name: string): unknown {
  if (typeof color === 'number') {
    if (color !== (color & 0xffffff)) refuse(name, 'a colour', color);
    return [16, 8, 0].map((shift) => ((color >> shift) & 255) / 255);
  }
  if (typeof color === 'string') {
    if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(color))
      return cssColor(color) ?? refuse(name, 'a colour such as "#ff6600" or "orange"', color);
    const channels = color.slice(1).match(color.length > 5 ? /../g : /./g) ?? [];
    return channels.map((digits) => parseInt(digits.padEnd(2, digits), 16) / 255);
  }
  return (color as Partial<ThreeColor> | null | undefined)?.getRGB?.({}, 'srgb') ?? color;
}

// The game has no image files. It paints its textures as it loads.
import { Color, DataTexture, LinearFilter, LinearMipmapLinearFilter, SRGBColorSpace } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const perlin = new ImprovedNoise();

/** Mostly from -0.6 to 0.6. Its largest features are about 1 across, and each octave adds some half that size. */
export function noise(x: number, y: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2)
    sum += perlin.noise(x * scale, y * scale, 0.5 + 7.3 * octave) / scale;
  return sum;
}

/** Returns a function that sets a colour to the blend at some point among `stops`, which must rise. */
export function gradient(...stops: [at: number, color: string][]): (at: number, into: Color) => Color {
  const colors = stops.map(([at, color]) => ({ at, color: new Color(color) }));
  return (at, into) => {
    let before: (typeof colors)[number] | undefined;
    for (const stop of colors) {
      if (at <= stop.at)
        return before
          ? into.lerpColors(before.color, stop.color, (at - before.at) / (stop.at - before.at))
          : into.copy(stop.color);
      before = stop;
    }
    return before ? into.copy(before.color) : into;
  };
}

/** `shade` sets the colour at each point, where `u` and `v` run from 0 to 1. */
export function paint(
  width: number,
  height: number,
  shade: (u: number, v: number, into: Color) => unknown,
): DataTexture {
  const bytes = new Uint8ClampedArray(4 * width * height).fill(255);
  const color = new Color();
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at += 4) {
      shade((column + 0.5) / width, (row + 0.5) / height, color);
      color.convertLinearToSRGB().multiplyScalar(255).toArray(bytes, at);
    }
  }
  const texture = new DataTexture(new Uint8Array(bytes.buffer), width, height);
  texture.colorSpace = SRGBColorSpace;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

// What the programs share. It uses nothing of three.quarks.
import * as THREE from 'three';

/** A soft white dot. With several tiles, each has its own colour. */
export function dotTexture(tiles = 1) {
  const side = 32 * tiles;
  const data = new Uint8Array(4 * side * side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [x, y] = [pixel % side, Math.floor(pixel / side)];
    const tile = (x >> 5) + tiles * (y >> 5);
    const radius = Math.hypot((x % 32) - 15.5, (y % 32) - 15.5) / 16;
    const color = tiles === 1 ? [255, 255, 255] : [tile & 1 ? 255 : 40, tile & 2 ? 255 : 40, tile % 3 ? 40 : 255];
    data.set([...color, 255 * Math.max(1 - radius, 0)], 4 * pixel);
  }
  const texture = new THREE.DataTexture(data, side, side);
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export const glow = (options) =>
  new THREE.MeshBasicMaterial({
    map: dotTexture(),
    blending: THREE.AdditiveBlending,
    transparent: true,
    side: THREE.DoubleSide,
    ...options,
  });

export const smoke = () => glow({ blending: THREE.NormalBlending });

// The arena: ten thousand tiles, which Brazier draws as instances of a three.js geometry and its materials.
import type { Brazier, TileFloor } from 'brazier/three';
import { BoxGeometry, Color, MathUtils, MeshBasicMaterial, MeshStandardMaterial } from 'three';
import { gradient, noise, paint } from './paint.js';

const { smoothstep } = MathUtils;

/** As rules/floor.h has them. */
export const arena = { columns: 100, rows: 100, size: 3.5, thickness: 1 };

const stone = gradient([-0.6, '#4e5e82'], [0, '#5c7094'], [0.6, '#6e84a6']);
const heat = gradient([0, '#ffc040'], [0.3, '#f04a10'], [0.65, '#701c2c'], [1, '#4c4064']);

/** From 0 at a tile's edge to 0.5 in its middle. */
const inset = (u: number, v: number) => Math.min(u, v, 1 - u, 1 - v);
const groove = (distance: number, width: number) => 1 - smoothstep(Math.abs(distance), 0.4 * width, width);

/** A slab with a worn edge, and a border and a diamond cut into it. */
function shadeTop(u: number, v: number, into: Color): void {
  const grain = noise(5 * u, 5 * v, 5);
  const edge = inset(u, v) + 0.005 * grain;
  const diamond = Math.abs(u - 0.5) + Math.abs(v - 0.5);
  const cuts = groove(edge - 0.11, 0.007) + groove(diamond - 0.24, 0.009) + groove(diamond - 0.07, 0.009);
  const panels = (edge < 0.11 ? 1.14 : 1) * (diamond < 0.24 && diamond > 0.07 ? 1.14 : 1);
  const bevel = 0.12 + 0.88 * smoothstep(edge, 0.006, 0.018) + 0.35 * groove(edge - 0.024, 0.01);
  stone(grain, into).multiplyScalar(panels * bevel * (1 - 0.4 * cuts));
}

/** The lava's light, in the joints. */
function shadeGlow(u: number, v: number, into: Color): void {
  into.setRGB(1, 0.2, 0.02).multiplyScalar(groove(inset(u, v), 0.007) * smoothstep(noise(3 * u, 3 * v, 2), -0.3, 0.4));
}

/** A box with its top as one group and its four sides as another. A falling tile seldom shows its underside. */
function createTileGeometry(): BoxGeometry {
  const box = new BoxGeometry();
  const corners = [...(box.index?.array ?? [])];
  const face = (number: number) => corners.slice(6 * number, 6 * number + 6);
  box.setIndex([2, 0, 1, 4, 5].flatMap(face));
  box.clearGroups();
  box.addGroup(0, 6, 0);
  box.addGroup(6, 24, 1);
  return box;
}

export async function createFloor(brazier: Brazier): Promise<TileFloor> {
  const [map, emissiveMap] = [paint(384, 384, shadeTop), paint(256, 256, shadeGlow)];
  map.anisotropy = emissiveMap.anisotropy = 4;
  const top = new MeshStandardMaterial({ map, emissiveMap, emissive: '#ffffff', roughness: 0.85 });
  const sides = new MeshBasicMaterial({
    map: paint(128, 64, (u, v, into) => heat(v + 0.25 * noise(9 * u, 3 * v, 3), into)),
  });
  const floor = brazier.createTileFloor({
    ...arena,
    geometry: createTileGeometry(),
    material: [top, sides],
    gap: 0,
    variation: 0.2,
    warningTint: new Color(10, 2.4, 0.05),
    dust: await brazier.load('dust'),
    dustScale: 2.5,
  });
  floor.receiveShadow = true;
  floor.occlusionCulled = false; // Little is hidden on an open floor.
  return floor;
}

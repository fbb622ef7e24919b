// The players, as instances of four meshes. So any number of them are four draws.
import type { Instance, Quat, Scenery, Vec3, World } from 'brazier';
import { type Figure, seats } from './game.js';

export const turnAboutY = (yaw: number): Quat => ({ x: 0, y: Math.sin(yaw / 2), z: 0, w: Math.cos(yaw / 2) });

export const hueOf = (seat: number): number => (200 + 137.5 * seat) % 360;

type Offset = readonly [right: number, up: number, ahead: number];
const restingFist = (side: number): Offset => [0.55 * side, 0.95, 0.3];

function blend(from: Offset, to: Offset, share: number): Offset {
  const along = (axis: 0 | 1 | 2) => from[axis] + (to[axis] - from[axis]) * share;
  return [along(0), along(1), along(2)];
}

/** A light strike is a jab with the right. For a heavy one both swell overhead, and come down at its full reach. */
function fistOf({ strike, swing }: Figure, side: number): { offset: Offset; size: number } {
  const rest = restingFist(side);
  const out = swing < 1 ? swing : (2 - swing) ** 3;
  if (strike === 'light' && side > 0) return { offset: blend(rest, [0.1, 1.15, 1.35], out), size: 1 + 0.3 * out };
  if (strike !== 'heavy') return { offset: rest, size: 1 };
  const raised: Offset = [0.35 * side, 2.3, -0.3];
  const landed: Offset = [0.32 * side, 0.6, 2.7];
  const fall = Math.max(4 * swing - 3, 0);
  const offset =
    swing < 1 ? blend(blend(rest, raised, Math.min(2 * swing, 1)), landed, fall) : blend(rest, landed, out);
  return { offset, size: 1 + 1.2 * out };
}

function tintOf(seat: number, glow: number): [number, number, number] {
  const level = (turn: number) => glow + (0.55 + 0.42 * Math.cos(((hueOf(seat) - turn) * Math.PI) / 180)) ** 2.2;
  return [level(0), level(120), level(240)];
}

export class Figures {
  readonly #scenery: Scenery;
  /** By seat: trunk, head, visor and two fists. */
  readonly #parts: Instance[][];
  #shown = new Set<number>();

  constructor(world: World, scenery: Scenery) {
    this.#scenery = scenery;
    const { shapes } = world;
    const armour = scenery.addMaterial({ roughness: 0.4 });
    const glowing = scenery.addMaterial({ color: '#111', emissive: '#d8f6ff', emissiveStrength: 3 });
    const outline = new Float32Array([0, 0, 0.2, 0.03, 0.26, 0.25, 0.3, 0.6, 0.42, 1, 0.43, 1.15, 0.34, 1.3, 0, 1.36]);
    const fist = { mesh: world.addMesh(shapes.sphere(0.17, 12)), material: armour };
    const parts = [
      { mesh: world.addMesh(shapes.lathe(outline, 16)), material: armour },
      { mesh: world.addMesh(shapes.sphere(0.27, 16)), material: armour },
      { mesh: world.addMesh(shapes.box([0.38, 0.09, 0.16])), material: glowing },
      fist,
      fist,
    ];
    this.#parts = Array.from({ length: seats }, () => parts.map((part) => scenery.add({ ...part, visible: false })));
  }

  show(figures: readonly Figure[]): void {
    const partsOf = (some: Iterable<number>) => [...some].flatMap((seat) => this.#parts[seat] ?? []);
    const shown = new Set(figures.map(({ seat }) => seat));
    this.#scenery.set(partsOf(this.#shown.difference(shown)), { visible: false });
    this.#scenery.set(partsOf(shown.difference(this.#shown)), { visible: true });
    this.#shown = shown;

    const arrays = {
      positions: [] as Vec3[],
      rotations: [] as Quat[],
      scales: [] as number[],
      tints: [] as number[][],
    };
    for (const figure of figures) {
      const { x, y, z } = figure.position;
      const [sin, cos] = [Math.sin(figure.yaw), Math.cos(figure.yaw)];
      const place = ({ offset: [right, up, ahead], size = 1 }: { offset: Offset; size?: number }): void => {
        arrays.positions.push({ x: x + right * cos - ahead * sin, y: y + up, z: z - right * sin - ahead * cos });
        arrays.rotations.push(turnAboutY(figure.yaw));
        arrays.scales.push(size, size, size);
        arrays.tints.push(tintOf(figure.seat, figure.stunned ? 0.8 : 0));
      };
      place({ offset: [0, 0, 0] });
      place({ offset: [0, 1.58, 0] });
      place({ offset: [0, 1.62, 0.2] });
      place(fistOf(figure, -1));
      place(fistOf(figure, 1));
    }
    this.#scenery.setEach(partsOf(shown), arrays);
  }
}

import { type Records, sphereWord } from './records.js';

/** A leaf with more is split. */
const leafSize = 96;
/** Nor is a cell split that is this small beside its place, where instances lie on top of one another. */
const finest = 2 ** -20;

/** A cube. It has the instances whose centres are in it, and a box round their spheres, which only grows. */
export class Cell {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly half: number;
  parent: Cell | undefined;
  /** By their octants. Undefined in a leaf. */
  children: (Cell | undefined)[] | undefined;
  ids: number[] = [];
  /** The least X, Y and Z, and then the greatest. */
  readonly box: [number, number, number, number, number, number] = [
    Infinity,
    Infinity,
    Infinity,
    -Infinity,
    -Infinity,
    -Infinity,
  ];

  constructor(x: number, y: number, z: number, half: number, parent?: Cell) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.half = half;
    this.parent = parent;
  }

  holds(x: number, y: number, z: number): boolean {
    return Math.max(Math.abs(x - this.x), Math.abs(y - this.y), Math.abs(z - this.z)) <= this.half;
  }

  octantOf(x: number, y: number, z: number): number {
    return (x > this.x ? 1 : 0) | (y > this.y ? 2 : 0) | (z > this.z ? 4 : 0);
  }

  /** The cube of that size whose centre is `step` away along each axis, toward an octant. */
  toward(octant: number, step: number, half: number, parent?: Cell): Cell {
    const along = (bit: number) => (octant & bit ? step : -step);
    return new Cell(this.x + along(1), this.y + along(2), this.z + along(4), half, parent);
  }

  /** Returns whether the box grew. */
  include(x: number, y: number, z: number, radius: number): boolean {
    const { box } = this;
    const isWithin =
      x - radius >= box[0] &&
      y - radius >= box[1] &&
      z - radius >= box[2] &&
      x + radius <= box[3] &&
      y + radius <= box[4] &&
      z + radius <= box[5];
    if (isWithin) return false;
    box[0] = Math.min(box[0], x - radius);
    box[1] = Math.min(box[1], y - radius);
    box[2] = Math.min(box[2], z - radius);
    box[3] = Math.max(box[3], x + radius);
    box[4] = Math.max(box[4], y + radius);
    box[5] = Math.max(box[5], z + radius);
    return true;
  }
}

/** Finds instances by their spheres. A change costs the tree's depth at most, and it is never rebuilt. */
export class Octree {
  root: Cell | undefined;
  size = 0;
  readonly #records: Records;
  readonly #leaves: (Cell | undefined)[] = [];
  /** Where each is in its leaf. */
  readonly #places: number[] = [];

  constructor(records: Records) {
    this.#records = records;
  }

  /** Adds an instance, or follows it, by the sphere in its record. */
  place(id: number): void {
    const { floats } = this.#records.table;
    const at = this.#records.at(id) + sphereWord;
    const x = floats[at] as number;
    const y = floats[at + 1] as number;
    const z = floats[at + 2] as number;
    let cell = this.#leaves[id];
    if (!cell?.holds(x, y, z)) {
      this.remove(id);
      cell = this.#leafFor(x, y, z);
      while (this.#leaves.length < id) this.#places[this.#leaves.push(undefined) - 1] = 0; // No holes, for speed.
      this.#leaves[id] = cell;
      this.#places[id] = cell.ids.push(id) - 1;
      this.size++;
    }
    const leaf = cell;
    while (cell?.include(x, y, z, floats[at + 3] as number)) cell = cell.parent;
    if (leaf.ids.length > leafSize && leaf.half > finest * (1 + Math.abs(x) + Math.abs(y) + Math.abs(z)))
      this.#split(leaf);
  }

  remove(id: number): void {
    let cell = this.#leaves[id];
    if (!cell) return;
    const [place, last] = [this.#places[id] as number, cell.ids.pop() as number];
    if (last !== id) this.#places[(cell.ids[place] = last)] = place;
    this.#leaves[id] = undefined;
    if (--this.size === 0) this.root = undefined;
    for (; cell.parent && cell.ids.length === 0 && !cell.children?.some(Boolean); cell = cell.parent) {
      const siblings = cell.parent.children as (Cell | undefined)[];
      siblings[siblings.indexOf(cell)] = undefined;
    }
  }

  #leafFor(x: number, y: number, z: number): Cell {
    let cell = (this.root ??= new Cell(x, y, z, 1 + 1e-3 * Math.hypot(x, y, z)));
    while (!cell.holds(x, y, z)) {
      const octant = cell.octantOf(x, y, z);
      const above = cell.toward(octant, cell.half, 2 * cell.half);
      above.children = Array.from({ length: 8 }, (_, each) => (each === 7 - octant ? cell : undefined));
      Object.assign(above.box, cell.box);
      cell = this.root = cell.parent = above;
    }
    while (cell.children) {
      const octant = cell.octantOf(x, y, z);
      cell = cell.children[octant] ??= cell.toward(octant, cell.half / 2, cell.half / 2, cell);
    }
    return cell;
  }

  #split(leaf: Cell): void {
    const { ids } = leaf;
    leaf.ids = [];
    leaf.children = Array.from({ length: 8 });
    for (const id of ids) this.#leaves[id] = undefined;
    this.size -= ids.length;
    for (const id of ids) this.place(id);
  }
}

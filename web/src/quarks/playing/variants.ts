// The effects that a renderer has loaded. Equal systems share one. A number that turns out to vary, as a system runs or
// from one system to the next, becomes a parameter, so that those share one too.
import type { World } from '../../index.js';
import { type Range, SystemDocument, nameOfSlot, withinReach } from '../describing/document.js';
import type { Look } from '../describing/look.js';
import type { Reading, Scaling } from '../describing/reading.js';
import { Variant } from './variant.js';

const mostParameters = 16;
/** Two systems that differ are often just two effects. */
const differencesToVary = 2;
/** Effects that no system uses are kept for the next, up to so many. */
const mostIdle = 64;

/** What is known of all systems of one form. */
interface Family {
  /** The slots to ask parameters for, with the most wanted last. */
  live: Map<number, Range>;
  /** Those that the importer needs the very numbers of. */
  refused: Set<number>;
  /** The numbers of the latest load, and how often each slot's has differed from the load before. */
  numbers: number[];
  differences: number[];
  firstSlots: number[];
  variants: Map<string, Variant>;
}

export interface Request {
  reading: Reading;
  looks: Look[];
  scaling: Scaling;
  /** The slots that have changed as the system ran. */
  moving?: number[];
  /** Keeps to the parameters of this one. */
  like?: Variant;
}

/** Holds `value` and the old range. It grows by powers of two, so that it seldom has to. */
function widened([least, most]: NonNullable<Range>, value: number): NonNullable<Range> {
  const reach = withinReach(2 ** Math.ceil(Math.log2(Math.max(2 * Math.abs(value), 1))));
  return [value < least ? -reach : least, value > most ? reach : most];
}

/** The first slot is a node's scale, by which forces are divided. Near zero, they would have no bound. */
function rangeFor(slot: number, old: NonNullable<Range>, value: number): NonNullable<Range> {
  if (slot > 0) return widened(old[1] > 0 ? old : [old[0], 1], value);
  const floor = 2 ** Math.floor(Math.log2(value / 2));
  return [old[0] > 0 && old[0] <= value ? old[0] : floor, widened(old, value)[1]];
}

function keyOf({ firstSlots }: Family, live: ReadonlyMap<number, Range>, { reading, looks }: Request): string {
  const numbers = reading.numbers.map((value, slot) => {
    const first = firstSlots[slot] ?? slot;
    return live.has(first) ? `(${live.get(first)?.join() ?? ''})` : value;
  });
  return numbers.join() + JSON.stringify(looks);
}

export class Variants {
  readonly #world: World;
  readonly #families = new Map<string, Family>();
  /** From the longest idle. */
  readonly #idle = new Set<Variant>();
  readonly #forgetters = new Map<Variant, () => void>();

  constructor(world: World) {
    this.#world = world;
  }

  /** The caller must `release` it. */
  acquire(request: Request): Variant {
    const { form, numbers } = request.reading;
    let family = this.#families.get(form);
    if (family && !request.like) {
      for (const slot of request.moving ?? []) this.#want(family, slot);
      this.#cover(family, numbers);
    }
    const live = request.like?.live ?? family?.live;
    let variant =
      family && live && !numbers.some(Number.isNaN) ? family.variants.get(keyOf(family, live, request)) : undefined;
    if (!variant) {
      const document = new SystemDocument(request.reading.systems, request.looks, request.scaling);
      const { firstSlots } = document;
      family ??= {
        live: new Map(),
        refused: new Set(),
        numbers: [...numbers],
        differences: [],
        firstSlots,
        variants: new Map(),
      };
      variant = this.#load(form, family, document, request);
    }
    this.#idle.delete(variant);
    variant.users++;
    return variant;
  }

  release(variant: Variant): void {
    if (--variant.users > 0) return;
    this.#idle.add(variant);
    for (const oldest of this.#idle) {
      if (this.#idle.size <= mostIdle) break;
      this.#forgetters.get(oldest)?.();
      this.#forgetters.delete(oldest);
      this.#idle.delete(oldest);
    }
  }

  #want({ live, refused, firstSlots }: Family, given: number): void {
    const slot = firstSlots[given] as number;
    if (refused.has(slot)) return;
    const isColor = firstSlots[slot + 1] === slot;
    const range = live.get(slot) ?? (isColor ? undefined : [0, 0]);
    live.delete(slot);
    live.set(slot, range);
    for (const [leastWanted] of live) if (live.size > mostParameters) live.delete(leastWanted);
  }

  #cover({ live }: Family, numbers: number[]): void {
    for (const [slot, range] of live) if (range) live.set(slot, rangeFor(slot, range, numbers[slot] as number));
  }

  /** Of a family that has no effect for these numbers, those that keep differing become parameters. */
  #learn(family: Family, numbers: number[]): void {
    numbers.forEach((value, slot) => {
      if (value === family.numbers[slot] || family.live.has(family.firstSlots[slot] as number)) return;
      const count = (family.differences[slot] = (family.differences[slot] ?? 0) + 1);
      if (count >= differencesToVary && family.live.size < mostParameters) this.#want(family, slot);
    });
    family.numbers = [...numbers];
    this.#cover(family, numbers);
  }

  #load(form: string, family: Family, document: SystemDocument, request: Request): Variant {
    if (!request.like) this.#learn(family, request.reading.numbers);
    const live = new Map(request.like?.live ?? family.live);
    const { link, pointer } = this.#world;
    const effect = link.call('world_load_source', pointer, document.sourceWith(live));
    for (const name of new Set(request.looks.flatMap(({ lost }) => lost)))
      link.log(
        `a lit particle takes only diffuse light, and not its material's ${name}; for a glow, use a MeshBasicMaterial`,
      );
    const names = effect.info.parameters.map(({ name }) => name);
    for (const slot of live.keys()) {
      if (names.includes(nameOfSlot(slot))) continue;
      family.refused.add(slot);
      family.live.delete(slot);
      live.delete(slot);
    }
    const key = keyOf(family, live, request);
    const known = family.variants.get(key);
    if (known) {
      effect.dispose();
      return known;
    }
    const variant = new Variant(effect, live, family.firstSlots);
    family.variants.set(key, variant);
    this.#families.set(form, family);
    this.#forgetters.set(variant, () => {
      effect.dispose();
      family.variants.delete(key);
      if (family.variants.size === 0) this.#families.delete(form);
    });
    return variant;
  }
}

import type { Effect, Play, ValueLike } from '../../index.js';
import { type Range, nameOfSlot, withinReach } from '../describing/document.js';

/** One loaded effect. It serves all systems of one form and look whose numbers differ only where it has parameters. */
export class Variant {
  readonly effect: Effect;
  /** Its parameters, by their first slots. */
  readonly live: ReadonlyMap<number, Range>;
  /** For each of its emitters, the place of its system. */
  readonly systems: number[];
  /** Plays that have yet to end. */
  users = 0;
  readonly #firstSlots: number[];
  readonly #names: string[] = [];

  constructor(effect: Effect, live: ReadonlyMap<number, Range>, firstSlots: number[]) {
    this.effect = effect;
    this.live = live;
    this.systems = effect.info.emitters.map(({ name }) => Number(name));
    this.#firstSlots = firstSlots;
    for (const slot of live.keys()) this.#names[slot] = nameOfSlot(slot);
  }

  /** Whether a parameter can take the number in a slot. */
  takes(slot: number, numbers: number[]): boolean {
    const first = this.#firstSlots[slot] as number;
    const range = this.live.get(first);
    const value = withinReach(numbers[slot] as number);
    return range ? value >= range[0] && value <= range[1] : this.live.has(first) && !Number.isNaN(value);
  }

  parametersOf(numbers: number[]): Record<string, ValueLike> {
    const parameters: Record<string, ValueLike> = {};
    for (const slot of this.live.keys()) parameters[this.#names[slot] as string] = this.#valueOf(slot, numbers);
    return parameters;
  }

  /** It takes all of the slots. */
  set(play: Play, slots: number[], numbers: number[]): void {
    let last = -1;
    for (const slot of slots) {
      const first = this.#firstSlots[slot] as number;
      if (first !== last) play.set(this.#names[first] as string, this.#valueOf(first, numbers));
      last = first;
    }
  }

  #valueOf(slot: number, numbers: number[]): ValueLike {
    return this.live.get(slot) ? withinReach(numbers[slot] as number) : numbers.slice(slot, slot + 4).map(withinReach);
  }
}

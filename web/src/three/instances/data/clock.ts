/** Shaders count time in 32 bits of ticks. They take differences, which stay exact however long a game runs. */
export const ticksPerSecond = 16384;

/** The step of a phase in a tick, where a cycle is 2³². */
export const phaseRate = (cyclesPerSecond: number): number => Math.round((cyclesPerSecond * 2 ** 32) / ticksPerSecond);

/** From 0 to 1, as the shader has it. */
export const phaseAt = (ticks: number, rate: number, first = 0): number =>
  ((first + Math.imul(ticks, rate)) >>> 0) / 2 ** 32;

interface Deadline {
  tick: number;
  action: () => void;
}

/** The time of tweens and clips, and what is to be done at their ends. */
export class Clock {
  now = 0;
  /** The time before the last step. */
  before = 0;
  #seconds = 0;
  /** A binary heap, with the earliest first. */
  readonly #heap: Deadline[] = [];
  readonly #due: Deadline[] = [];

  /** The action runs in the first later step that reaches the tick. */
  at(tick: number, action: () => void): void {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && (heap[(at - 1) >> 1] as Deadline).tick > tick; at = (at - 1) >> 1)
      heap[at] = heap[(at - 1) >> 1] as Deadline;
    heap[at] = { tick, action };
  }

  /** If an action throws, the others that are due wait for the next step. */
  step(seconds: number): void {
    this.before = this.now;
    this.now = Math.round((this.#seconds += seconds) * ticksPerSecond);
    const due = this.#due.reverse();
    while ((this.#heap[0]?.tick ?? Infinity) <= this.now) due.push(this.#takeEarliest());
    due.reverse();
    for (let next; (next = due.pop());) next.action();
  }

  #takeEarliest(): Deadline {
    const heap = this.#heap;
    const [earliest, last] = [heap[0], heap.pop()] as [Deadline, Deadline];
    const tickAt = (at: number) => heap[at]?.tick ?? Infinity;
    for (let at = 0, child; at < heap.length; at = child) {
      child = 2 * at + (tickAt(2 * at + 2) < tickAt(2 * at + 1) ? 2 : 1);
      if (tickAt(child) >= last.tick) child = heap.length;
      heap[at] = heap[child] ?? last;
    }
    return earliest;
  }
}

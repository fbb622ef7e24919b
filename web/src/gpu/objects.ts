interface Entry {
  object: object;
  references: number;
}

interface Destroyable {
  destroy(): void;
}

/** The WebGPU objects that one world holds, by the numbers that the engine knows. Zero is none. */
export class Objects {
  readonly #entries: (Entry | undefined)[] = [undefined];
  readonly #free: number[] = [];
  /** An object of the host's keeps its number while the engine holds it, so that bind groups can be kept. */
  readonly #borrowed = new Map<object, number>();
  readonly #loans: number[] = [];
  #retired: Destroyable[] = [];

  add(object: object): number {
    const number = this.#free.pop() ?? this.#entries.length;
    this.#entries[number] = { object, references: 1 };
    return number;
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The engine knows each one's type.
  get<T>(number: number): T {
    return this.#entries[number]?.object as T;
  }

  lend(object: object): number {
    let number = this.#borrowed.get(object);
    if (number === undefined) this.#borrowed.set(object, (number = this.add(object)));
    else this.retain(number);
    this.#loans.push(number);
    return number;
  }

  endLoans(): void {
    for (let number; (number = this.#loans.pop());) this.release(number);
  }

  retain(number: number): void {
    const entry = this.#entries[number];
    if (entry) entry.references++;
  }

  release(number: number): void {
    const entry = this.#entries[number];
    if (!entry || --entry.references > 0) return;
    this.#entries[number] = undefined;
    this.#free.push(number);
    if (!this.#borrowed.delete(entry.object) && 'destroy' in entry.object)
      this.#retired.push(entry.object as Destroyable);
  }

  /** Frees the memory of what was released. Call it only when all that was recorded has been submitted. */
  destroyRetired(): void {
    if (this.#retired.length === 0) return;
    for (const object of this.#retired) object.destroy();
    this.#retired = [];
  }
}

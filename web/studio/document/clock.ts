// Version vectors, which tell whether one state of an effect grew out of another or the two have parted ways.

/** How many changes each writer has made. A writer is one opening of the effect in one tab. */
export type Clock = Readonly<Partial<Record<string, number>>>;

export const ticked = (clock: Clock, writer: string): Clock => ({ ...clock, [writer]: (clock[writer] ?? 0) + 1 });

/** Whether `later` has every change that `earlier` has. A clock covers itself. */
export const covers = (later: Clock, earlier: Clock): boolean =>
  Object.entries(earlier).every(([writer, count = 0]) => (later[writer] ?? 0) >= count);

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36).padStart(7, '0')).join('');

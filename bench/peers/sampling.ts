export const frameSeconds = 1 / 60;

/** Copies of a file are timed for so many frames from their start, in rows of ten, as `brazier bench copies` has them. */
export const copiesFrames = 120;
export const placeOfCopy = (copy: number): [number, number, number] => [copy % 10, 0, Math.floor(copy / 10)];

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, each) => sum + Math.log(each), 0) / values.length);

/** As `brazier bench` does: it warms up for half the time, and then takes from 3 to 200 samples. */
export async function sample<T>(seconds: number, take: () => T | Promise<T>): Promise<T[]> {
  let samples: T[] = [];
  for (const budget of [seconds / 2, seconds]) {
    const end = performance.now() + 1000 * budget;
    samples = [];
    while (samples.length < 3 || (samples.length < 200 && performance.now() < end)) samples.push(await take());
  }
  return samples;
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of the browser that the tests and benchmarks run. */
export function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (found === undefined) throw new Error('this needs Chromium on the PATH, or its path in CHROMIUM');
  return found;
}

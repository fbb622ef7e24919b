// Files that are opened together find each other by name, since a browser tells little of where they lie.
import type { LoadOptions } from 'brazier';

export const baseName = (path: string): string => path.replace(/.*[/\\]/, '');

/** Files that are opened together are all that there is to read, so their paths may climb as they like. */
export const anywhere = { assetFolder: '../'.repeat(32), readFile: () => undefined };

function sharedEnding(first: string, second: string): number {
  const [a = [], b = []] = [first, second].map((path) => path.toLowerCase().split(/[/\\]/).reverse());
  const differing = a.findIndex((part, place) => part !== b[place]);
  return differing < 0 ? a.length : differing;
}

/** The one of that name, in any case. Of several, the one whose folders agree best. */
export function findNamed<T extends { name: string }>(files: T[], path: string): T | undefined {
  const score = ({ name }: T) => sharedEnding(name, path);
  return files.filter((file) => score(file) > 0).sort((a, b) => score(b) - score(a))[0];
}

/** Nothing is ever fetched. */
export const among = (files: File[]): LoadOptions => ({ readFile: (path) => findNamed(files, path) });

const mostNames = 5;

export function listed(names: string[]): string {
  const rest = names.length > mostNames ? [`${names.length - mostNames + 1} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, mostNames - rest.length), ...rest]);
}

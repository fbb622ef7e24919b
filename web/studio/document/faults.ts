// What the library finds wrong with a text, field by field. It needs no GPU.
import { checkEffect } from 'brazier';
import type { Path } from './json.ts';

export interface Fault {
  /** Empty if no one field is to blame. */
  path: Path;
  message: string;
}

const file = 'effect.json';
/** Stands for each of the file's images, so that a check decodes nothing large. It is 64 pixels square. */
const blankImage =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQAAAACCEkxzAAAAD0lEQVR42mNgGAWjgHwAAAJAAAHgTR1EAAAAAElFTkSuQmCC';

function faultOf(line: string): Fault {
  const [, place = '', message = line] =
    /^effect\.json(?::\d+:\d+)?: (?:([\w$]+(?:\[\d+\]|\.[^.[:]+)*): )?(.*)/.exec(line) ?? [];
  const steps = [...place.matchAll(/\[(\d+)\]|[^.[]+/g)];
  return { path: steps.map(([key, number]) => (number === undefined ? key : Number(number))), message };
}

export async function faultsOf(text: string): Promise<Fault[]> {
  const light = text.replace(/"data:image\/[^"]*"/g, `"${blankImage}"`);
  try {
    await checkEffect(file, { readFile: (wanted) => (wanted === file ? light : undefined) });
    return [];
  } catch (error) {
    return (error as Error).message.split('\n').map(faultOf);
  }
}

export const startsWith = (path: Path, start: Path): boolean => start.every((key, at) => path[at] === key);
export const isSamePath = (one: Path, other: Path): boolean => one.length === other.length && startsWith(one, other);

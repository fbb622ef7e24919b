// Keeps the work, its recent history and the settings in the browser's IndexedDB.
import { createStore, get, set } from 'idb-keyval';
import { type Settings, messageOf, report, useSettings } from './settings.ts';
import { type History, type Snapshot, restore, useWork } from './work.ts';

const version = 1;
/** Of each side of the history, since all of it is written after each change. */
const mostLetters = 4_000_000;

interface Stored<T> {
  version: number;
  value: T;
}

/** The nearest is kept whatever its size, so that opening a link never costs the work that it replaces. */
function nearest(snapshots: Snapshot[]): Snapshot[] {
  let letters = 0;
  return snapshots.filter(({ text }, at) => (letters += text.length) <= mostLetters || at === 0);
}

const store = createStore('brazier-studio', 'records');

async function read<T>(key: string): Promise<T | undefined> {
  const stored = await get<Stored<T>>(key, store);
  if (stored && stored.version > version) throw new Error('a newer studio saved it');
  return stored?.value;
}

/** Returns a function to call after each change. One write runs at a time, and the last change is always written. */
function writer(key: string, current: () => unknown): () => void {
  let busy = false;
  let stale = false;
  const write = (): void => {
    stale = busy;
    if (busy) return;
    busy = true;
    set(key, { version, value: current() }, store)
      .catch((error: unknown) =>
        report(`Your work could not be kept in this browser, so save it as a file: ${messageOf(error)}`),
      )
      .finally(() => {
        busy = false;
        if (stale) write();
      });
  };
  return write;
}

/** Brings back the last visit, and keeps this one. What cannot be read is left as it is. Returns whether there was work. */
export async function connectStorage(): Promise<boolean> {
  try {
    const [history, settings] = await Promise.all([read<History>('work'), read<Settings>('settings')]);
    if (history) restore(history);
    useSettings.setState(settings ?? {});
    useSettings.subscribe(writer('settings', useSettings.getState));
    useWork.subscribe(
      writer('work', (): History => {
        const { now, past, future } = useWork.getState();
        return { now, past: nearest(past.toReversed()).reverse(), future: nearest(future) };
      }),
    );
    return history !== undefined;
  } catch (error) {
    report(`Work cannot be kept in this browser, so save it as a file: ${messageOf(error)}`);
    return false;
  }
}

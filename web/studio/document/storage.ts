// Keeps the work, its recent history and the settings in the browser's IndexedDB.
import { createStore, get, update } from 'idb-keyval';
import { type Settings, messageOf, report, useSettings } from './settings.ts';
import { type History, type Snapshot, restore, trimmed, useWork } from './work.ts';

const version = 1;
/** Of each side of the history, since all of it is written after each change. */
const mostLetters = 4_000_000;

interface Stored<T> {
  version: number;
  value: T;
}

const nearest = (snapshots: Snapshot[]) => trimmed(snapshots, ({ text }) => text.length, mostLetters);

const store = createStore('brazier-studio', 'records');

async function read<T>(key: string): Promise<T | undefined> {
  const stored = await get<Stored<T>>(key, store);
  if (stored && stored.version > version) throw new Error('a newer studio saved it');
  return stored?.value;
}

/** Returns a function to call after each change. One write runs at a time, and the last change is always written. */
function writer(key: string, current: (stored: never) => unknown): () => void {
  let busy = false;
  let stale = false;
  const write = (): void => {
    stale = busy;
    if (busy) return;
    busy = true;
    update<Stored<unknown>>(key, (stored) => ({ version, value: current(stored?.value as never) }), store)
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

let lastStored: string | undefined;

/** What another tab has stored meanwhile becomes a step of undo. */
function workAfter(stored: History | undefined): History {
  const { now, future } = useWork.getState();
  if (stored && stored.now.text !== lastStored && stored.now.text !== now.text) {
    useWork.setState(({ past }) => ({ past: [...past, { ...stored.now, opening: Math.random() }] }));
  }
  lastStored = now.text;
  return { now, past: nearest(useWork.getState().past.toReversed()).reverse(), future: nearest(future) };
}

/** Brings back the last visit, and keeps this one. What cannot be read is left as it is. Returns whether there was work. */
export async function connectStorage(): Promise<boolean> {
  try {
    const [history, settings] = await Promise.all([read<History>('work'), read<Settings>('settings')]);
    if (history) restore(history);
    lastStored = history?.now.text;
    useSettings.setState(settings ?? {});
    useSettings.subscribe(writer('settings', useSettings.getState));
    const writeWork = writer('work', workAfter);
    useWork.subscribe(({ now, past }, before) => {
      if (past !== before.past || now.text !== before.now.text || now.name !== before.now.name) writeWork();
    });
    return history !== undefined;
  } catch (error) {
    report(`Work cannot be kept in this browser, so save it as a file: ${messageOf(error)}`);
    return false;
  }
}

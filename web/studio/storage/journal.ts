// Notes of the writes that are under way, in localStorage.
//
// A closing tab's IndexedDB transactions are abandoned, but localStorage is written at once. So each edit is noted there
// until it is stored, and any tab can finish a write from its note.
import { type Clock, covers } from '../document/clock.ts';
import {
  type History,
  type Snapshot,
  type Step,
  atRevision,
  edited,
  stepBetween,
  stepped,
} from '../document/history.ts';
import { type Write, readEntries, readProject, withFiles, withoutFiles } from './projects.ts';
import { type Records, storageName, version } from './records.ts';

/** A large effect is noted as the step to it from each revision that may be the stored one. */
interface Edits {
  revision: string;
  steps: { base: string; step: Step }[];
}

export interface Note {
  version: number;
  id: string;
  name: string;
  clock: Clock;
  writer: string;
  modified: number;
  content: History | Edits;
}

const prefix = `${storageName} journal `;
/** localStorage holds a few million letters in all, and is written on the page's thread. */
const mostWholeLetters = 500_000;

export const isNoteKey = (key: string | null): boolean => key?.startsWith(prefix) ?? false;

function contentOf(history: History, bases: Snapshot[]): History | Edits {
  const bare = withoutFiles(history);
  const { now, past, future } = bare;
  const letters = [...past, ...future].reduce((sum, { insert }) => sum + insert.length, now.text.length);
  if (letters <= mostWholeLetters || bases.length === 0) return bare;
  return {
    revision: now.revision,
    steps: bases.map((base) => ({ base: base.revision, step: stepBetween(base, now) })),
  };
}

/**
 * The storage has one of `bases`, unless there are none. Returns the note's key, or undefined if there is no room for it.
 * No two writes share a key, so a tab that erases a note cannot erase a later one.
 */
export function writeNote({ project, writer, modified }: Write, bases: Snapshot[]): string | undefined {
  const { id, clock, now } = project;
  const key = `${prefix}${writer} ${clock[writer] ?? 0}`;
  const note: Note = { version, id, name: now.name, clock, writer, modified, content: contentOf(project, bases) };
  try {
    localStorage.setItem(key, JSON.stringify(note));
    return key;
  } catch {
    return undefined;
  }
}

export function eraseNotes(keys: string[]): void {
  for (const key of keys) localStorage.removeItem(key);
}

/** Of all tabs, by their keys. */
export function readNotes(): [string, Note][] {
  try {
    return Object.entries<string>(localStorage)
      .filter(([key]) => isNoteKey(key))
      .map(([key, text]): [string, Note] => [key, JSON.parse(text) as Note])
      .filter(([, note]) => note.version === version);
  } catch {
    return []; // The browser refuses localStorage, so nothing has been noted.
  }
}

function replayed(stored: History, { revision, steps }: Edits): History | undefined {
  const known = atRevision(stored, revision);
  if (known) return known;
  for (const { base, step } of steps) {
    const start = atRevision(stored, base);
    if (start) return edited(start, stepped(start.now, step));
  }
  return undefined;
}

/** The write that a note stands for. It is 'lost' if it is an edit to a state that is no longer kept. */
export async function writeFrom(records: Records, note: Note): Promise<Write | 'stored' | 'lost'> {
  const { id, clock, writer, modified, content } = note;
  const effectAndCopies = (await readEntries(records)).filter((entry) => entry.id.startsWith(id));
  if (effectAndCopies.some((entry) => covers(entry.clock, clock))) return 'stored';
  const writeOf = async (history: History): Promise<Write> => {
    return { project: { ...(await withFiles(records, history)), id, clock }, writer, modified };
  };
  if ('now' in content) return writeOf(content);
  for (const entry of effectAndCopies) {
    const stored = await readProject(records, entry.id);
    const history = stored && replayed(stored, content);
    if (history) return writeOf(history);
  }
  return 'lost';
}

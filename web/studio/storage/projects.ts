// The records of the user's effects, and the rule by which a write never replaces work that it has not seen.
//
//   ['entry', id]      An Entry, which is small, so the list is quick to read
//   ['history', id]    A History, without its backdrops' files
//   ['files', id]      The files of a backdrop, written once for all the effects and steps that have it
import { type Clock, covers } from '../document/clock.ts';
import { type Backdrop, type History, backdropId, backdropsOf } from '../document/history.ts';
import type { Project } from '../document/work.ts';
import type { Records } from './records.ts';

export interface Entry {
  id: string;
  name: string;
  clock: Clock;
  /** As `Date.now()` gives them. */
  created: number;
  modified: number;
  /** The ids of those in its history. */
  backdrops: string[];
}

/** A state of an effect that is to be stored. */
export interface Write {
  project: Project;
  /** Who made its last change. */
  writer: string;
  modified: number;
  /** Pieced together from what another tab left. That tab's own write, if it comes, is the better one. */
  isAdopted?: boolean;
}

/** Where a writer's work goes when it has parted ways with the stored effect. Every tab works out the same place. */
export const copyId = (id: string, writer: string): string => `${id}/${writer}`;

export function entryOf({ project, modified }: Write, created = modified): Entry {
  const backdrops = backdropsOf(project).flatMap((backdrop) => backdropId(backdrop) ?? []);
  return { id: project.id, name: project.now.name, clock: project.clock, created, modified, backdrops };
}

/** `filesOf` gives a backdrop's files. A backdrop for which it gives undefined is left out. */
function replaceFiles({ now, past, future }: History, filesOf: (id: string) => File[] | undefined): History {
  const replace = <T extends { backdrop: Backdrop | null }>(state: T): T => {
    if (!state.backdrop || 'builtin' in state.backdrop) return state;
    const { id } = state.backdrop;
    const files = filesOf(id);
    return { ...state, backdrop: files ? { id, files } : null };
  };
  return { now: replace(now), past: past.map(replace), future: future.map(replace) };
}

export const withoutFiles = (history: History): History => replaceFiles(history, () => []);

export async function withFiles(records: Records, history: History): Promise<History> {
  const found = new Map<string, File[] | undefined>();
  for (const backdrop of backdropsOf(history)) {
    if ('id' in backdrop) found.set(backdrop.id, await records.get(['files', backdrop.id]));
  }
  return replaceFiles(history, (id) => found.get(id));
}

export const readEntries = (records: Records): Promise<Entry[]> => records.all('entry');

export async function readProject(records: Records, id: string): Promise<Project | undefined> {
  const entry = await records.get<Entry>(['entry', id]);
  const history = await records.get<History>(['history', id]);
  return entry && history && { ...(await withFiles(records, history)), id, clock: entry.clock };
}

async function deleteUnusedFiles(records: Records, backdrops: string[]): Promise<void> {
  if (backdrops.length === 0) return;
  const used = new Set((await readEntries(records)).flatMap((entry) => entry.backdrops));
  for (const id of backdrops) if (!used.has(id)) records.delete(['files', id]);
}

/**
 * Returns the id under which it is kept, which is a copy's if the stored effect has changes that it lacks.
 * Making a write twice, or after a later one, changes nothing.
 */
export async function writeProject(records: Records, write: Write): Promise<string> {
  const { project, writer } = write;
  const { id, clock } = project;
  const stored = await records.get<Entry>(['entry', id]);
  const isAhead = !stored || covers(clock, stored.clock);
  if (stored && covers(stored.clock, clock) && (!isAhead || write.isAdopted)) return id;
  if (!isAhead) return writeProject(records, { ...write, project: { ...project, id: copyId(id, writer) } });
  for (const backdrop of backdropsOf(project)) {
    if ('id' in backdrop && !(await records.has(['files', backdrop.id])))
      records.put(['files', backdrop.id], backdrop.files);
  }
  const entry = entryOf(write, stored?.created);
  records.put(['entry', id], entry);
  records.put(['history', id], withoutFiles(project));
  await deleteUnusedFiles(records, stored?.backdrops.filter((each) => !entry.backdrops.includes(each)) ?? []);
  return id;
}

/** Returns false, and leaves it, if it has changes that `seen` lacks. */
export async function deleteProject(records: Records, id: string, seen: Clock): Promise<boolean> {
  const stored = await records.get<Entry>(['entry', id]);
  if (!stored) return true;
  if (!covers(seen, stored.clock)) return false;
  records.delete(['entry', id]);
  records.delete(['history', id]);
  await deleteUnusedFiles(records, stored.backdrops);
  return true;
}

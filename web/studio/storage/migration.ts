// Brings over version 1 of the storage, in which release 0.1 kept one history of all that had been opened.
//
// A tab of that release may still be open and write its records again, so this can run any number of times.
import { type Backdrop, type History, type Snapshot, backdropId, stepBetween } from '../document/history.ts';
import type { Settings } from '../document/settings.ts';
import { starter } from '../document/work.ts';
import { writePreferences } from './preferences.ts';
import { type Write, readEntries, writeProject } from './projects.ts';
import { type Records, versionKey } from './records.ts';

interface OldSnapshot {
  name: string;
  text: string;
  selected: number;
  /** The same in all snapshots of one effect. */
  opening: number;
}

/** Both lists run forward in time. */
interface OldWork {
  now: OldSnapshot;
  past: OldSnapshot[];
  future: OldSnapshot[];
}

type OldBackdrop = { builtin: string } | { files: File[] };

export interface Migration {
  writes: Write[];
  settings: Partial<Settings>;
}

const writer = 'version 1';

/** Two 32-bit multiplicative hashes. Web Crypto's are asynchronous, which would end the transaction. */
function digest(value: unknown): string {
  const text = JSON.stringify(value);
  let [first, second] = [0x811c9dc5, text.length];
  for (let place = 0; place < text.length; place++) {
    first = Math.imul(first ^ text.charCodeAt(place), 0x01000193);
    second = Math.imul(second ^ (second >>> 15) ^ text.charCodeAt(place), 0x5bd1e995);
  }
  return `${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`;
}

function backdropFrom(old: OldBackdrop | null): Backdrop | null {
  if (!old || 'builtin' in old) return old;
  return { id: digest(old.files.map(({ name, size, lastModified }) => [name, size, lastModified])), files: old.files };
}

/** The id follows from `content`, so that the same work is known when it is met again. */
function writeOf(history: History, content: unknown, modified: number): Write {
  return { project: { ...history, id: digest(content), clock: { [writer]: 1 } }, writer, modified };
}

/** One effect for each opening. The one that was open is at the step where it was, and the others at their last. */
function effectsIn({ now, past, future }: OldWork, backdrop: Backdrop | null): Write[] {
  const openings = Map.groupBy([...past, now, ...future], ({ opening }) => opening);
  const time = Date.now();
  return [...openings].map(([opening, states], place) => {
    const snapshots = states.map(({ name, text, selected }, step) => {
      return { name, text, selected, backdrop, revision: `${writer} ${step}` };
    });
    const isOpen = opening === now.opening;
    const at = isOpen ? states.indexOf(now) : states.length - 1;
    const current = snapshots[at] as Snapshot;
    const steps = (way: Snapshot[]) => way.map((next, step) => stepBetween(way[step - 1] ?? current, next));
    const history = {
      now: current,
      past: steps(snapshots.slice(0, at).reverse()),
      future: steps(snapshots.slice(at + 1)),
    };
    const content = [opening, current.name, current.text, states.at(-1)?.text];
    return writeOf(history, content, isOpen ? time : time - openings.size + place);
  });
}

/** What has yet to be brought over. Undefined if there are no records of version 1. */
export async function readOldRecords(records: Records): Promise<Migration | undefined> {
  const work = await records.get<OldWork>(versionKey);
  const old = await records.get<Settings & { backdrop: OldBackdrop | null }>('settings');
  if (!work && !old) return undefined;
  const { backdrop: oldBackdrop = null, ...settings } = old ?? {};
  const backdrop = backdropFrom(oldBackdrop);
  const done = (await records.get<string[]>('migrated')) ?? [];
  const isNew = ({ project }: Write) => !done.includes(project.id);
  const writes = work ? effectsIn(work, backdrop).filter(isNew) : [];

  // A backdrop with no new work to stand behind gets the effect that 0.1 began with.
  const id = backdropId(backdrop);
  if (id && writes.length === 0 && !(await readEntries(records)).some(({ backdrops }) => backdrops.includes(id))) {
    const write = writeOf({ now: { ...starter().now, backdrop }, past: [], future: [] }, id, Date.now());
    if (isNew(write)) writes.push(write);
  }
  return { writes, settings };
}

/** In one transaction, so it is done whole or not at all, and by one tab. Returns whether there was anything to do. */
export async function migrate(records: Records): Promise<boolean> {
  const old = await readOldRecords(records);
  if (!old) return false;
  records.put(versionKey, undefined);
  records.delete('settings');
  for (const write of old.writes) await writeProject(records, write);
  await writePreferences(records, old.settings);
  const done = (await records.get<string[]>('migrated')) ?? [];
  records.put('migrated', [...done, ...old.writes.map(({ project }) => project.id)]);
  return true;
}

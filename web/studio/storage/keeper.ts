// Keeps this tab, the browser's storage and the other tabs in step.
import { create } from 'zustand';
import { type Clock, covers } from '../document/clock.ts';
import { backdropId, backdropsOf } from '../document/history.ts';
import { type Settings, announce, messageOf, report, useSettings } from '../document/settings.ts';
import { type Project, catchUp, useWork } from '../document/work.ts';
import { type Draft, Drafts, includes } from './drafts.ts';
import { eraseNotes, isNoteKey, readNotes, writeFrom } from './journal.ts';
import { migrate, readOldRecords } from './migration.ts';
import { readPreferences, writePreferences } from './preferences.ts';
import { type Entry, deleteProject, entryOf, readEntries, readProject } from './projects.ts';
import { storageName, transact } from './records.ts';

export interface Listed extends Entry {
  /** The storage has refused its latest state. */
  hasFailed?: boolean;
}

interface Kept {
  /** From the one that was changed last. */
  effects: Listed[];
  /** Why work cannot be kept, for as long as that is so. */
  trouble?: string;
  /** The open effect has been deleted elsewhere, and only this tab still has it. */
  isDeleted: boolean;
}

export const useKept = create<Kept>(() => ({ effects: [], isDeleted: false }));

const retryMs = 2000;
/** A tab that lives has stored an edit by then, and erased its note. */
const orphanMs = 1000;

function troubleFrom(error: unknown): string {
  return error instanceof DOMException && error.name === 'QuotaExceededError'
    ? 'Your work cannot be kept, as this browser’s storage is full. Save it as a file, or delete effects that you can spare.'
    : `Your work cannot be kept in this browser, so save it as a file: ${messageOf(error)}`;
}

const persist = async (): Promise<boolean> => isSecureContext && navigator.storage.persist().catch(() => false);

class Keeper {
  readonly #drafts = new Drafts();
  readonly #otherTabs = new BroadcastChannel(storageName);
  #entries: Entry[] = [];
  #changedSettings: Partial<Settings> = {};
  /** Those of version 1, while they cannot be brought over. */
  #oldSettings: Partial<Settings> = {};
  #queue: Promise<unknown> = Promise.resolve();
  #nextSync: Promise<void> | undefined;
  #looksAround = false;
  #hasAskedToPersist = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Reads the list and the settings, and keeps all changes from then on. */
  async start(): Promise<void> {
    await this.sync({ lookAround: true });
    // If this fails, so has the sync, which says why.
    const stored = await transact('readonly', readPreferences).catch(() => ({}));
    useSettings.setState({ ...stored, ...this.#oldSettings });

    useSettings.subscribe((now, before) => {
      const changes = Object.entries(now).filter(([key, value]) => value !== before[key as keyof Settings]);
      this.#changedSettings = { ...this.#changedSettings, ...Object.fromEntries(changes) };
      void this.sync();
    });
    useWork.subscribe(({ id, clock, now, past, future, opening }, before) => {
      if (clock === before.clock) return;
      useKept.setState({ isDeleted: false });
      if (clock[opening] !== before.clock[opening]) this.keep({ id, clock, now, past, future }, opening, before);
    });
    this.#otherTabs.onmessage = () => void this.sync();
    addEventListener('storage', ({ key }) => {
      if (isNoteKey(key)) this.#lookAroundIn(orphanMs);
    });
    const lookAround = () => {
      if (!document.hidden) void this.sync({ lookAround: true });
    };
    for (const type of ['focus', 'visibilitychange']) addEventListener(type, lookAround);
    addEventListener('beforeunload', (event) => {
      if (this.#drafts.all.some((draft) => this.#needsThisTab(draft))) event.preventDefault();
    });
  }

  /** `writer` has just changed it from `before`. */
  keep(project: Project, writer: string, before?: Project): void {
    const isStored = before?.id === project.id && this.#entries.some((entry) => includes(entry, before));
    // A browser may otherwise clear the storage when it is short of room. Firefox asks the user, so this waits for an edit.
    if (before?.id === project.id && !this.#hasAskedToPersist) {
      this.#hasAskedToPersist = true;
      void persist();
    }
    this.#drafts.add({ project, writer, modified: Date.now() }, isStored ? before.now : undefined);
    this.#list();
    void this.sync();
  }

  /** Its latest state. Undefined if it has been deleted. */
  async read(id: string): Promise<Project | undefined> {
    return this.#drafts.latest(id)?.project ?? transact('readonly', (records) => readProject(records, id));
  }

  /** Returns false, and leaves it, if it has changes that `seen` lacks. */
  async delete(id: string, seen: Clock): Promise<boolean> {
    await this.sync({ lookAround: true });
    const isDeleted = await this.#enqueue(async () => {
      const isStored = this.#entries.some((entry) => entry.id === id);
      if (isStored && !(await transact('readwrite', (records) => deleteProject(records, id, seen)))) return false;
      this.#drafts.discard(id, seen);
      this.#otherTabs.postMessage(null);
      return true;
    });
    await this.sync();
    return isDeleted;
  }

  /**
   * Stores what has changed here, and reads what has changed elsewhere. To look around is also to take up what closed
   * tabs and tabs of release 0.1 have left. It never rejects: a failure is shown, and tried again until it is over.
   */
  sync({ lookAround = false } = {}): Promise<void> {
    this.#looksAround ||= lookAround;
    return (this.#nextSync ??= this.#enqueue(() => this.#syncNow()));
  }

  #enqueue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  #lookAroundIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.sync({ lookAround: true }), ms);
  }

  async #syncNow(): Promise<void> {
    const looksAround = this.#looksAround || useKept.getState().trouble !== undefined;
    this.#looksAround = false;
    this.#nextSync = undefined;
    // Each part goes on without the others, so an effect that is too large keeps no other from being stored.
    const errors: unknown[] = [];
    const attempt = (part: Promise<void>) => part.catch((error: unknown) => errors.push(error));
    if (looksAround) {
      await attempt(this.#migrate());
      await attempt(this.#recover());
    }
    for (const draft of this.#drafts.all) if (this.#drafts.all.includes(draft)) await attempt(this.#store(draft));
    await attempt(this.#storeSettings());
    await attempt(this.#readChanges());
    this.#list();
    // A draft that has failed may have been replaced, and so skipped, in this round. The next one decides.
    if (errors.length === 0 && this.#drafts.all.some(({ hasFailed }) => hasFailed)) return;
    useKept.setState({ trouble: errors.length > 0 ? troubleFrom(errors[0]) : undefined });
    if (errors.length > 0) this.#lookAroundIn(retryMs);
  }

  async #migrate(): Promise<void> {
    try {
      if (await transact('readwrite', migrate)) this.#otherTabs.postMessage(null);
    } catch (error) {
      // The old work opens even where nothing can be written.
      const old = await transact('readonly', readOldRecords);
      for (const write of old?.writes ?? []) this.#drafts.adopt(write, []);
      this.#oldSettings = old?.settings ?? {};
      throw error;
    }
  }

  async #recover(): Promise<void> {
    const found = readNotes();
    this.#drafts.dropErased(found.map(([key]) => key));
    const known = new Set(this.#drafts.all.flatMap(({ notes }) => notes));
    for (const [key, note] of found.filter(([key]) => !known.has(key))) {
      const write = await transact('readonly', (records) => writeFrom(records, note));
      if (write === 'lost')
        report(`A closed tab’s last edit to “${note.name}” is lost: another tab removed the text that it changed.`);
      if (typeof write === 'string') eraseNotes([key]);
      else this.#drafts.adopt(write, [key]);
    }
  }

  async #store(draft: Draft): Promise<void> {
    const { project } = draft;
    const id = await this.#drafts.store(draft);
    const created = this.#entries.find((entry) => entry.id === id)?.created;
    this.#entries = [...this.#entries.filter((entry) => entry.id !== id), { ...entryOf(draft, created), id }];
    this.#otherTabs.postMessage(null);
    if (id === project.id) return;
    const isOpen = includes(useWork.getState(), project);
    if (isOpen) useWork.setState({ id });
    const where = isOpen ? 'This tab now works on a copy' : 'One is a copy';
    report(`Two tabs changed “${project.now.name}” at once. ${where}, and both are in My effects.`);
  }

  async #storeSettings(): Promise<void> {
    const changes = this.#changedSettings;
    if (Object.keys(changes).length === 0) return;
    await transact('readwrite', (records) => writePreferences(records, changes));
    if (this.#changedSettings === changes) this.#changedSettings = {};
  }

  async #readChanges(): Promise<void> {
    const { id, clock } = useWork.getState();
    const { entries, isKept, later } = await transact('readonly', async (records) => {
      const entries = await readEntries(records);
      const stored = entries.find((entry) => entry.id === id)?.clock ?? {};
      const isKept = covers(stored, clock);
      return { entries, isKept, later: isKept && !covers(clock, stored) ? await readProject(records, id) : undefined };
    });
    this.#entries = entries;
    // An edit that is not stored yet is never replaced. If the effect has changed, the write will make a copy.
    if (useWork.getState().clock !== clock || this.#drafts.latest(id)) return;
    useKept.setState({ isDeleted: !isKept });
    if (!later) return;
    catchUp(later);
    announce('Another tab has changed this effect');
  }

  #list(): void {
    const effects = new Map<string, Listed>(this.#entries.map((entry) => [entry.id, entry]));
    for (const draft of this.#drafts.all) {
      const { id } = draft.project;
      effects.set(id, { ...entryOf(draft, effects.get(id)?.created), hasFailed: draft.hasFailed });
    }
    useKept.setState({ effects: [...effects.values()].sort((one, other) => other.modified - one.modified) });
  }

  /** A note cannot hold a backdrop's files. */
  #needsThisTab({ project, isNoted, isAdopted, hasFailed }: Draft): boolean {
    if (isAdopted) return false;
    const stored = new Set<string | undefined>(this.#entries.flatMap(({ backdrops }) => backdrops));
    const hasNewFiles = backdropsOf(project).some((each) => 'files' in each && !stored.has(backdropId(each)));
    return !isNoted || hasFailed === true || hasNewFiles;
  }
}

export const keeper = new Keeper();

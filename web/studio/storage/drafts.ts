// The writes that this tab has yet to make. While the storage fails, they are where the user's effects live.
import { type Clock, covers } from '../document/clock.ts';
import type { Snapshot } from '../document/history.ts';
import type { Project } from '../document/work.ts';
import { eraseNotes, writeNote } from './journal.ts';
import { type Write, writeProject } from './projects.ts';
import { transact } from './records.ts';

export interface Draft extends Write {
  /** The effect's last state that is known to be stored, and the last that has been sent to be. */
  stored?: Snapshot;
  sent?: Snapshot;
  /** The keys of the journal's notes that go once it is stored. */
  notes: string[];
  /** Whether its text would outlive the tab. */
  isNoted: boolean;
  hasFailed?: boolean;
}

export const includes = (later: Pick<Project, 'id' | 'clock'>, earlier: Project): boolean =>
  later.id === earlier.id && covers(later.clock, earlier.clock);

export class Drafts {
  #all: Draft[] = [];

  /** From the oldest. */
  get all(): readonly Draft[] {
    return this.#all;
  }

  latest(id: string): Draft | undefined {
    return this.#all.findLast(({ project }) => project.id === id);
  }

  /** A change made in this tab. It takes the place of the drafts that it grew from, or else grew from `stored`. */
  add(write: Write, stored: Snapshot | undefined): void {
    const earlier = this.#all.filter(({ project }) => includes(write.project, project));
    const last = earlier.at(-1) ?? { stored, sent: undefined, hasFailed: false };
    const draft: Draft = {
      ...write,
      stored: last.stored,
      sent: last.sent,
      hasFailed: last.hasFailed,
      notes: [],
      isNoted: false,
    };
    const key = writeNote(write, draft.stored ? [draft.stored, ...(draft.sent ? [draft.sent] : [])] : []);
    const earlierNotes = earlier.flatMap(({ notes }) => notes);
    if (key !== undefined) eraseNotes(earlierNotes);
    draft.notes = key === undefined ? earlierNotes : [key];
    draft.isNoted = key !== undefined;
    this.#all = [...this.#all.filter((each) => !earlier.includes(each)), draft];
  }

  /** A write that was found in the journal or in old records, and stays there until it is made. */
  adopt(write: Write, notes: string[]): void {
    const holder = this.#all.find(({ project }) => includes(project, write.project));
    if (holder) holder.notes.push(...notes);
    else this.#all = [...this.#all, { ...write, notes, isNoted: true, isAdopted: true }];
  }

  /** An adopted write is needed no more once its own tab has erased its note. */
  dropErased(keys: string[]): void {
    const isErased = ({ isAdopted, notes }: Draft) =>
      isAdopted && notes.length > 0 && !notes.some((key) => keys.includes(key));
    this.#all = this.#all.filter((draft) => !isErased(draft));
  }

  /** Those of a deleted effect, as far as the user has seen it. */
  discard(id: string, clock: Clock): void {
    for (const draft of this.#all) if (includes({ id, clock }, draft.project)) this.#remove(draft);
  }

  /** Returns the id under which it is kept. Later drafts of the effect will go there too. */
  async store(draft: Draft): Promise<string> {
    const { project } = draft;
    const withLater = () => this.#all.filter((each) => includes(each.project, project));
    draft.sent = project.now;
    try {
      const id = await transact('readwrite', (records) => writeProject(records, draft));
      this.#remove(draft);
      for (const later of withLater())
        Object.assign(later, { project: { ...later.project, id }, stored: project.now, hasFailed: false });
      return id;
    } catch (error) {
      for (const each of withLater()) each.hasFailed = true;
      throw error;
    }
  }

  #remove(draft: Draft): void {
    if (this.#all.includes(draft)) eraseNotes(draft.notes);
    this.#all = this.#all.filter((each) => each !== draft);
  }
}

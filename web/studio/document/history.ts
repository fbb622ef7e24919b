// An effect's steps of undo. A step holds only the text that differs, so an embedded image is held once.

/** A built-in scene, or the files of a scene or model, of which the first is the main one. */
export type Backdrop = { builtin: string } | { id: string; files: File[] };

/** Equal for two copies of one backdrop. */
export const backdropId = (backdrop: Backdrop | null): string | undefined =>
  backdrop === null ? undefined : 'builtin' in backdrop ? backdrop.builtin : backdrop.id;

/** What undo brings back. */
export interface Snapshot {
  /** The file's name, without its extension. */
  name: string;
  text: string;
  backdrop: Backdrop | null;
  /** The emitter that the inspector shows, or -1 for the effect itself. */
  selected: number;
  /** Drawn anew by each edit. */
  revision: string;
}

/** Replaces the letters from `from` up to `to`. */
export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** Turns one snapshot into another. */
export type Step = Omit<Snapshot, 'text'> & Splice;

export interface History {
  now: Snapshot;
  /** Both run from the step nearest to now. */
  past: Step[];
  future: Step[];
}

const mostSteps = 200;
const mostLetters = 32_000_000;

/** Compares long runs first, since an embedded image has millions of letters. */
function matchingLength(most: number, matches: (start: number, end: number) => boolean): number {
  let length = 0;
  for (const run of [4096, 1]) while (length + run <= most && matches(length, length + run)) length += run;
  return length;
}

export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  const from = matchingLength(shorter, (start, end) => before.slice(start, end) === after.slice(start, end));
  const backward = (text: string, start: number, end: number) => text.slice(text.length - end, text.length - start);
  const tail = matchingLength(
    shorter - from,
    (start, end) => backward(before, start, end) === backward(after, start, end),
  );
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export function stepBetween(before: Snapshot, { text, ...rest }: Snapshot): Step {
  return { ...rest, ...spliceBetween(before.text, text) };
}

export function stepped({ text }: Snapshot, { from, to, insert, ...rest }: Step): Snapshot {
  return { ...rest, text: text.slice(0, from) + insert + text.slice(to) };
}

/** Undefined if there is nothing to undo. */
export function undone({ now, past, future }: History): History | undefined {
  if (!past[0]) return undefined;
  const earlier = stepped(now, past[0]);
  return { now: earlier, past: past.slice(1), future: [stepBetween(earlier, now), ...future] };
}

const mirrored = ({ now, past, future }: History): History => ({ now, past: future, future: past });

export function redone(history: History): History | undefined {
  const later = undone(mirrored(history));
  return later && mirrored(later);
}

/** With one more step, and without the oldest ones that no longer fit. */
export function edited({ now, past }: History, next: Snapshot): History {
  let letters = 0;
  const fits = ({ insert }: Step, place: number) => (letters += insert.length) <= mostLetters || place === 0;
  return { now: next, past: [stepBetween(next, now), ...past].slice(0, mostSteps).filter(fits), future: [] };
}

/** Undone or redone as far as that revision, if it has it. */
export function atRevision(history: History, revision: string): History | undefined {
  const move = history.past.some((step) => step.revision === revision) ? undone : redone;
  let reached: History | undefined = history;
  while (reached && reached.now.revision !== revision) reached = move(reached);
  return reached;
}

/** Those of all its steps, each once. */
export function backdropsOf({ now, past, future }: History): Backdrop[] {
  const all = [now, ...past, ...future].flatMap(({ backdrop }) => backdrop ?? []);
  return [...new Map(all.map((backdrop) => [backdropId(backdrop), backdrop])).values()];
}

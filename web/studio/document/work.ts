// The effect that is being edited, and its history.
import { create } from 'zustand';
import { emittersOf } from './effect_edits.ts';
import { type JsonObject, parseObject } from './json.ts';
import { builtinTexts } from './library.ts';

/** What undo brings back. */
export interface Snapshot {
  /** The file's name, without its extension. */
  name: string;
  text: string;
  /** The emitter that the inspector shows, or -1 for the effect itself. */
  selected: number;
  /** Drawn anew when another effect is opened, and only then. */
  opening: number;
}

export interface History {
  now: Snapshot;
  past: Snapshot[];
  future: Snapshot[];
}

interface Work extends History {
  /** Undefined while the text is not JSON. */
  file: JsonObject | undefined;
}

const mostSteps = 200;
/** Changes to one field are one step of undo, until they pause for this long. */
const gestureMs = 800;

const effectsKept = 5;

/**
 * As many as fit, of snapshots that run from the nearest. The last state of each recent effect stays whatever it costs,
 * so that opening another never loses it.
 */
export function trimmed(snapshots: Snapshot[], costOf: (snapshot: Snapshot) => number, most: number): Snapshot[] {
  const seen = new Set<number>();
  let cost = 0;
  return snapshots.filter((snapshot) => {
    const isLastState = seen.size < seen.add(snapshot.opening).size && seen.size <= effectsKept;
    return (cost += costOf(snapshot)) <= most || isLastState;
  });
}

const withFile = (history: History): Work => ({ ...history, file: parseObject(history.now.text) });

export const useWork = create<Work>(() =>
  withFile({
    now: { name: 'fire', text: builtinTexts.get('fire') ?? '', selected: -1, opening: 0 },
    past: [],
    future: [],
  }),
);

let gesture = { name: '', at: 0, held: false };

export function restore(history: History): void {
  gesture = { ...gesture, name: '' };
  useWork.setState(withFile(history));
}

/** While a pointer is down, a gesture goes on however long it pauses. */
export function holdGesture(held: boolean): void {
  gesture = { name: held ? '' : gesture.name, at: performance.now(), held };
}

/** Changes with the same `gestureName` in quick succession are undone together. */
export function change(changes: Partial<Snapshot>, gestureName = ''): void {
  const { now, past } = useWork.getState();
  const next = { ...now, ...changes };
  if (next.text === now.text && next.name === now.name && next.opening === now.opening) return;
  const goesOn =
    gestureName !== '' && gestureName === gesture.name && (gesture.held || performance.now() - gesture.at < gestureMs);
  gesture = { ...gesture, name: gestureName, at: performance.now() };
  const work = withFile({
    now: next,
    past: goesOn ? past : trimmed([now, ...past.toReversed()], () => 1, mostSteps).reverse(),
    future: [],
  });
  if (work.file) next.selected = Math.min(next.selected, emittersOf(work.file).length - 1);
  useWork.setState(work);
}

export function editText(edit: (text: string) => string, gestureName?: string): void {
  change({ text: edit(useWork.getState().now.text) }, gestureName);
}

/** Undo brings back what was open before. */
export function openEffect(name: string, text: string): void {
  change({ name, text: text.replace(/\r\n?/g, '\n'), selected: -1, opening: Math.random() });
}

export function select(selected: number): void {
  useWork.setState(({ now }) => ({ now: { ...now, selected } }));
}

export function undo(): void {
  const { now, past, future } = useWork.getState();
  const earlier = past.at(-1);
  if (earlier) restore({ now: earlier, past: past.slice(0, -1), future: [now, ...future] });
}

export function redo(): void {
  const { now, past, future } = useWork.getState();
  const [later, ...rest] = future;
  if (later) restore({ now: later, past: [...past, now], future: rest });
}

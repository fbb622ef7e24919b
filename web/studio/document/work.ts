// The effect that this tab is editing.
import { create } from 'zustand';
import { type Clock, newId, ticked } from './clock.ts';
import { emittersOf } from './effect_edits.ts';
import { type History, type Snapshot, backdropId, edited, redone, undone } from './history.ts';
import { withoutOrphans } from './images.ts';
import { type JsonObject, parseObject } from './json.ts';
import { libraryTexts } from './library.ts';
import { placeOfChange } from './selection.ts';

/** One effect of the user's list. */
export interface Project extends History {
  id: string;
  /** Empty until it is worth keeping. */
  clock: Clock;
}

interface Work extends Project {
  /** Drawn anew when the tab turns to another effect, and only then. It is this tab's name in the clock. */
  opening: string;
  /** Undefined while the text is not JSON. */
  file: JsonObject | undefined;
}

/** Changes to one field are one step of undo, until they pause for this long. */
const gestureMs = 800;

export function newProject(start: Pick<Snapshot, 'name' | 'text' | 'backdrop'>): Project {
  return { id: newId(), clock: {}, now: { ...start, selected: -1, revision: newId() }, past: [], future: [] };
}

/** What a tab shows while the list is empty. It joins the list when it is first changed. */
export const starter = (): Project =>
  newProject({ name: 'fire', text: libraryTexts.get('fire') ?? '', backdrop: null });

function withFile<T extends History>(history: T): T & Pick<Work, 'file'> {
  const { now } = history;
  const file = parseObject(now.text);
  const selected = file ? Math.min(now.selected, emittersOf(file).length - 1) : now.selected;
  return { ...history, now: { ...now, selected }, file };
}

export const useWork = create<Work>(() => withFile({ ...starter(), opening: newId() }));

let gesture = { name: '', at: 0, held: false };

function set(changes: History & Partial<Work>): void {
  gesture = { ...gesture, name: '' };
  useWork.setState(withFile(changes));
}

/** Makes a change of this tab's own, which the storage then keeps. */
function commit(history: History | undefined): void {
  const { clock, opening } = useWork.getState();
  if (history) set({ ...history, clock: ticked(clock, opening) });
}

/** Turns to an effect of the list. */
export function show(project: Project): void {
  set({ ...project, opening: newId() });
}

/** Takes up a later state of the effect that is open. */
export function catchUp(later: Project): void {
  set({ ...later, now: { ...later.now, selected: useWork.getState().now.selected } });
}

/** Adds an effect to the list, and turns to it. It begins before the backdrop that is in view. */
export function openEffect(name: string, text: string): void {
  const opening = newId();
  const project = newProject({ name, text: text.replace(/\r\n?/g, '\n'), backdrop: useWork.getState().now.backdrop });
  set({ ...project, opening, clock: ticked({}, opening) });
}

/** Puts the open effect back in the list, after another tab has deleted it. */
export function keepAgain(): void {
  commit(useWork.getState());
}

/** While a pointer is down, a gesture goes on however long it pauses. */
export function holdGesture(held: boolean): void {
  gesture = { name: held ? '' : gesture.name, at: performance.now(), held };
}

/** Changes with the same `gestureName` in quick succession are undone together. */
export function change(changes: Partial<Omit<Snapshot, 'revision'>>, gestureName = ''): void {
  const work = useWork.getState();
  const { now } = work;
  const next = { ...now, ...changes, revision: newId() };
  if (next.text === now.text && next.name === now.name && backdropId(next.backdrop) === backdropId(now.backdrop))
    return;
  const goesOn =
    gestureName !== '' && gestureName === gesture.name && (gesture.held || performance.now() - gesture.at < gestureMs);
  commit(edited((goesOn ? undone(work) : undefined) ?? work, next));
  gesture = { ...gesture, name: gestureName, at: performance.now() };
}

/** For the controls. An image leaves the file with its last use, which typing in the text must not cause. */
export function editText(edit: (text: string) => string, gestureName?: string): void {
  const { text } = useWork.getState().now;
  change({ text: withoutOrphans(text, edit(text)) }, gestureName);
}

export function select(selected: number): void {
  useWork.setState(({ now }) => ({ now: { ...now, selected } }));
}

/** Goes to a neighbouring step, and shows the part that differs there. */
function travel(history: History | undefined): void {
  if (!history) return;
  const { now, file } = useWork.getState();
  const { text, selected: likely } = history.now;
  const selected = text === now.text ? now.selected : placeOfChange(file, parseObject(text), likely);
  commit({ ...history, now: { ...history.now, selected } });
}

export function undo(): void {
  travel(undone(useWork.getState()));
}

export function redo(): void {
  travel(redone(useWork.getState()));
}

// What the user does with the list of effects, and which of them a tab begins with.
import { newId, ticked } from '../document/clock.ts';
import { edited } from '../document/history.ts';
import { unusedName } from '../document/json.ts';
import { type Project, change, newProject, show, starter, useWork } from '../document/work.ts';
import { keeper, useKept } from './keeper.ts';
import { type Entry, copyId } from './projects.ts';
import { storageName } from './records.ts';

/** sessionStorage is a tab's own, and outlives a reload. */
function rememberOpenEffect(): void {
  const { id, opening } = useWork.getState();
  try {
    // An edit just before the reload may yet end up in a copy.
    sessionStorage.setItem(storageName, JSON.stringify([copyId(id, opening), id]));
  } catch {
    // A reload then opens the latest effect.
  }
}

function rememberedIds(): string[] {
  try {
    return JSON.parse(sessionStorage.getItem(storageName) ?? '[]') as string[];
  } catch {
    return [];
  }
}

const listedIds = () => useKept.getState().effects.map(({ id }) => id);

async function firstOf(ids: string[]): Promise<Project | undefined> {
  for (const id of ids) {
    // The keeper warns of a storage that cannot be read.
    const project = await keeper.read(id).catch(() => undefined);
    if (project) return project;
  }
  return undefined;
}

/** Opens the effect that this tab had, or else the latest, and keeps all work from then on. Returns whether there was one. */
export async function connectStorage(): Promise<boolean> {
  await keeper.start();
  const project = await firstOf([...rememberedIds(), ...listedIds()]);
  useWork.subscribe(({ id, opening }, before) => {
    if (id !== before.id || opening !== before.opening) rememberOpenEffect();
  });
  if (project) show(project);
  void keeper.sync();
  return project !== undefined;
}

async function read(id: string): Promise<Project> {
  const project = await keeper.read(id);
  if (!project) throw new Error('That effect has been deleted in another tab.');
  return project;
}

function keepChanged(project: Project): void {
  const writer = newId();
  keeper.keep({ ...project, clock: ticked(project.clock, writer) }, writer);
}

export async function switchTo(id: string): Promise<void> {
  if (id === useWork.getState().id) return;
  show(await read(id));
  await keeper.sync(); // Another tab may have changed it since it was read.
}

export async function rename(id: string, name: string): Promise<void> {
  if (id === useWork.getState().id) {
    change({ name });
    return;
  }
  const project = await read(id);
  if (name !== project.now.name)
    keepChanged({ ...project, ...edited(project, { ...project.now, name, revision: newId() }) });
}

export async function duplicate(id: string): Promise<void> {
  const { now } = await read(id);
  const names = useKept.getState().effects.map(({ name }) => name);
  keepChanged(newProject({ ...now, name: unusedName(`${now.name} copy`, names) }));
}

/** Deletes it as the list showed it. If it is open, the tab turns to the latest of the others. */
export async function remove({ id, name, clock }: Entry): Promise<void> {
  if (!(await keeper.delete(id, clock)))
    throw new Error(`“${name}” has just been changed in another tab, so it was not deleted.`);
  if (id !== useWork.getState().id) return;
  const next = await firstOf(listedIds());
  if (id === useWork.getState().id) show(next ?? starter());
}

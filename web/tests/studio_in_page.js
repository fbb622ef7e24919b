// The studio's document and storage without its interface, as the global `studio` of a bare page.
import { backdropsOf, redone, undone } from '../studio/document/history.ts';
import { useNotices, useSettings } from '../studio/document/settings.ts';
import * as work from '../studio/document/work.ts';
import * as list from '../studio/storage/effect_list.ts';
import { keeper, useKept } from '../studio/storage/keeper.ts';

function textsOf(history, move) {
  const next = move(history);
  return next ? [next.now.text, ...textsOf(next, move)] : [];
}

/** Past and future run from the nearest. A backdrop is its name, or the contents of its files. */
async function describe(project) {
  const contentOf = async (backdrop) =>
    backdrop && (backdrop.builtin ?? (await Promise.all(backdrop.files.map((file) => file.text()))).join());
  const { id, now } = project;
  return {
    id,
    name: now.name,
    text: now.text,
    past: textsOf(project, undone),
    future: textsOf(project, redone),
    backdrop: await contentOf(now.backdrop),
    backdrops: await Promise.all(backdropsOf(project).map(contentOf)),
  };
}

const effects = () => useKept.getState().effects;

globalThis.studio = {
  ...work,
  ...list,
  sync: () => keeper.sync({ lookAround: true }),
  type: (line, gesture) => work.editText((text) => `${text}\n${line}`, gesture),
  dropModel: (content) => work.change({ backdrop: { id: content, files: [new File([content], 'model.glb')] } }),
  setSettings: (changes) => useSettings.setState(changes),
  settings: () => useSettings.getState(),
  status: () => ({ ...useNotices.getState(), ...useKept.getState() }),
  open: () => describe(work.useWork.getState()),
  all: () => Promise.all(effects().map(async ({ id }) => describe(await keeper.read(id)))),
  asksBeforeClosing: () => !dispatchEvent(new Event('beforeunload', { cancelable: true })),
};

// What the whole page answers to: shortcuts, dropped files and links.
import { droppedFiles } from './document/dropped.ts';
import { readLink } from './document/link.ts';
import { openFiles } from './document/open_files.ts';
import { report } from './document/settings.ts';
import { saveEffect } from './document/sharing.ts';
import { holdGesture, openEffect, redo, undo } from './document/work.ts';
import { useEffectList } from './panels/EffectList.tsx';
import { useGallery } from './panels/Gallery.tsx';
import { step, togglePlaying } from './preview/transport.ts';

/** Space presses a control that was reached by the keyboard, but not one that merely kept the focus after a click. */
let hasClicked = false;

function shortcutFor(event: KeyboardEvent): (() => void) | undefined {
  const { key, ctrlKey, metaKey, shiftKey, altKey, repeat, target } = event;
  if (altKey) return undefined;
  const takes = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  // A dialog's fields are no part of the effect, and have the browser's own undo.
  const steps: Partial<Record<string, () => void>> = takes('.effect-list, .gallery')
    ? {}
    : { z: shiftKey ? redo : undo, y: redo };
  if (ctrlKey || metaKey) return { ...steps, s: saveEffect }[key.toLowerCase()];
  const typing = 'input:not([type=range], [type=checkbox], [type=color]), [contenteditable]';
  if (takes(`${typing}, [role=dialog], [role=menu], [role=listbox]`)) return undefined;
  if (key === ' ' && !hasClicked && takes('button, summary, input:not([type=range])')) return undefined;
  if (key === ' ') return repeat ? () => undefined : togglePlaying;
  const frames = { ',': -1, '.': 1 }[key];
  return frames === undefined ? undefined : step.bind(undefined, frames);
}

function closeDialogs(): void {
  useGallery.setState({ isOpen: false });
  useEffectList.setState({ isOpen: false });
}

/** Returns whether there was one. The address then forgets it, so that a reload does not add it again. */
export async function openLink(): Promise<boolean> {
  try {
    const linked = await readLink(location.hash);
    if (!linked) return false;
    openEffect(linked.name, linked.text);
    closeDialogs();
  } catch (error) {
    report(error);
  }
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

export function listenToPage(): void {
  const early = { capture: true };
  addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Tab' || event.key === 'Enter') hasClicked = false;
      const action = shortcutFor(event);
      if (!action) return;
      event.preventDefault();
      if (event.key === ' ') event.stopPropagation();
      action();
    },
    early,
  );
  addEventListener('pointerdown', () => (hasClicked = true), early);
  for (const type of ['pointerdown', 'pointerup', 'pointercancel']) {
    addEventListener(type, () => holdGesture(type === 'pointerdown'), early);
  }
  addEventListener('hashchange', () => void openLink());
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.dataset.dropping = '';
  });
  addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) delete document.body.dataset.dropping;
  });
  addEventListener('drop', (event) => {
    delete document.body.dataset.dropping;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    closeDialogs();
    const row = (event.target as Element).closest<HTMLElement>('[data-emitter]');
    const emitter = row ? Number(row.dataset.emitter) : undefined;
    droppedFiles(event.dataTransfer).then((files) => openFiles(files, emitter), report);
  });
}

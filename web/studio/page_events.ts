// What the whole page answers to: shortcuts, dropped files and links.
import { readLink } from './document/link.ts';
import { openFiles } from './document/open_files.ts';
import { report } from './document/settings.ts';
import { saveEffect } from './document/sharing.ts';
import { holdGesture, openEffect, redo, undo } from './document/work.ts';
import { useGallery } from './panels/Gallery.tsx';
import { step, togglePlaying } from './preview/transport.ts';

function shortcutFor({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): (() => void) | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo, s: saveEffect }[key.toLowerCase()];
  const takes = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (takes('input:not([type=range]), [contenteditable], [role=dialog], [role=menu], [role=listbox]')) return undefined;
  if (key === ' ') return takes('button') ? undefined : togglePlaying;
  const frames = { ',': -1, '.': 1 }[key];
  return frames === undefined ? undefined : step.bind(undefined, frames);
}

/** Returns whether there was one. The address then forgets it, so that a reload keeps later edits. */
export async function openLink(): Promise<boolean> {
  try {
    const linked = await readLink(location.hash);
    if (!linked) return false;
    openEffect(linked.name, linked.text);
    useGallery.setState({ isOpen: false });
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
      const action = shortcutFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    },
    early,
  );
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
    useGallery.setState({ isOpen: false });
    void openFiles([...event.dataTransfer.files]);
  });
}

// The panel that says why there is no picture.
import { element, setText } from './dom.js';

/** With no message, the trouble is over. */
export function showTrouble(message?: string): void {
  // A canvas that has lost its GPU is white in some browsers, so the style hides it.
  document.body.classList.toggle('troubled', message !== undefined);
  element('trouble').hidden = message === undefined;
  setText(element('trouble-text'), message ?? '');
  element('reload').onclick = () => location.reload();
  if (message !== undefined && document.pointerLockElement) document.exitPointerLock();
}

export function showFailure(error: unknown): void {
  showTrouble(`The game could not start. ${error instanceof Error ? error.message : String(error)}`);
}

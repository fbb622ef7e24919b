import type { Sight } from '../match/sight.js';
import { element, setText } from './dom.js';
import { linkTo } from './link.js';

const counted = (count: number, one: string, many: string) => `${count} ${count === 1 ? one : many}`;

/** The match's name in the corner, and the panel that it opens. The match goes on behind it. */
export class Menu {
  readonly #link = element('link') as HTMLInputElement;

  constructor(leave: () => void) {
    element('open-menu').onclick = () => this.#setOpen(!this.isOpen);
    element('resume').onclick = () => this.#setOpen(false);
    element('copy').onclick = () => void this.#copyLink();
    element('leave').onclick = leave;
    addEventListener('keydown', ({ code, repeat }) => {
      if (code === 'Escape' && !repeat) this.#setOpen(!this.isOpen);
    });
    // The browser keeps the Escape that frees the mouse to itself.
    document.addEventListener('pointerlockchange', () => {
      if (!document.pointerLockElement) this.#setOpen(true);
    });
  }

  get isOpen(): boolean {
    return !element('menu').hidden;
  }

  /** From now on it can be opened. `match` is empty for a public one. */
  offer(match: string): void {
    for (const id of ['match-name', 'menu-title']) setText(element(id), match ? `Match “${match}”` : 'Public match');
    this.#link.value = linkTo(match);
    element('open-menu').hidden = false;
  }

  withdraw(): void {
    element('open-menu').hidden = element('menu').hidden = true;
  }

  credit(api: string): void {
    setText(element('credit'), `Drawn by three.js and Brazier, with ${api}.`);
  }

  show(sight: Sight | undefined): void {
    if (!this.isOpen) return;
    const members = sight?.members ?? [];
    const people = members.flatMap(({ name, isBot }, seat) =>
      name && !isBot ? [seat === sight?.seat ? `${name} (you)` : name] : [],
    );
    const bots = counted(members.filter(({ isBot }) => isBot).length, 'bot', 'bots');
    const company = `${counted(people.length, 'person', 'people')} and ${bots}: ${people.join(', ')}`;
    setText(element('company'), sight ? company : 'Not connected');
  }

  #setOpen(isOpen: boolean): void {
    if (element('open-menu').hidden) return;
    element('menu').hidden = !isOpen;
    setText(element('copy'), 'Copy link');
    if (isOpen) element('resume').focus();
    else element('open-menu').blur(); // Or Enter would open it again.
    if (isOpen && document.pointerLockElement) document.exitPointerLock();
  }

  async #copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#link.value);
      setText(element('copy'), 'Copied');
    } catch {
      // A page on plain HTTP has no clipboard.
      this.#link.select();
      setText(element('copy'), 'Copy it by hand');
    }
  }
}

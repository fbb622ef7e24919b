import { type Ticket, foldMatchName } from '../match/ticket.js';
import { element, setText } from './dom.js';

const field = (id: string) => element(id) as HTMLInputElement;

type Names = Pick<Ticket, 'name' | 'match'>;

/** The form that asks for a name and a match. */
export class Door {
  constructor(isName: (text: string) => boolean, enter: (ticket: Ticket) => void) {
    const accepts = (id: string, text: string, subject: string): boolean => {
      field(id).ariaInvalid = `${!isName(text)}`;
      if (isName(text)) return true;
      setText(element('notice'), `${subject} must be at most 24 printable characters.`);
      field(id).focus();
      return false;
    };
    element('door').onsubmit = (event) => {
      event.preventDefault();
      const [name, match] = [field('name').value.trim(), foldMatchName(field('match').value)];
      if (accepts('name', name, 'Your name') && accepts('match', match, "The match's name"))
        enter({ name, match, token: 0n });
    };
  }

  get isOpen(): boolean {
    return !element('door').hidden;
  }

  /** Without `names`, it has those that were last played under. */
  open(notice: string, names?: Names): void {
    if (document.pointerLockElement) document.exitPointerLock();
    if (names) this.#fill(names);
    element('door').hidden = false;
    setText(element('notice'), notice);
    // On a phone, focus would raise a keyboard over the help.
    if (matchMedia('(pointer: fine)').matches) field('name').focus();
  }

  close(names: Names): void {
    this.#fill(names);
    element('door').hidden = true;
  }

  #fill({ name, match }: Names): void {
    field('name').value = name;
    field('match').value = match;
  }
}

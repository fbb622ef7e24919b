// Joins what the inspector offers to the effect that is open.
import { create } from 'zustand';
import type { Choice } from '../controls/buttons.tsx';
import { type Fault, faultsOf } from '../document/faults.ts';
import { announce, report } from '../document/settings.ts';
import { editText, useWork } from '../document/work.ts';
import { type Offer, Offers } from './offers.ts';

/** Those of the text as it is. */
export const useFaults = create<{ faults: Fault[] }>(() => ({ faults: [] }));

let [checked, isChecking] = ['', false];

/** One check runs at a time, and the latest text always gets its turn. */
async function check(): Promise<void> {
  if (isChecking) return;
  for (isChecking = true; checked !== useWork.getState().now.text;) {
    const faults = await faultsOf((checked = useWork.getState().now.text));
    if (faults.length + useFaults.getState().faults.length > 0) useFaults.setState({ faults });
  }
  isChecking = false;
}
useWork.subscribe(() => void check());

function take({ text, hint = '', dropped = [] }: Omit<Offer, 'name'>, name: string): void {
  if (text === undefined) report(`${name}: ${hint}`);
  else editText(() => text);
  if (dropped.length > 0) announce(`“${name}” has no use for ${new Intl.ListFormat('en').format(dropped)}`);
}

/** Asks again if the text has changed by the time that there is an answer. */
async function ask<Answer>(question: (offers: Offers) => Promise<Answer>): Promise<Answer> {
  const { text } = useWork.getState().now;
  const answer = await question(new Offers(text));
  return text === useWork.getState().now.text ? answer : ask(question);
}

/** For a menu, as it opens. */
export const choicesFrom = (question: (offers: Offers) => Promise<Offer[]>) => async (): Promise<Choice[]> => {
  const offers = await ask(question);
  const { text } = useWork.getState().now;
  // An undo or another tab may change the text while the menu is open.
  const stale = { hint: 'the effect has changed meanwhile, so choose it again' };
  return offers.map((offer) => ({
    ...offer,
    isDisabled: offer.text === undefined,
    choose: () => take(text === useWork.getState().now.text ? offer : stale, offer.name),
  }));
};

/** Makes a change, or says why it cannot be made. */
export function attempt(name: string, question: (offers: Offers) => Promise<Omit<Offer, 'name'>>): void {
  void ask(question).then((outcome) => take(outcome, name));
}

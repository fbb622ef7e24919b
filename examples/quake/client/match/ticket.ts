// Who this tab is playing as. It outlives a reload, and no other tab or link has it.

export interface Ticket {
  name: string;
  /** Empty for a public match. */
  match: string;
  /** The server's secret for this player's body, or zero for a newcomer. */
  token: bigint;
}

const storageKey = 'quake.ticket';

/** One spelling for all that a person would take for the same name. Going by way of capitals makes "ß" into "ss". */
export const foldMatchName = (text: string): string =>
  text.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase().normalize('NFC').trim().replace(/\s+/g, ' ');

export function savedTicket(): Ticket | undefined {
  try {
    const [name, match, token] = JSON.parse(sessionStorage.getItem(storageKey) ?? '') as unknown[];
    return { name: String(name), match: String(match), token: BigInt(String(token)) };
  } catch {
    return undefined; // There is none, or storage is blocked.
  }
}

/** With none, a reload no longer joins. */
export function saveTicket(ticket: Ticket | undefined): void {
  try {
    if (ticket) sessionStorage.setItem(storageKey, JSON.stringify([ticket.name, ticket.match, `${ticket.token}`]));
    else sessionStorage.removeItem(storageKey);
  } catch {
    // Where storage is blocked the game still plays, but a reload joins as a newcomer.
  }
}

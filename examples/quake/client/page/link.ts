// A match's link is the page's address with `?match=NAME`. It never holds the player's secret.
import { foldMatchName } from '../match/ticket.js';

export const matchInAddress = (): string => foldMatchName(new URLSearchParams(location.search).get('match') ?? '');

function withMatch(address: string, match: string): string {
  const url = new URL(address);
  if (match) url.searchParams.set('match', match);
  else url.searchParams.delete('match');
  return url.href;
}

export const linkTo = (match: string): string => withMatch(location.origin + location.pathname, match);

export function showMatchInAddress(match: string): void {
  history.replaceState(null, '', withMatch(location.href, match));
}

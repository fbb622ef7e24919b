import type { Sight } from '../match/sight.js';
import { element, setText } from './dom.js';

function headline({ phase, countdown, winner, seat, figures, members }: Sight): string {
  if (phase === 'waiting') return 'Waiting for a rival';
  if (phase === 'countdown') return `Fight in ${Math.max(Math.ceil(countdown), 1)}`;
  if (phase === 'fight') return figures.some((figure) => figure.seat === seat) ? '' : 'Watching until the next round';
  const name = members[winner]?.name;
  return winner === seat ? 'You win' : name ? `${name} wins` : 'The round is over';
}

/** The player's health, and a line on how the round stands. */
export class Hud {
  /** It stays until there is a match to show. */
  say(message: string): void {
    setText(element('headline'), message);
  }

  show(sight: Sight | undefined): void {
    document.body.classList.toggle('playing', sight !== undefined);
    if (!sight) return;
    const health = sight.figures.find(({ seat }) => seat === sight.seat)?.health ?? 0;
    this.say(headline(sight));
    setText(element('health'), `${health}`);
    element('status').style.setProperty('--health', `${health}%`);
    setText(element('players'), `${sight.playersLeft}`);
    setText(element('ping'), `${Math.round(1000 * sight.ping)}`);
  }
}

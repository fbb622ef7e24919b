import type { Camera } from 'brazier';
import { project } from './camera.js';
import { element, setText } from './dom.js';
import { hueOf } from './figures.js';
import { type Sight, seats } from './game.js';

const labelHeight = 2.15;
const farthestLabel = 45;

function headline({ phase, countdown, winner, seat, figures }: Sight, names: readonly string[]): string {
  if (phase === 'waiting') return 'Waiting for a rival';
  if (phase === 'countdown') return `Fight in ${Math.max(Math.ceil(countdown), 1)}`;
  if (phase === 'fight') return figures.some((figure) => figure.seat === seat) ? '' : 'Watching until the next match';
  return winner === seat ? 'You win' : names[winner] ? `${names[winner]} wins` : 'The match is over';
}

export class Hud {
  readonly #labels = Array.from({ length: seats }, (_, seat) => {
    const label = element('labels').appendChild(document.createElement('div'));
    label.hidden = true;
    label.style.setProperty('--hue', `${hueOf(seat)}`);
    return label;
  });

  say(message: string): void {
    setText(element('headline'), message);
  }

  show(sight: Sight | undefined, names: readonly string[], camera: Camera, draws: number): void {
    element('figures').hidden = element('labels').hidden = !sight;
    if (!sight) return;
    const health = sight.figures.find(({ seat }) => seat === sight.seat)?.health ?? 0;
    this.say(headline(sight, names));
    setText(element('health'), `${health}`);
    element('figures').style.setProperty('--health', `${health}%`);
    setText(element('players'), `${sight.playersLeft}`);
    setText(element('ping'), `${Math.round(1000 * sight.ping)}`);
    setText(element('draws'), `${draws}`);

    this.#labels.forEach((label, seat) => {
      const figure = seat === sight.seat ? undefined : sight.figures.find((each) => each.seat === seat);
      const place = figure && project(camera, { ...figure.position, y: figure.position.y + labelHeight });
      label.hidden = !place || figure.position.y < 0 || place.depth < 1 || place.depth > farthestLabel;
      if (label.hidden || !place) return;
      setText(label, names[seat] ?? '');
      label.style.translate = `calc(${100 * place.left}vw - 50%) calc(${100 * place.top}dvh - 100%)`;
      label.style.setProperty('--health', `${figure.health}%`);
    });
  }
}

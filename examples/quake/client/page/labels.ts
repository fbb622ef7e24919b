import { type Figure, type Place, type Sight, colorOf, seats } from '../match/sight.js';
import { element, setText } from './dom.js';

export interface Projector {
  /** Where a point is, in shares of the view from its top left corner, and how far off. Undefined if out of view. */
  locate(point: Place): { left: number; top: number; distance: number } | undefined;
}

/** Metres. */
const [labelHeight, farthestBot] = [2.45, 22];

/** What is over each other player's head. A person has a name in colour, at any distance. A bot has a small grey tag. */
export class Labels {
  readonly #labels = Array.from({ length: seats }, (_, seat) => {
    const label = element('labels').appendChild(document.createElement('div'));
    label.hidden = true;
    label.style.setProperty('--color', colorOf(seat));
    return label;
  });

  show(sight: Sight | undefined, camera: Projector): void {
    this.#labels.forEach((label, seat) => {
      const figure = seat === sight?.seat ? undefined : sight?.figures.find((each) => each.seat === seat);
      label.hidden = !figure || !place(label, figure, camera);
    });
  }
}

/** Returns whether it is in view. */
function place(label: HTMLElement, { position, name, isBot, health }: Figure, camera: Projector): boolean {
  const spot = camera.locate({ ...position, y: position.y + labelHeight });
  if (!spot || position.y < 0 || (isBot && spot.distance > farthestBot)) return false;
  setText(label, name);
  label.className = isBot ? 'bot' : 'person';
  label.style.translate = `calc(${100 * spot.left}vw - 50%) calc(${100 * spot.top}dvh - 100%)`;
  label.style.setProperty('--health', `${health}%`);
  return true;
}

// Which effect each happening gets. Each is started once, as of its own instant, and needs no more care.
import type { Effect } from 'brazier';
import confetti from 'brazier/effects/confetti';
import damageNumber from 'brazier/effects/damage-number';
import explosion from 'brazier/effects/explosion-stylised';
import fireworks from 'brazier/effects/fireworks';
import frostNova from 'brazier/effects/frost-nova';
import hitMetal from 'brazier/effects/hit-metal';
import levelUp from 'brazier/effects/level-up';
import slash from 'brazier/effects/slash';
import type { Brazier } from 'brazier/three';
import { Color, Euler, Vector3 } from 'three';
import { type Figure, type GameEvent, type Place, colorOf } from '../match/sight.js';
import type { Deed } from './knights.js';

/** Those in quotes are built in. */
const sources = {
  arrival: 'teleport',
  landing: 'dust',
  swing: slash,
  slam: frostNova,
  // Its scorch marks are for walls, and would hang in the air where a knight was hit.
  sparks: { ...hitMetal, emitters: hitMetal.emitters.filter(({ name }) => name !== 'soot' && name !== 'hot spot') },
  damage: damageNumber,
  knockOut: explosion,
  crowning: levelUp,
  confetti,
  fireworks,
};
type Loaded = Record<keyof typeof sources, Effect>;

const forward = (yaw: number) => new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw));
const above = ({ x, y, z }: Place, height: number) => new Vector3(x, y + height, z);

/** In its calls, `time` is how many seconds before Brazier's latest update a thing happened. Below zero, it waits. */
export class Effects {
  readonly #loaded: Loaded;

  static async load(brazier: Brazier): Promise<Effects> {
    const loads = Object.entries(sources).map(async ([name, source]) => [name, await brazier.load(source)]);
    return new Effects(Object.fromEntries(await Promise.all(loads)) as Loaded);
  }

  private constructor(loaded: Loaded) {
    this.#loaded = loaded;
  }

  /** What the server tells of. Every client gives it the same seed, and so shows the same sparks. */
  showEvent({ kind, id, seed, suppress, seat, position, yaw, damage }: GameEvent, time: number): void {
    const effects = this.#loaded;
    // A key keeps an event that comes twice, as after a reconnection, from playing twice. Each effect needs its own.
    const shared = { event: 2 * id, seed, suppress, time };
    if (kind === 'arrival')
      effects.arrival.play({ ...shared, position, parameters: { color: new Color(colorOf(seat)) } });
    if (kind === 'departure') effects.knockOut.play({ ...shared, position: above(position, 0.3), scale: 0.8 });
    if (kind !== 'lightHit' && kind !== 'heavyHit') return;
    const scale = kind === 'heavyHit' ? 1.5 : 1;
    const direction = forward(yaw).setY(0.7);
    effects.sparks.play({ ...shared, position: above(position, 1.15), direction, scale: 2.2 * scale });
    const parameters = { amount: damage };
    effects.damage.play({ ...shared, event: 2 * id + 1, position: above(position, 1.9), scale, parameters });
  }

  /** What the page sees a knight do. The player's own strikes so show at once, with no wait for the server. */
  showDeed(deed: Deed, { seat, position, yaw }: Figure, time: number): void {
    const effects = this.#loaded;
    const own = { time, position, parameters: { color: new Color(colorOf(seat)) } };
    if (deed === 'swing') effects.swing.play({ ...own, rotation: new Euler(0, yaw, 0), scale: 1.2 });
    if (deed === 'slam')
      effects.slam.play({ ...own, position: forward(yaw).multiplyScalar(1.9).add(position), scale: 0.75, speed: 1.5 });
    if (deed === 'land') effects.landing.play({ time, position, scale: 0.8, parameters: { color: '#a8a0c0' } });
    if (deed !== 'win') return;
    effects.crowning.play(own);
    effects.confetti.play({ ...own, scale: 1.5 });
    for (let rocket = 0; rocket < 6; rocket++) {
      const place = forward(2.4 * rocket)
        .multiplyScalar(7)
        .add(position);
      const parameters = { color: new Color(colorOf(seat + rocket)) };
      effects.fireworks.play({ time: time - 0.45 * rocket, position: place, scale: 0.8, parameters });
    }
  }
}

// What the rules tell the page. Lengths are metres, angles radians, and times seconds on the clock `now`.

export const seats = 36;
export const Key = { forward: 1, back: 2, left: 4, right: 8, jump: 16, light: 32, heavy: 64 } as const;
export const eventKinds = ['newFloor', 'quake', 'arrival', 'departure', 'lightHit', 'heavyHit'] as const;
export const strikes = ['none', 'light', 'heavy'] as const;
export const phases = ['waiting', 'countdown', 'fight', 'over'] as const;

export const now = (): number => performance.now() / 1000;

/** As CSS. Seats are a golden angle apart in hue, so that neighbours differ. */
export const colorOf = (seat: number): string => `hsl(${(205 + 137.5 * seat) % 360}, 88%, 56%)`;

export interface Place {
  x: number;
  y: number;
  z: number;
}

export interface GameEvent {
  kind: (typeof eventKinds)[number];
  id: number;
  seed: number;
  /** It happened, but is to show no effect. */
  suppress: boolean;
  at: number;
  /** Of the player whom it befell. */
  seat: number;
  position: Place;
  /** That player's, or for a hit the attacker's. At 0 one faces -Z, and a greater yaw turns left. */
  yaw: number;
  damage: number;
}

export interface Member {
  /** Empty where nobody sits. */
  name: string;
  isBot: boolean;
}

/** A player who is still in the round. */
export interface Figure extends Member {
  seat: number;
  position: Place;
  yaw: number;
  health: number;
  strike: (typeof strikes)[number];
  /** From 0 to 1 as the strike lands, and on to 2 as it ends. */
  swing: number;
  stunned: boolean;
}

/** The match at one instant. */
export interface Sight {
  /** This page's own. */
  seat: number;
  phase: (typeof phases)[number];
  countdown: number;
  winner: number;
  playersLeft: number;
  ping: number;
  figures: Figure[];
  /** By seat. */
  members: readonly Member[];
}

/** Where the player is aiming. */
export interface Look {
  yaw: number;
  pitch: number;
}

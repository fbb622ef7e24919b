/** A mistake must last this many frames in a row. That is two seconds or so, which no hitch is. */
const patience = 120;

/** No frame takes this many seconds, and hardly any takes fewer milliseconds. */
const longestFrame = 2;

const advice = {
  noUpdate: 'time stands still; call brazier.update(seconds) in each frame',
  noScene: 'nothing is drawn, since the Brazier object is in no scene; call scene.add(brazier)',
  longSteps: 'brazier.update takes the seconds since the last frame, not milliseconds or the total time',
};

/** Tells, once each, of the mistakes in a game's loop that would leave its screen empty with no error. */
export class LoopWatch {
  readonly #log: (message: string) => void;
  /** How long each mistake has lasted. It leaves once it has been told of or ruled out. */
  readonly #frames = new Map(Object.keys(advice).map((mistake) => [mistake as keyof typeof advice, 0]));

  constructor(log: (message: string) => void) {
    this.#log = log;
  }

  /** `isStranded` says that it has plays and no parent. */
  updated(seconds: number, isStranded: boolean): void {
    this.#frames.delete('noUpdate');
    this.#count('noScene', isStranded);
    this.#count('longSteps', seconds > longestFrame);
  }

  drawn(hasPlays: boolean): void {
    this.#count('noScene', false);
    this.#count('noUpdate', hasPlays);
  }

  #count(mistake: keyof typeof advice, isMade: boolean): void {
    const before = this.#frames.get(mistake);
    if (before === undefined) return;
    const frames = isMade ? before + 1 : 0;
    this.#frames.set(mistake, frames);
    if (frames < patience) return;
    this.#frames.delete(mistake);
    this.#log(advice[mistake]);
  }
}

// Plays the library's effects on the gallery's cards that are in view.
import { libraryTexts } from '../document/library.ts';
import { report } from '../document/settings.ts';
import { Act } from './act.ts';
import type { Orbit } from './orbit.ts';
import type { Photographer } from './photographer.ts';
import type { Preview } from './preview.ts';

export interface Screen {
  name: string;
  isScene: boolean;
  canvas: HTMLCanvasElement;
}

/** A round that takes longer draws fewer cards next time, so that the page stays quick to answer. */
const roundMs = 40;

function paint({ canvas }: Screen, picture: ImageBitmap): void {
  const { width, height } = picture;
  if (canvas.width !== width) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.drawImage(picture, 0, 0);
  canvas.dataset.painted = '';
}

const byPlaceOnPage = (a: Screen, b: Screen) =>
  a.canvas.compareDocumentPosition(b.canvas) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

export class Showreel {
  readonly #photographer: Photographer;
  /** In view, and not yet begun. */
  readonly #waiting = new Set<Screen>();
  readonly #inView = new Set<Screen>();
  /** From the one that was drawn longest ago. */
  readonly #acts = new Map<Screen, Act>();
  readonly #orbits = new Map<string, Orbit>();
  readonly #scenes = new Map<string, ImageBitmap | undefined>();
  #cardsInRound = 1;
  #running: Promise<void> | undefined;

  constructor(photographer: Photographer) {
    this.#photographer = photographer;
  }

  show(screen: Screen): void {
    this.#inView.add(screen);
    if (!this.#acts.has(screen)) this.#waiting.add(screen);
    this.#running ??= this.#run();
  }

  /** It keeps its last picture. */
  hide(screen: Screen): void {
    this.#inView.delete(screen);
    this.#waiting.delete(screen);
  }

  async close(): Promise<void> {
    for (const screen of this.#inView) this.hide(screen);
    await this.#running;
  }

  async #run(): Promise<void> {
    while (this.#waiting.size + this.#acts.size > 0) {
      await new Promise(requestAnimationFrame);
      const [next] = [...this.#waiting].sort(byPlaceOnPage);
      try {
        if (next && this.#waiting.delete(next))
          await this.#photographer.inTurn((preview) => this.#begin(next, preview));
        await this.#photographer.inTurn((preview) => this.#round(preview));
      } catch (error) {
        // It would only fail again in each round.
        for (const screen of this.#acts.keys()) this.#end(screen);
        report(error);
      }
    }
    this.#running = undefined;
  }

  async #begin(screen: Screen, preview: Preview): Promise<void> {
    const { name, isScene } = screen;
    const photographer = this.#photographer;
    if (isScene) {
      const picture = this.#scenes.get(name) ?? (await photographer.scenePicture(name));
      if (!preview.isLost) this.#scenes.set(name, picture);
      if (picture) paint(screen, picture);
      return;
    }
    this.#end(screen);
    const effect = await preview.world.load(new Blob([libraryTexts.get(name) ?? '']));
    const orbit = this.#orbits.get(name) ?? (await photographer.viewOf(effect));
    if (!preview.isLost) this.#orbits.set(name, orbit);
    const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const { duration } = effect.info;
    const time = duration === undefined ? 2 : isStill ? await photographer.brightestTime(effect, orbit) : duration / 10;
    this.#acts.set(screen, new Act(effect, orbit, time));
    await this.#draw([screen], preview);
    if (isStill) this.#end(screen);
  }

  async #round(preview: Preview): Promise<void> {
    for (const screen of this.#acts.keys()) if (!this.#inView.has(screen)) this.#end(screen);
    const began = performance.now();
    await this.#draw([...this.#acts.keys()].slice(0, this.#cardsInRound), preview);
    const isSlow = performance.now() - began > roundMs;
    this.#cardsInRound = isSlow ? Math.ceil(this.#cardsInRound / 2) : Math.min(this.#cardsInRound, this.#acts.size) + 1;
  }

  async #draw(screens: Screen[], preview: Preview): Promise<void> {
    const shots = screens.map(async (screen) => {
      const act = this.#acts.get(screen) as Act;
      this.#acts.delete(screen);
      this.#acts.set(screen, act);
      act.draw(preview, performance.now());
      return { screen, picture: await createImageBitmap(preview.canvas) };
    });
    const [taken] = await Promise.all([Promise.all(shots), preview.finished()]);
    for (const { screen, picture } of taken) {
      paint(screen, picture);
      picture.close();
    }
  }

  #end(screen: Screen): void {
    this.#acts.get(screen)?.dispose();
    this.#acts.delete(screen);
  }
}

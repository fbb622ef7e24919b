// Keeps a preview in step with the work, the settings and the playback.
import { type Effect, type LoadOptions, checkEffect } from 'brazier';
import { emittersOf } from '../document/effect_edits.ts';
import { findNamed } from '../document/file_names.ts';
import { type Wgsl, lackingFunctions, textWithout } from '../document/functions.ts';
import { type Backdrop, backdropId } from '../document/history.ts';
import { missingImages, standIn } from '../document/images.ts';
import { type JsonObject, listOf, parseObject } from '../document/json.ts';
import { libraryTexts } from '../document/library.ts';
import { backgrounds, report, useSettings } from '../document/settings.ts';
import { useWork } from '../document/work.ts';
import { Carrier } from './carrier.ts';
import { caveatsOf } from './caveats.ts';
import { Copies } from './copies.ts';
import { modelOf } from './models.ts';
import { type Point, zoomed, viewpointOf } from './orbit.ts';
import type { Photographer } from './photographer.ts';
import { isHidden, pageAt, usePlayback } from './playback.ts';
import type { Preview } from './preview.ts';
import type { Venue } from './previews.ts';
import { problemOf } from './problems.ts';
import type { Rig } from './rig.ts';
import type { Showreel } from './showreel.ts';
import { variantOf } from './variants.ts';

const path = 'effect.json';
/** The GPU's counts come back this many frames late, at most. */
const settlingFrames = 5;
const longestStep = 0.1;

/** An effect reads its own text and nothing else, so a file or a link can make the page fetch nothing. */
function alone(text: string): LoadOptions {
  const standInFor = (wanted: string) => {
    const missing = missingImages(parseObject(text)).map((image) => ({ name: image.path }));
    return findNamed(missing, wanted) && standIn;
  };
  return { readFile: (wanted) => (wanted === path ? text : standInFor(wanted)) };
}

/** Where its first emitter stands. The file has loaded, so these are numbers. */
function firstPlaceIn(file: JsonObject): Point {
  const [x = 0, y = 0, z = 0] = listOf(emittersOf(file)[0]?.position).map(
    (part) => Number(part) * Number(file.scale ?? 1),
  );
  return [x, y, z];
}

/** The last text that loaded. */
interface Good {
  text: string;
  file: JsonObject;
  opening: string;
}

/** What a player on another back end needs, to go on with the same view. */
interface Handover {
  good: Good | undefined;
  spacing: number;
  /** How many of the effect's functions it played without. */
  lacked: number;
}

export class Player {
  readonly preview: Preview;
  readonly showreel: Showreel;
  readonly #photographer: Photographer;
  readonly #wgsl: Wgsl | null;
  readonly #carrier: Carrier;
  readonly #copies = new Copies();
  readonly #unsubscribes: (() => void)[];
  #effect: Effect | undefined;
  #good: Good | undefined;
  #backdropShown: Promise<void> = Promise.resolve();
  #loading: Promise<void> | undefined;
  #loadAgain = false;
  #isClosed = false;
  #framings = 0;
  #framesToDraw = 0;
  #framesInFlight = 0;
  #lastFrame = 0;
  #lastStatistics = 0;

  constructor({ preview, photographer, showreel, wgsl }: Venue, handover?: Handover) {
    this.preview = preview;
    this.showreel = showreel;
    this.#photographer = photographer;
    this.#wgsl = wgsl;
    this.#carrier = new Carrier(preview);
    this.#good = handover?.good;
    if (handover) this.#copies.spacing = handover.spacing;
    usePlayback.setState({ statistics: undefined });
    this.#unsubscribes = this.#follow();
    this.#showBackdrop(useWork.getState().now.backdrop);
    this.#followRide();
    this.#load();
    // A function may take the particles elsewhere.
    if (handover && this.#lacking().length < handover.lacked) this.frameEffect().catch(report);
    requestAnimationFrame(this.#frame);
  }

  /** Leaves its preview empty. */
  async close(): Promise<Handover> {
    this.#isClosed = true;
    for (const unsubscribe of this.#unsubscribes) unsubscribe();
    await Promise.all([this.#loading, this.#backdropShown]);
    this.#effect?.dispose();
    this.#effect = undefined;
    this.#carrier.forgetModel();
    await this.preview.showBackdrop(null);
    // An effect that has no view yet is new to the next player too.
    const good = this.#framings > 0 ? undefined : this.#good;
    return { good, spacing: this.#copies.spacing, lacked: this.#lacking().length };
  }

  redraw(): void {
    this.#framesToDraw = settlingFrames;
  }

  resize(pixels: { width: number; height: number }): void {
    Object.assign(this.preview.canvas, pixels);
    this.redraw();
  }

  seek(time: number): void {
    this.#carrier.seconds = time;
    this.#copies.moveFirst(this.#carrier.placement(), false, time);
    this.#seekEffect(time);
  }

  async rig(): Promise<Rig | undefined> {
    await this.#backdropShown;
    return this.preview.rig();
  }

  async frameEffect(): Promise<void> {
    const good = this.#good;
    if (!good) return;
    const lacking = this.#lacking();
    const before = usePlayback.getState().orbit;
    const orbit = await this.#photographer.frame(
      path,
      alone(lacking.length > 0 ? textWithout(good.file, lacking) : good.text),
      firstPlaceIn(good.file),
    );
    if (this.#isClosed || good.opening !== this.#good?.opening) return;
    this.#copies.spacing = orbit.distance / 2.2;
    const { copies, orbit: now } = usePlayback.getState();
    // If the user has moved the camera meanwhile, it is theirs.
    if (now === before) usePlayback.setState({ orbit: zoomed(orbit, crowdZoom(copies)) });
    if (copies > 1) this.#restart();
  }

  async frameBackdrop(): Promise<void> {
    await this.#backdropShown;
    const orbit = await this.preview.overview();
    if (orbit) usePlayback.setState({ orbit });
  }

  picture(): Promise<Blob | null> {
    this.#draw(0);
    return new Promise((resolve) => {
      this.preview.canvas.toBlob(resolve);
    });
  }

  #follow(): (() => void)[] {
    const work = useWork.subscribe(({ now, opening }, before) => {
      const isAnother = opening !== before.opening;
      if (isAnother) usePlayback.setState({ framing: true });
      if (isAnother || now.text !== before.now.text) this.#load();
      if (backdropId(now.backdrop) === backdropId(before.now.backdrop)) return;
      this.#showBackdrop(now.backdrop);
      if (!isAnother && now.backdrop && 'files' in now.backdrop) void this.frameBackdrop();
    });
    const settings = useSettings.subscribe((now, before) => {
      if (now.overdraw !== before.overdraw) this.#load();
      if (now.seed !== before.seed) this.#restart();
      this.redraw();
    });
    const playback = usePlayback.subscribe((now, before) => {
      if (now.muted !== before.muted || now.soloed !== before.soloed) this.#load();
      if (now.info !== before.info && now.time > pageAt(now).end) this.seek(pageAt(now).end);
      if (now.place !== before.place) this.#copies.moveFirst(this.#carrier.placement(), now.playing, now.time);
      if (now.ride !== before.ride) this.#followRide();
      if (now.copies !== before.copies) {
        this.#fill();
        usePlayback.setState({ orbit: zoomed(now.orbit, crowdZoom(now.copies) / crowdZoom(before.copies)) });
      }
      if (now.statistics === before.statistics) this.redraw();
    });
    return [work, settings, playback];
  }

  #lacking(): string[] {
    return lackingFunctions(this.#good?.file, this.#wgsl);
  }

  #seekEffect(time: number): void {
    this.#copies.seek(time);
    usePlayback.setState({ time });
  }

  #showBackdrop(backdrop: Backdrop | null): void {
    this.#carrier.forgetModel();
    const shown = Promise.all([this.preview.showBackdrop(backdrop), modelOf(backdrop)]).then(
      ([backdropCaveat, model]) => {
        if (shown === this.#backdropShown) usePlayback.setState({ backdropCaveat, hasModel: model !== undefined });
        this.redraw();
      },
      report,
    );
    this.#backdropShown = shown;
  }

  /** A play takes its surface as it begins. */
  #followRide(): void {
    this.#carrier.prepare(this.#backdropShown).then(() => this.#restart(), report);
  }

  #fill(): void {
    const { copies, time } = usePlayback.getState();
    const { seed } = useSettings.getState();
    try {
      if (this.#effect) this.#copies.fill(this.#effect, copies, { time, seed, first: this.#carrier.placement() });
    } catch (error) {
      report(error);
    }
  }

  #restart(): void {
    this.#copies.clear();
    this.#fill();
    this.redraw();
  }

  /** One load runs at a time, and the latest text always gets its turn. */
  #load(): void {
    this.#loadAgain = this.#loading !== undefined;
    this.#loading ??= this.#loadText().finally(() => {
      this.#loading = undefined;
      if (this.#loadAgain && !this.#isClosed) this.#load();
      this.#noteFraming();
    });
  }

  async #loadText(): Promise<void> {
    const { now, file, opening } = useWork.getState();
    const isNew = opening !== this.#good?.opening;
    try {
      await this.#show(now.text, file, true);
    } catch (error) {
      usePlayback.setState({ problem: problemOf(error, now.text) });
      // Solo, mute and overdraw go on working on the last good form.
      if (this.#good) await this.#show(this.#good.text, this.#good.file, false).catch(report);
      return;
    }
    const { scale, speed } = this.#good?.file ?? {};
    this.#good = { text: now.text, file: file ?? {}, opening };
    // A play would go on from the same picture, which is now at another time on the ruler.
    if (!isNew && (file?.speed !== speed || file?.scale !== scale)) this.#restart();
    usePlayback.setState({ problem: undefined });
    if (!isNew) return;
    this.#carrier.seconds = 0;
    usePlayback.setState({ time: 0, place: [0, 0, 0], playing: true });
    this.#restart();
    this.#framings++;
    usePlayback.setState({ framing: true });
    void this.frameEffect()
      .catch(report)
      .finally(() => {
        this.#framings--;
        this.#noteFraming();
      });
  }

  /** A load that is under way may yet begin another. */
  #noteFraming(): void {
    if (!this.#isClosed && !this.#loading && this.#framings === 0) usePlayback.setState({ framing: false });
  }

  async #show(text: string, file: JsonObject | undefined, isLatest: boolean): Promise<void> {
    const { overdraw } = useSettings.getState();
    const { muted, soloed } = usePlayback.getState();
    const lacking = lackingFunctions(file, this.#wgsl);
    const isVaried = overdraw || lacking.length > 0 || muted.length + soloed.length > 0;
    // Errors must name the user's own lines, and the timeline the user's own emitters.
    const info = isVaried && isLatest ? await checkEffect(path, alone(text)) : undefined;
    const variant = isVaried && file && variantOf(file, { isHidden, overdraw, library: libraryTexts });
    const options = alone(variant ? textWithout(variant, lacking) : text);
    if (this.#effect) await this.#effect.reload(path, options);
    else {
      this.#effect = await this.preview.world.load(path, options);
      this.#fill();
    }
    if (isLatest) usePlayback.setState({ info: info ?? this.#effect.info });
    usePlayback.setState({ effectCaveats: caveatsOf(this.#effect.info, lacking, this.preview.backend, this.#wgsl) });
    this.redraw();
  }

  readonly #frame = (now: number): void => {
    if (this.#isClosed) return;
    requestAnimationFrame(this.#frame);
    const lost = this.preview.isLost;
    if (lost !== usePlayback.getState().lost) usePlayback.setState({ lost });
    const { playing, framing, covered } = usePlayback.getState();
    // A GPU that falls behind is given no more, so that the page stays quick to answer.
    if (this.#framesInFlight > 1 || lost || framing || covered) return;
    const seconds = Math.min((now - this.#lastFrame) / 1000, longestStep);
    this.#lastFrame = now;
    const isMoving = playing && this.#effect !== undefined;
    if (!isMoving && this.#framesToDraw <= 0) return;
    this.#framesToDraw--;
    try {
      this.#draw(isMoving ? seconds * useSettings.getState().speed : 0);
    } catch (error) {
      usePlayback.setState({ playing: false });
      this.#framesToDraw = 0;
      report(error);
    }
    if (!isMoving || now - this.#lastStatistics > 200) {
      this.#lastStatistics = now;
      usePlayback.setState({ statistics: this.preview.figures() });
    }
  };

  #draw(seconds: number): void {
    this.#carrier.seconds += seconds;
    if (seconds > 0) this.#copies.moveFirst(this.#carrier.placement(), true, usePlayback.getState().time);
    this.preview.update(seconds);
    if (seconds > 0) this.#advance(seconds);
    const { orbit, info } = usePlayback.getState();
    const { background, overdraw } = useSettings.getState();
    this.preview.draw(viewpointOf(orbit), {
      background: overdraw ? '#000' : backgrounds[background],
      overdraw,
      displaySpace: info?.displaySpace,
    });
    this.#framesInFlight++;
    void this.preview.finished().finally(() => this.#framesInFlight--);
  }

  /** An effect that never ends runs on from page to page of the timeline. */
  #advance(seconds: number): void {
    const { time, info } = usePlayback.getState();
    const { end } = pageAt({ time, info });
    const { loop } = useSettings.getState();
    if (time + seconds < end || (loop && info?.duration === undefined)) {
      usePlayback.setState({ time: time + seconds });
    } else {
      this.#seekEffect(loop ? 0 : end);
      usePlayback.setState({ playing: loop });
    }
  }
}

/** How much farther the camera must be, to see a crowd. */
function crowdZoom(copies: number): number {
  return 1 + 0.62 * (Math.sqrt(copies) - 1);
}

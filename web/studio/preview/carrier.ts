// Carries the first play: round a lap, and on the backdrop's model.
import type { Mesh } from 'brazier';
import type { Placement } from './copies.ts';
import { add } from './orbit.ts';
import { usePlayback } from './playback.ts';
import { origin, poseOnLap } from './poses.ts';
import type { Preview } from './preview.ts';
import type { Rig } from './rig.ts';

export class Carrier {
  /** Of the lap and the clip. They go on when a short effect begins again. */
  seconds = usePlayback.getState().time;
  readonly #preview: Preview;
  #rig: Rig | undefined;
  #surface: Mesh | undefined;
  #latest = 0;

  constructor(preview: Preview) {
    this.#preview = preview;
  }

  /** Gets what the ride needs of the model, once that is `shown`. */
  async prepare(shown: Promise<void>): Promise<void> {
    const request = ++this.#latest;
    const { clip, seat } = usePlayback.getState().ride;
    if (clip < 0 && seat === 'beside') return;
    await shown;
    const rig = await this.#preview.rig();
    if (request !== this.#latest || !rig) return;
    this.#rig = rig;
    if (seat === 'surface') this.#surface ??= this.#preview.world.addMesh(rig.skin.triangles, rig.skin.bending);
  }

  forgetModel(): void {
    this.#latest++;
    this.#surface?.dispose();
    this.#rig = this.#surface = undefined;
  }

  /** Poses the model too. */
  placement(): Placement {
    const { place, ride } = usePlayback.getState();
    const { lap, clip, seat, turns } = ride;
    const rig = this.#rig;
    const onLap = poseOnLap(lap, this.seconds);
    rig?.take({ ...(seat === 'beside' ? origin : onLap), clip, time: this.seconds });
    const { position, rotation } = rig && typeof seat === 'number' ? rig.joint(seat) : onLap;
    const pose = { position, rotation: turns ? rotation : origin.rotation };
    const surface = seat === 'surface' ? this.#surface : undefined;
    return { ...pose, position: add(position, place), surface, joints: surface && rig?.skin.matricesFor(pose) };
  }
}

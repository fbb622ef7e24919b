import type { Scene, SceneInfo, World } from 'brazier';
import { among } from '../document/file_names.ts';
import type { Backdrop } from '../document/history.ts';
import { modelOf } from './models.ts';
import { type Orbit, type Point, orbitAround, orbitFrom, pointOf } from './orbit.ts';
import { Puppet } from './puppet.ts';

/** Where each built-in scene goes, so that the effect stands on open ground. */
const positions: Partial<Record<string, Point>> = { arena: [-8, 0, -49], gallery: [0, 0, -6] };

/** The scene behind the effect. */
export class WebGpuBackdrop {
  info: SceneInfo | undefined;
  /** It is made only when the model is to move. */
  puppet: Puppet | undefined;
  readonly #world: World;
  #shown: Backdrop | null = null;
  #puppetMade: Promise<Puppet | undefined> | undefined;
  #scene: Scene | undefined;
  #latest = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** On an error, the old one stays. */
  async show(backdrop: Backdrop | null): Promise<void> {
    const request = ++this.#latest;
    let scene: Scene | undefined;
    if (backdrop && 'builtin' in backdrop)
      scene = await this.#world.loadScene(backdrop.builtin, { position: positions[backdrop.builtin] });
    else if (backdrop?.files[0]) scene = await this.#world.loadScene(backdrop.files[0], among(backdrop.files));
    if (request !== this.#latest) {
      scene?.dispose();
      return;
    }
    const had = this.#scene !== undefined;
    this.#scene?.dispose();
    this.#scene = scene;
    this.#shown = backdrop;
    this.puppet?.dispose();
    this.puppet = this.#puppetMade = undefined;
    this.info = scene?.info;
    if (had && !scene) (await this.#world.scenery()).setEnvironment({});
  }

  makePuppet(): Promise<Puppet | undefined> {
    const scene = this.#scene;
    return (this.#puppetMade ??= modelOf(this.#shown).then(async (files) => {
      const puppet = files && (await Puppet.create(this.#world, files));
      if (scene === this.#scene) return (this.puppet = puppet);
      puppet?.dispose();
      return undefined;
    }));
  }

  /** The scene's own camera, or a view of all of it. */
  async overview(): Promise<Orbit | undefined> {
    if (!this.#scene) return undefined;
    const viewpoint = this.info?.cameras[0]?.viewpoint;
    if (viewpoint) return orbitFrom(pointOf(viewpoint.position), pointOf(viewpoint.target));
    const box = (await this.#world.scenery()).bounds();
    return box && orbitAround(box);
  }
}

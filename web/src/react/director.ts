import { Group, type Object3D } from 'three';
import type { Play } from '../index.js';
import { type Brazier, type BrazierOptions, type Renderer, createBrazier } from '../three/index.js';
import { EffectCache } from './effect_cache.js';
import { Resource } from './resource.js';

/** React keeps no state for a component that suspends before it is mounted, so these are kept here. */
const directors = new WeakMap<Object3D, Director>();

/** The Brazier object of one scene, and its clock. Its group is that object's parent. */
export class Director extends Group {
  readonly brazier: Resource<Brazier>;
  readonly effects: EffectCache;
  /** They need no frames. */
  readonly paused = new Set<Play>();
  /** What to call when each has finished. */
  readonly endings = new Map<Play, () => void>();
  readonly #scene: Object3D;
  readonly #renderer: Renderer;
  #mounts = 0;
  #disposal: ReturnType<typeof setTimeout> | undefined;
  #invalidate: (() => void) | undefined;
  /** Seconds that the next update takes, if one is due. */
  #due: number | undefined;
  #wasMoving = false;

  private constructor(scene: Object3D, renderer: Renderer, options: BrazierOptions) {
    super();
    this.#scene = scene;
    this.#renderer = renderer;
    const made = createBrazier(renderer, options).then((brazier) => {
      brazier.world.link.onChange = () => this.#invalidate?.();
      this.add(brazier);
      return brazier;
    });
    this.brazier = new Resource(made, () => this.#forget());
    this.effects = new EffectCache(made);
  }

  /** Its options are those that it was first asked for with. */
  static of(scene: Object3D, renderer: Renderer, options: BrazierOptions): Director {
    let director = directors.get(scene);
    if (!director || director.#renderer !== renderer)
      directors.set(scene, (director = new Director(scene, renderer, options)));
    return director;
  }

  /** Returns what unmounts it. StrictMode mounts it again at once, so it is disposed of only a little later. */
  mount(invalidate: () => void): () => void {
    clearTimeout(this.#disposal);
    this.#mounts++;
    this.#invalidate = invalidate;
    return () => {
      if (--this.#mounts > 0) return;
      this.#disposal = setTimeout(() => {
        this.#forget();
        this.brazier.promise.then(
          (brazier) => brazier.dispose(),
          () => undefined,
        );
      });
    };
  }

  /** In each frame. Where frames come on demand, the time in which nothing played does not count. */
  advance(seconds: number, isOnDemand: boolean): void {
    this.#update(); // The last frame may not have rendered this scene.
    const world = this.brazier.value?.world;
    if (!world || world.disposed) return;
    for (const [play, ending] of this.endings) if (play.finished && this.endings.delete(play)) ending();
    const isMoving = world.activity().plays > [...this.paused].filter((play) => !play.finished).length;
    this.#due = isOnDemand && !this.#wasMoving ? 0 : seconds;
    this.#wasMoving = isMoving;
    if (isMoving && isOnDemand) this.#invalidate?.();
  }

  /** The renderer calls this after every `useFrame` has moved its objects. */
  override updateMatrixWorld(force?: boolean): void {
    this.#update();
    super.updateMatrixWorld(force);
  }

  /** A copy of a scene has a plain group in its place. */
  override clone(): this {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- three.js needs only an Object3D.
    return new Group() as this;
  }

  #update(): void {
    const seconds = this.#due;
    this.#due = undefined;
    if (seconds !== undefined && this.brazier.value?.world.disposed === false) this.brazier.value.update(seconds);
  }

  #forget(): void {
    if (directors.get(this.#scene) === this) directors.delete(this.#scene);
  }
}

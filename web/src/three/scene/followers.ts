// Plays that go where an Object3D goes, and show where it shows.
import type { Object3D } from 'three';
import { BrazierError } from '../../core/errors.js';
import type { Link } from '../../engine/link.js';
import type { MoveQueue } from '../../engine/move_queue.js';
import type { Effect, Play, PlayOptions, World } from '../../index.js';
import { type AttachOptions, Attachment } from './attachment.js';
import { Lineage, type Presence } from './lineage.js';
import { ModelSurface } from './model_surface.js';
import { smallestScale } from './pose.js';
import { SurfaceCache } from './surface_cache.js';
import { WaitingRoom } from './waiting_room.js';

interface Follower {
  play: Play;
  attachment: Attachment;
  model: ModelSurface | undefined;
  /** The object's, at the last update. */
  presence: Presence;
  /** As the play has them, since asking it would miss the cache. */
  id: bigint;
  layers: number;
  isVeiled: boolean;
  /** Its object's place is not a number, and the log has heard. */
  isLost: boolean;
}

/** How a follower gets to its object's place. A queued move that fails is made again alone, to learn why. */
type Way = 'queued' | 'alone' | 'jumped';

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

const isHere = (presence: Presence) => presence === 'shown' || presence === 'hidden';

export class Followers {
  readonly #followers = new Map<Follower, Object3D>();
  readonly #waiting = new WaitingRoom<Follower>(
    (follower, object) => this.#followers.set(follower, object),
    ({ play }) => play.stop(play.finished || play.inspect()?.hidden ? 'now' : 'gently'),
  );
  readonly #link: Link;
  readonly #lineage: Lineage;
  readonly #moves: MoveQueue<Follower>;
  readonly #surfaces: SurfaceCache;
  readonly #failed: Follower[] = [];
  #sweep = this.#followers.keys();

  /** Plays are in the space of `home`. */
  constructor(home: Object3D, world: World) {
    const { link } = world;
    this.#link = link;
    this.#surfaces = new SurfaceCache(world);
    this.#lineage = new Lineage(home);
    this.#moves = link.queueMoves((follower) => this.#failed.push(follower));
  }

  /** The meshes of `surface` become the play's. */
  add(object: Object3D, effect: Effect, options: PlayOptions & AttachOptions, surface?: Object3D): Play {
    const { position, rotation, scale, direction, matrix, inheritRotation, inheritScale, ...others } = options;
    // A whole model's scale is often only its unit, such as centimetres.
    const attachment = new Attachment(
      { position, rotation, scale, direction, matrix },
      { inheritRotation, inheritScale: inheritScale ?? surface !== object },
    );
    this.#findHome();
    const [presence, layers] = [this.#lineage.presenceOf(object), object.layers.mask >>> 0];
    const pose = attachment.poseOn(object, this.#lineage);
    this.#lineage.forget();
    const { toHome } = this.#lineage;
    const model = surface && new ModelSurface(surface, this.#surfaces, toHome, pose);
    const play = effect.play({ layers, ...others, ...pose, surface: model?.mesh ?? others.surface });
    try {
      model?.bend(play, toHome, pose);
    } catch (error) {
      play.stop('now');
      throw error;
    }
    if (others.hidden) play.hide();
    play.veil(presence !== 'shown');
    this.#followers.set(
      { play, attachment, model, presence, id: play.id, layers, isVeiled: presence !== 'shown', isLost: false },
      object,
    );
    this.#forgetSomeEnded();
    return play;
  }

  /** Moves those whose objects have. With `jumped`, only those on that object or its parts, and with no births on the way. */
  update(jumped?: Object3D): void {
    this.#findHome();
    try {
      this.#followers.forEach((object, follower) => {
        if (!jumped) this.#tryToFollow(follower, object, 'queued');
        else if (isWithin(object, jumped) || isWithin(follower.model?.model ?? null, jumped)) {
          if (follower.model) follower.attachment.forget(); // Its joints jump when the play does.
          this.#tryToFollow(follower, object, 'jumped');
        }
      });
    } finally {
      this.#moves.send();
    }
    for (let follower; (follower = this.#failed.pop());) {
      follower.attachment.forget();
      this.#tryToFollow(follower, this.#followers.get(follower) as Object3D, 'alone');
    }
    this.#lineage.forget();
    this.#forgetSomeEnded();
  }

  /** Before each view, since a game may hide an object from one camera and show it to the next. */
  show(): void {
    this.#followers.forEach((object, follower) => {
      const presence = this.#lineage.presenceOf(object);
      if (presence !== 'nowhere') showAs(follower, object, presence);
    });
    this.#lineage.forget();
  }

  clear(): void {
    this.#waiting.wakeAll();
    this.#followers.clear();
  }

  #findHome(): void {
    const lineage = this.#lineage;
    const { root } = lineage;
    lineage.forget();
    const hasMoved = lineage.findHome();
    if (lineage.root !== root) this.#waiting.wakeAll();
    if (hasMoved) for (const { attachment } of this.#followers.keys()) attachment.forget();
  }

  #tryToFollow(follower: Follower, object: Object3D, way: Way): void {
    try {
      this.#follow(follower, object, way === 'queued' && follower.isLost ? 'alone' : way);
      follower.isLost = false;
    } catch (error) {
      if (!(error instanceof BrazierError)) throw error;
      if (!follower.isLost) this.#link.log(`an effect cannot follow the object "${object.name}": ${error.message}`);
      follower.isLost = true;
    }
  }

  #follow(follower: Follower, object: Object3D, way: Way): void {
    const { play, attachment, presence: before } = follower;
    const presence = (follower.presence = this.#lineage.presenceOf(object));
    // What the play of a removed object has made lives out its life, as a missile's smoke should.
    if (presence !== 'nowhere') showAs(follower, object, presence);
    if (!isHere(presence)) {
      this.#followers.delete(follower);
      attachment.forget();
      if (play.stop('suspend')) this.#waiting.add(follower, object);
      return;
    }

    const pose = attachment.poseOn(object, this.#lineage);
    follower.model?.bend(play, this.#lineage.toHome, pose);
    if (!pose) return;
    const { position, rotation, scale } = pose;
    // An object that has only now appeared did not travel there, and one of no size leaves nothing behind.
    const travels = way !== 'jumped' && before === 'shown' && scale.manhattanLength() > 4 * smallestScale;
    if (travels && way === 'queued') {
      this.#moves.add(follower, follower.id, position, rotation, scale);
      return;
    }
    if (!play[travels ? 'move' : 'teleport'](position, rotation, scale)) this.#followers.delete(follower);
    const report = isHere(before) ? undefined : play.inspect();
    if (report?.suspended) play.seek(Math.max(report.time, 0));
  }

  /** A play that ends at rest tells no one. Asking two for each that is added keeps up with any rate. */
  #forgetSomeEnded(): void {
    for (let asked = 0; asked < 2; asked++) {
      const { value } = this.#sweep.next();
      if (!value) this.#sweep = this.#followers.keys();
      else if (value.play.finished && !value.play.inspect()) this.#followers.delete(value);
    }
  }
}

function showAs(follower: Follower, { layers }: Object3D, presence: Presence): void {
  const mask = layers.mask >>> 0;
  if (follower.isVeiled === (presence === 'shown')) follower.play.veil((follower.isVeiled = !follower.isVeiled));
  if (follower.layers !== mask) follower.play.setLayers((follower.layers = mask));
}

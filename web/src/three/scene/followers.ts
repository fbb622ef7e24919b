// Plays that go where an Object3D goes, and show where it shows.
import { Matrix4, type Object3D } from 'three';
import { BrazierError } from '../../core/errors.js';
import type { Effect, Play, PlayOptions } from '../../index.js';
import { type AttachOptions, Attachment, smallestScale } from './attachment.js';
import { WaitingRoom } from './waiting_room.js';

/** Where an object is: in the effects' own scene, visible or not; in another; or in none. */
type Presence = 'shown' | 'hidden' | 'elsewhere' | 'nowhere';

interface Follower {
  play: Play;
  attachment: Attachment;
  /** The object's matrix and presence at the last update. */
  seen: Matrix4;
  presence: Presence;
  /** As the play has them. */
  layers: number;
  /** Its object's place is not a number, and the log has heard. */
  isLost: boolean;
}

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

export const rootOf = (object: Object3D): Object3D => (object.parent ? rootOf(object.parent) : object);

const isHere = (presence: Presence) => presence === 'shown' || presence === 'hidden';

export class Followers {
  readonly #followers = new Map<Follower, Object3D>();
  readonly #waiting = new WaitingRoom<Follower>(
    (follower, object) => this.#followers.set(follower, object),
    ({ play }) => play.stop(play.finished || play.inspect()?.hidden ? 'now' : 'gently'),
  );
  readonly #home: Object3D;
  readonly #log: (message: string) => void;
  readonly #homeSeen = new Matrix4();
  readonly #toHome = new Matrix4();
  #root: Object3D;
  #sweep = this.#followers.keys();

  /** Plays are in the space of `home`. */
  constructor(home: Object3D, log: (message: string) => void) {
    this.#home = this.#root = home;
    this.#log = log;
  }

  add(object: Object3D, effect: Effect, options: PlayOptions & AttachOptions): Play {
    const { position, rotation, scale, direction, matrix, inheritRotation, inheritScale, ...others } = options;
    const attachment = new Attachment(
      { position, rotation, scale, direction, matrix },
      { inheritRotation, inheritScale },
    );
    this.#findHome();
    object.updateWorldMatrix(true, false);
    const [presence, layers] = [this.#presenceOf(object), object.layers.mask >>> 0];
    const play = effect.play({ layers, ...others, ...attachment.poseOn(object, this.#home, this.#toHome) });
    if (others.hidden) play.hide();
    play.veil(presence !== 'shown');
    this.#followers.set(
      {
        play,
        attachment,
        seen: object.matrixWorld.clone(),
        presence,
        layers,
        isLost: false,
      },
      object,
    );
    this.#forgetSomeEnded();
    return play;
  }

  /** Moves those whose objects have. With `jumped`, only those on or within that object, and with no births on the way. */
  update(jumped?: Object3D): void {
    this.#findHome();
    for (const [follower, object] of this.#followers) {
      if (jumped && !isWithin(object, jumped)) continue;
      try {
        this.#follow(follower, object, jumped !== undefined);
        follower.isLost = false;
      } catch (error) {
        if (!(error instanceof BrazierError)) throw error;
        if (!follower.isLost) this.#log(`an effect cannot follow the object "${object.name}": ${error.message}`);
        follower.isLost = true;
      }
    }
    this.#forgetSomeEnded();
  }

  /** Before each view, since a game may hide an object from one camera and show it to the next. */
  show(): void {
    for (const [follower, object] of this.#followers) {
      const presence = this.#presenceOf(object);
      if (presence !== 'nowhere') showAs(follower, object, presence);
    }
  }

  clear(): void {
    this.#waiting.wakeAll();
    this.#followers.clear();
  }

  #findHome(): void {
    const home = this.#home;
    const root = rootOf(home);
    if (root !== this.#root) this.#waiting.wakeAll();
    this.#root = root;
    home.updateWorldMatrix(true, false);
    if (this.#homeSeen.equals(home.matrixWorld) || home.matrixWorld.determinant() === 0) return;
    this.#toHome.copy(this.#homeSeen.copy(home.matrixWorld)).invert();
    for (const { seen } of this.#followers.keys()) forget(seen);
  }

  #presenceOf(object: Object3D): Presence {
    let [top, isVisible] = [object, object.visible];
    for (; top.parent; top = top.parent) isVisible &&= top.parent.visible;
    // While the effects are in no scene, any will do.
    if (top === this.#root || ('isScene' in top && !('isScene' in this.#root))) return isVisible ? 'shown' : 'hidden';
    return 'isScene' in top ? 'elsewhere' : 'nowhere';
  }

  #follow(follower: Follower, object: Object3D, jumped: boolean): void {
    const { play, seen, presence: before } = follower;
    const presence = (follower.presence = this.#presenceOf(object));
    // What the play of a removed object has made lives out its life, as a missile's smoke should.
    if (presence !== 'nowhere') showAs(follower, object, presence);
    if (!isHere(presence)) {
      this.#followers.delete(follower);
      forget(seen);
      if (play.stop('suspend')) this.#waiting.add(follower, object);
      return;
    }

    object.updateWorldMatrix(true, false);
    if (seen.equals(object.matrixWorld)) return;
    seen.copy(object.matrixWorld);
    const { position, rotation, scale } = follower.attachment.poseOn(object, this.#home, this.#toHome);
    // An object that has only now appeared did not travel there, and one of no size leaves nothing behind.
    const travels = !jumped && before === 'shown' && scale.manhattanLength() > 4 * smallestScale;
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
  follower.play.veil(presence !== 'shown');
  if (follower.layers !== mask) follower.play.setLayers((follower.layers = mask));
}

/** Makes a matrix equal to no other. */
function forget(matrix: Matrix4): void {
  matrix.elements[15] = NaN;
}

// Plays that go where an Object3D goes.
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three/webgpu';
import { BrazierError, type Effect, type Play, type PlayOptions, type QuatLike, type Vec3Like } from '../index.js';

interface Follower {
  play: Play;
  object: Object3D;
  /** Its place on the object. */
  offset: Matrix4;
  /** The object's matrix when the play last moved. */
  seen: Matrix4;
  wasInScene: boolean;
  /** Its object is nowhere, as when its position is NaN, and the log has heard. */
  isLost?: boolean;
}

/** Objects often appear by growing from nothing, and a play's scale must be above zero. */
const smallestScale = 1e-6;

const matrix = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scales = new Vector3();

const toVector = (given: Vec3Like) => ('x' in given ? position.copy(given) : position.fromArray(given));
const toRotation = (given: QuatLike) =>
  ('x' in given ? rotation.set(given.x, given.y, given.z, given.w) : rotation.fromArray(given)).normalize();

/** Leaves the pose in `position` and `rotation`, and returns its scale. */
function decompose(object: Object3D, offset: Matrix4): number {
  matrix.multiplyMatrices(object.matrixWorld, offset).decompose(position, rotation, scales);
  if (!(rotation.lengthSq() > 0)) rotation.identity();
  return Math.max(matrix.getMaxScaleOnAxis(), smallestScale);
}

function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  return object !== null && (object === ancestor || isWithin(object.parent, ancestor));
}

function isInScene(object: Object3D): boolean {
  return object.parent ? isInScene(object.parent) : 'isScene' in object;
}

export class Followers {
  readonly #followers = new Map<bigint, Follower>();
  readonly #log: (message: string) => void;
  #sweep = this.#followers.values();

  constructor(log: (message: string) => void) {
    this.#log = log;
  }

  add(object: Object3D, effect: Effect, options: PlayOptions): Play {
    const { position: at = [0, 0, 0], rotation: turned = [0, 0, 0, 1], scale: size = 1 } = options;
    if ('isEuler' in turned) throw new BrazierError('badArgument', 'rotation must be a quaternion, not an Euler');
    const offset = new Matrix4().compose(toVector(at), toRotation(turned), scales.setScalar(size));
    object.updateWorldMatrix(true, false);
    const scale = decompose(object, offset);
    const play = effect.play({ ...options, position, rotation, scale });
    this.#followers.set(play.id, {
      play,
      object,
      offset,
      seen: object.matrixWorld.clone(),
      wasInScene: isInScene(object),
    });
    this.#forgetSomeEnded();
    return play;
  }

  /** Moves those whose objects have. With `jumped`, only those on or within that object, and with no births on the way. */
  update(jumped?: Object3D): void {
    for (const follower of this.#followers.values()) {
      if (jumped && !isWithin(follower.object, jumped)) continue;
      try {
        if (!follow(follower, jumped !== undefined)) this.#followers.delete(follower.play.id);
        follower.isLost = false;
      } catch (error) {
        if (!(error instanceof BrazierError)) throw error;
        if (!follower.isLost)
          this.#log(`an effect cannot follow the object "${follower.object.name}": ${error.message}`);
        follower.isLost = true;
      }
    }
    this.#forgetSomeEnded();
  }

  clear(): void {
    this.#followers.clear();
  }

  /** A play that ends at rest tells no one. Asking two for each that is added keeps up with any rate. */
  #forgetSomeEnded(): void {
    for (let asked = 0; asked < 2; asked++) {
      const { value } = this.#sweep.next();
      if (!value) this.#sweep = this.#followers.values();
      else if (value.play.finished && !value.play.inspect()) this.#followers.delete(value.play.id);
    }
  }
}

/** False once there is no more to follow. */
function follow(follower: Follower, jumped: boolean): boolean {
  const { play, object, offset, seen, wasInScene } = follower;
  follower.wasInScene = isInScene(object);
  if (wasInScene && !follower.wasInScene) {
    play.stop('gently');
    return false;
  }
  object.updateWorldMatrix(true, false);
  if (seen.equals(object.matrixWorld)) return true;
  seen.copy(object.matrixWorld);
  const scale = decompose(object, offset);
  // An object that has only now been put in its place did not travel there.
  return jumped || !wasInScene ? play.teleport(position, rotation, scale) : play.move(position, rotation, scale);
}

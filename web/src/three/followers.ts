// Plays that go where an Object3D goes.
import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three/webgpu';
import { BrazierError, type Effect, type Play, type PlayOptions, type QuatLike, type Vec3Like } from '../index.js';

interface Attachment {
  object: Object3D;
  /** The play's place on the object. */
  offset: Matrix4;
  /** The part of that which is its scale. */
  ownScale: Vector3;
}

interface Follower extends Attachment {
  play: Play;
  /** The object's matrix when the play last moved. */
  seen: Matrix4;
  wasInScene: boolean;
  /** Its object is nowhere, as when its position is NaN, and the log has heard. */
  isLost?: boolean;
}

/** Objects often appear by growing from nothing, and a play's scale may not be zero. */
const smallestScale = 1e-6;

const matrix = new Matrix4();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

const toVector = (given: Vec3Like, into: Vector3) => ('x' in given ? into.copy(given) : into.fromArray(given));
const toRotation = (given: QuatLike) =>
  ('x' in given ? rotation.set(given.x, given.y, given.z, given.w) : rotation.fromArray(given)).normalize();

/**
 * Leaves the pose in `position`, `rotation` and `scale`. A matrix does not say which of its axes is mirrored, and that
 * decides how a sprite is flipped, so the signs come from the scales of the object and its ancestors.
 */
function decompose({ object, offset, ownScale }: Attachment): void {
  const [x, y, z] = axes;
  matrix.multiplyMatrices(object.matrixWorld, offset);
  axes.forEach((axis, column) => axis.setFromMatrixColumn(matrix, column)); // `extractBasis` ignores a zero scale.
  position.setFromMatrixPosition(matrix);
  scale.copy(ownScale);
  for (let each: Object3D | null = object; each; each = each.parent) scale.multiply(each.scale);
  const ySign = scale.y < 0 ? -1 : 1;
  const zSign = scale.z < 0 ? -1 : 1;
  const handedness = Math.sign(matrix.determinant()) || (scale.x < 0 ? -1 : 1) * ySign * zSign;
  scale.set(scaleOf(x, handedness * ySign * zSign), scaleOf(y, ySign), scaleOf(z, zSign));

  // An axis that is squashed flat has lost its direction, but the other two give it back.
  if (x.lengthSq() === 0) x.crossVectors(y, z);
  if (y.lengthSq() === 0) y.crossVectors(z, x);
  if (z.lengthSq() === 0) z.crossVectors(x, y);
  rotation.setFromRotationMatrix(matrix.makeBasis(x, y, z)).normalize();
}

/** Leaves the axis at unit length, or at none, and no longer mirrored. */
function scaleOf(axis: Vector3, sign: number): number {
  const length = axis.length();
  axis.normalize().multiplyScalar(sign);
  return sign * Math.max(length, smallestScale);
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
    const ownScale = typeof size === 'number' ? new Vector3(size, size, size) : toVector(size, new Vector3());
    const offset = new Matrix4().compose(toVector(at, position), toRotation(turned), ownScale);
    object.updateWorldMatrix(true, false);
    decompose({ object, offset, ownScale });
    const play = effect.play({ ...options, position, rotation, scale });
    this.#followers.set(play.id, {
      play,
      object,
      offset,
      ownScale,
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
  const { play, object, seen, wasInScene } = follower;
  follower.wasInScene = isInScene(object);
  if (wasInScene && !follower.wasInScene) {
    play.stop('gently');
    return false;
  }
  object.updateWorldMatrix(true, false);
  if (seen.equals(object.matrixWorld)) return true;
  seen.copy(object.matrixWorld);
  decompose(follower);
  // An object that has only now been put in its place did not travel there, and one of no size leaves nothing behind.
  return jumped || !wasInScene || scale.manhattanLength() <= 4 * smallestScale
    ? play.teleport(position, rotation, scale)
    : play.move(position, rotation, scale);
}

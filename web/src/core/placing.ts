// The ways in which a play's place may be given, and the one in which the engine takes it.
import { refuse } from './errors.js';
import type { ScaleLike } from './scale.js';
import type { Quat, QuatLike, Vec3, Vec3Like } from './values.js';

/** A three.js `Euler`. */
export interface EulerLike extends Readonly<Vec3> {
  readonly isEuler: true;
  readonly order: string;
}

/** A three.js `Matrix4`. */
export interface MatrixLike {
  readonly elements: ArrayLike<number>;
}

export type RotationLike = QuatLike | EulerLike;

export interface Placing {
  /** Where it plays, in metres. By default, at the origin. */
  position?: Vec3Like;
  /** How it is turned. */
  rotation?: RotationLike;
  /** One number for all axes, or one for each of the play's own. Below zero, an axis is mirrored. */
  scale?: ScaleLike;
  /** Turns the effect's up, after any `rotation`, to point this way: a hit's normal, say. */
  direction?: Vec3Like;
  /** In place of `position`, `rotation` and `scale`. */
  matrix?: MatrixLike;
}

type Plain<Options> = Omit<Options, 'rotation' | 'direction' | 'matrix'> & { rotation?: QuatLike };
type Triple = [number, number, number];

const isA = (value: unknown, key: string): boolean => typeof value === 'object' && value !== null && key in value;

/** @internal */
export const isMatrix = (value: unknown): value is MatrixLike => isA(value, 'elements');

const partsOf = (vector: Vec3Like): Triple =>
  ('x' in vector ? [vector.x, vector.y, vector.z] : [vector[0], vector[1], vector[2]]) as Triple;

function product(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
    z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

const unturned: Quat = { x: 0, y: 0, z: 0, w: 1 };

/** @internal What is no Euler is returned as it is. */
export function plainRotation<Other>(rotation: EulerLike | Other): Quat | Other {
  if (!isA(rotation, 'isEuler')) return rotation as Other;
  const euler = rotation as EulerLike;
  const axes = euler.order.toLowerCase().split('') as (keyof Vec3)[];
  return axes
    .map((axis) => ({ ...unturned, [axis]: Math.sin(euler[axis] / 2), w: Math.cos(euler[axis] / 2) }))
    .reduce(product);
}

/** The shortest turn from +Y. Like those below, it need not have unit length. */
function turnToward(direction: Vec3Like): Quat {
  const [x, y, z] = typeof direction === 'object' ? partsOf(direction) : [NaN, NaN, NaN];
  const length = Math.hypot(x, y, z);
  if (!(length > 0 && length < Infinity)) refuse('direction', 'a vector with some length', direction);
  return y + length < 1e-9 * length ? { x: 1, y: 0, z: 0, w: 0 } : { x: z, y: 0, z: -x, w: y + length };
}

/** @internal A mirror is put down to the X axis, as three.js does. */
export function decompose({ elements }: MatrixLike): { position: Triple; rotation: Quat; scale: Triple } {
  const column = (first: number) => [0, 1, 2].map((row) => elements[first + row] ?? NaN) as Triple;
  const [x, y, z] = [column(0), column(4), column(8)];
  const volume =
    x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) + x[2] * (y[0] * z[1] - y[1] * z[0]);
  const scale: Triple = [Math.sign(volume) * Math.hypot(...x), Math.hypot(...y), Math.hypot(...z)];
  if (!scale.every((size) => size !== 0 && Number.isFinite(size)))
    refuse('matrix', 'finite, with no scale of zero', elements);
  const over = (axis: Triple, size: number) => axis.map((part) => part / size) as Triple;
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = [over(x, scale[0]), over(y, scale[1]), over(z, scale[2])];
  // Each is the quaternion times one of its own parts. That of the largest part is the most exact.
  const multiples: [number, Quat][] = [
    [xx, { x: 1 + xx - yy - zz, y: xy + yx, z: xz + zx, w: yz - zy }],
    [yy, { x: xy + yx, y: 1 - xx + yy - zz, z: yz + zy, w: zx - xz }],
    [zz, { x: xz + zx, y: yz + zy, z: 1 - xx - yy + zz, w: xy - yx }],
    [xx + yy + zz, { x: yz - zy, y: zx - xz, z: xy - yx, w: 1 + xx + yy + zz }],
  ];
  return { position: column(12), rotation: multiples.reduce((a, b) => (b[0] > a[0] ? b : a))[1], scale };
}

/** @internal With only a position, a quaternion and a scale. What is no object is returned for the engine to refuse. */
export function plainPlacing<Options extends Placing>(options: Options): Plain<Options> {
  if (!isA(options, 'direction') && !isA(options, 'matrix') && !isA((options as Placing | null)?.rotation, 'isEuler'))
    return options as Plain<Options>;
  const { direction, matrix, ...others } = options;
  if (matrix !== undefined && !isMatrix(matrix)) refuse('matrix', 'a Matrix4', matrix);
  if (matrix && (others.position ?? others.rotation ?? others.scale) !== undefined)
    refuse('matrix', 'given without a position, rotation or scale', matrix);
  const plain = { ...others, rotation: plainRotation(others.rotation), ...(matrix && decompose(matrix)) };
  if (direction !== undefined) {
    const own = (plain.rotation ?? unturned) as QuatLike;
    const [x, y, z, w] = 'x' in own ? [own.x, own.y, own.z, own.w] : Array.from(own);
    plain.rotation = product(turnToward(direction), { x, y, z, w } as Quat);
  }
  return plain as Plain<Options>;
}

// The knight's animations, as ordinary three.js clips.
import { AnimationClip, Euler, MathUtils, Quaternion, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { type Joint, jointNames, joints } from './knight_model.js';

/**
 * Degrees about X, Y and Z for each joint. About X, more swings a hanging limb forward and leans the chest back.
 * `lift` raises the hips, in metres, and `swell` enlarges the hammer by that share.
 */
type Pose = Partial<Record<Joint, number[]>> & { lift?: number; swell?: number };
/** Gives the pose at each share of a clip, from 0 to 1. */
type Motion = (share: number) => Pose;

/** Seconds until each strike lands and ends, as rules/body.h has them. */
export const strikeTimes = { light: { lands: 0.1, ends: 0.4 }, heavy: { lands: 0.4, ends: 1 } };
const keysPerSecond = 30;

function clipOf(name: string, seconds: number, motion: Motion): AnimationClip {
  const steps = Math.round(seconds * keysPerSecond);
  const poses = Array.from({ length: steps + 1 }, (_, step) => motion(step / steps));
  const times = poses.map((_, step) => (seconds * step) / steps);
  const turn = (degrees: number[] = []) => {
    const [x = 0, y = 0, z = 0] = degrees.map(MathUtils.degToRad);
    return new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ')).toArray();
  };
  const track = (values: (pose: Pose) => number[]) => poses.flatMap(values);
  const [places, scales] = [
    track(({ lift = 0 }) => [0, joints.hips[2] + lift, 0]),
    track(({ swell = 0 }) => [1 + swell, 1 + swell, 1 + swell]),
  ];
  return new AnimationClip(name, seconds, [
    new VectorKeyframeTrack('hips.position', times, places),
    new VectorKeyframeTrack('hammer.scale', times, scales),
    ...jointNames.map((joint) => {
      const turns = track((pose) => turn(pose[joint]));
      return new QuaternionKeyframeTrack(`${joint}.quaternion`, times, turns);
    }),
  ]);
}

/** A loop, from the sine and cosine of its phase. */
function cycle(poseAt: (sin: number, cos: number) => Pose): Motion {
  return (share) => poseAt(Math.sin(2 * Math.PI * share), Math.cos(2 * Math.PI * share));
}

/** Eases from pose to pose. The first is at 0, and the last must be at 1. */
function through(first: Pose, ...keys: [share: number, pose: Pose][]): Motion {
  return (share) => {
    const next = keys.findIndex(([at]) => at >= share);
    const [[start, from], [end, to]] = [keys[next - 1] ?? [0, first], keys[next] ?? [1, first]];
    const mix = (a = 0, b = 0) => MathUtils.lerp(a, b, MathUtils.smoothstep(share, start, end));
    const pose: Pose = { lift: mix(from.lift, to.lift), swell: mix(from.swell, to.swell) };
    for (const joint of jointNames) pose[joint] = [0, 1, 2].map((axis) => mix(from[joint]?.[axis], to[joint]?.[axis]));
    return pose;
  };
}

/** The hammer rests on the shoulder. */
const ready: Pose = {
  lift: -0.03,
  rightArm: [12, -25, 12],
  rightForearm: [95],
  hammer: [12, -28],
  leftArm: [0, 0, -14],
  leftForearm: [35],
  leftThigh: [16, 0, -7],
  leftShin: [-20],
  rightThigh: [2, 0, 7],
  rightShin: [-16],
  cape: [-5],
};

const idle = cycle((sin, cos) => ({
  ...ready,
  lift: -0.035 + 0.012 * sin,
  chest: [2 * cos],
  head: [-2 * cos, 7 * sin],
  leftForearm: [35 + 5 * sin],
  hem: [-6 + 5 * cos],
}));

const run = cycle((sin, cos) => ({
  ...ready,
  lift: -0.04 + 0.1 * sin * sin,
  hips: [-8, -8 * sin],
  chest: [-10, 18 * sin],
  head: [12, -10 * sin],
  leftThigh: [18 + 52 * sin],
  leftShin: [-50 - 45 * cos],
  rightThigh: [18 - 52 * sin],
  rightShin: [-50 + 45 * cos],
  leftArm: [-55 * sin, 0, -14],
  leftForearm: [75],
  rightArm: [25 + 12 * sin, -20, 12],
  cape: [-32 + 10 * sin * cos],
  hem: [-22 + 16 * (cos * cos - sin * sin)],
}));

const jump = through(ready, [
  1,
  {
    ...ready,
    chest: [6],
    leftArm: [110, 0, -30],
    rightArm: [-15, -20, 35],
    leftThigh: [80],
    leftShin: [-100],
    rightThigh: [-20],
    rightShin: [-35],
    cape: [-20],
  },
]);

const fall = cycle((sin, cos) => ({
  head: [-14],
  leftArm: [20 * sin, 0, -115 + 15 * cos],
  rightArm: [-20 * sin, 0, 105 + 15 * cos],
  leftForearm: [25],
  rightForearm: [25],
  leftThigh: [25 + 25 * sin, 0, -10],
  leftShin: [-40],
  rightThigh: [25 - 25 * sin, 0, 10],
  rightShin: [-40],
  cape: [-75],
  hem: [-35 + 18 * sin],
}));

const hurt = through(ready, [
  1,
  {
    hips: [26],
    chest: [14],
    head: [18],
    leftArm: [70, 0, -50],
    rightArm: [70, 0, 50],
    rightForearm: [30],
    leftThigh: [35, 0, -12],
    leftShin: [-30],
    rightThigh: [10, 0, 12],
    rightShin: [-50],
    cape: [-25],
  },
]);

const lunge: Pose = { ...ready, lift: -0.14, leftThigh: [55], leftShin: [-55], rightThigh: [-22], rightShin: [-30] };

/** Level, from right to left. */
const swing = through(
  { ...lunge, chest: [0, -55], head: [0, 40], rightArm: [70, -55], rightForearm: [20], hammer: [-60, 0, 90] },
  [0.4, { ...lunge, chest: [-10, 60], head: [0, -45], rightArm: [85, 25], rightForearm: [5], hammer: [-80, 0, 90] }],
  [1, ready],
);

const raised: Pose = {
  lift: 0.3,
  swell: 0.4,
  chest: [20],
  leftArm: [160, 0, 15],
  rightArm: [165, 0, -15],
  leftForearm: [25],
  rightForearm: [25],
  hammer: [-45],
  leftThigh: [45],
  leftShin: [-90],
  rightShin: [-70],
  cape: [-30],
};
const struck: Pose = {
  ...lunge,
  lift: -0.2,
  swell: 0.6,
  chest: [-36],
  head: [24],
  leftArm: [85, -35],
  rightArm: [85, 30],
  leftForearm: [5],
  rightForearm: [5],
  hammer: [-72],
  cape: [-35],
  hem: [-25],
};
const slam = through(
  ready,
  [0.27, raised],
  [strikeTimes.heavy.lands / strikeTimes.heavy.ends, struck],
  [0.65, { ...struck, cape: [-5], hem: [0] }],
  [1, ready],
);

const cheer = cycle((sin, cos) => ({
  lift: 0.14 + 0.18 * sin,
  chest: [8],
  head: [14],
  rightArm: [160 + 10 * sin, 0, 22],
  hammer: [-70],
  leftArm: [140 + 20 * sin, 0, -30],
  leftForearm: [35 - 25 * sin],
  leftThigh: [22 - 12 * sin, 0, -10],
  leftShin: [-45 + 15 * sin],
  rightThigh: [22 - 12 * sin, 0, 10],
  rightShin: [-45 + 15 * sin],
  cape: [-22 + 14 * cos],
  hem: [-12 + 12 * cos],
}));

export const knightClips = {
  idle: { clip: clipOf('idle', 2.4, idle), loop: true, fade: 0.2 },
  run: { clip: clipOf('run', 0.5, run), loop: true, fade: 0.12 },
  jump: { clip: clipOf('jump', 0.2, jump), loop: false, fade: 0.08 },
  fall: { clip: clipOf('fall', 0.5, fall), loop: true, fade: 0.25 },
  hurt: { clip: clipOf('hurt', 0.13, hurt), loop: false, fade: 0.05 },
  light: { clip: clipOf('swing', strikeTimes.light.ends, swing), loop: false, fade: 0.04 },
  heavy: { clip: clipOf('slam', strikeTimes.heavy.ends, slam), loop: false, fade: 0.08 },
  cheer: { clip: clipOf('cheer', 0.6, cheer), loop: true, fade: 0.2 },
};
export type Action = keyof typeof knightClips;

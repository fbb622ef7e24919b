// Each load, its peer and its targets. The targets are for an H100 or H200 at 1920 × 1080.
import type { Figures, Runner, Way } from './runner.ts';
import { atLeast, atMost, rounded, type Target } from './table.ts';

export interface Verdict {
  targets: Target[];
  peer?: string;
  /** The peer's, if it drew one. */
  picture?: string;
  /** For a peer that cannot draw quite the same scene. */
  leastLikeness?: number;
}

export interface Case extends Pick<Way, 'samples' | 'guest'> {
  name: string;
  count: number;
  /** Quads would take seconds a frame, or it times no steady frame. */
  onlyAuto?: boolean;
  /** For a software rasteriser. Without one, `--small` leaves it out. */
  small?: number;
  /** Tenfold would be shaded at a lower resolution, so its time would not compare. */
  nearCoverageLimit?: boolean;
  /** Its load is the square of its count. */
  squared?: boolean;
  judge(ours: Figures, count: number, run: Runner): Verdict;
}

/** Decibels. three.js has no collision, so its fountain passes through our floor and ball. */
export const withoutColliders = 20;
export const everyVariant = ['compute', 'vertex', 'pulled'];

function beatsThree(scene: string, variants: string[], times: number, samples = 1): Case['judge'] {
  return (ours, count, run) => {
    const { frame_ms, variant, picture } = run.three(scene, count, variants, samples);
    return {
      peer: `three.js, ${variant}: ${rounded(frame_ms)} ms`,
      picture,
      targets: [atLeast('× as fast', frame_ms / ours.frame_ms, times)],
    };
  };
}

/**
 * A CPU that has waited long for the GPU is slow to start the next frame, whatever that has to do. So a hundred
 * characters are timed twice: flat out, and at the frame rate of the many.
 */
export function besideAHundred(
  many: Figures,
  timeAHundred: (pace: number) => Figures,
): Required<Pick<Verdict, 'peer' | 'targets'>> {
  const mostPace = 1000; // What `brazier bench` takes.
  const [flatOut, paced] = [timeAHundred(0).cpu_ms, timeAHundred(Math.min(many.frame_ms, mostPace)).cpu_ms];
  return {
    peer: `100 of them: ${rounded(flatOut)} ms of CPU flat out, ${rounded(paced)} ms at this frame rate`,
    targets: [
      atMost('× their CPU flat out', many.cpu_ms / flatOut, 1.5),
      atMost('× at this frame rate', many.cpu_ms / paced, 1.5),
      atMost('bytes uploaded', many.upload_bytes, 1000),
    ],
  };
}

const besideATeleport = (alone: Omit<Case, 'judge'>): Case => ({
  ...alone,
  guest: 'teleport',
  judge: (ours, count, run) => ({
    targets: [atMost('× the frame without it', ours.frame_ms / run.ours(alone.name, count).frame_ms, 1.2)],
  }),
});

const smoke = { name: 'smoke', count: 1_000_000, small: 20_000 };
const clouds = { name: 'clouds', count: 2000, small: 20, nearCoverageLimit: true };

/** Each `count` of `zoo` is 10 plays, and it is compared with 50 fires for each. */
const firesPerEffect = 50;

export const cases: Case[] = [
  { name: 'fountain', count: 10_000_000, small: 100_000, judge: beatsThree('fountain', everyVariant, 15) },
  { name: 'fountain', count: 1_000_000, judge: beatsThree('fountain', everyVariant, 4) },
  {
    name: 'fountain',
    count: 100_000_000,
    onlyAuto: true,
    judge: (ours, count) => ({ targets: [atLeast('alive', ours.particles, count)] }),
  },
  {
    name: 'fires',
    count: 10_000,
    small: 1000,
    judge(ours, count, run) {
      const peer = run.quarks('update', count);
      return {
        peer: `three.quarks: ${rounded(peer.cpu_ms)} ms of CPU for ${rounded(peer.particles)} particles`,
        targets: [
          atMost('ms', ours.frame_ms, 2),
          atLeast('× less CPU', peer.cpu_ms / ours.cpu_ms, 1000),
          atMost('× the CPU of 100 fires', ours.cpu_ms / run.ours('fires', 100).cpu_ms, 1.5),
        ],
      };
    },
  },
  {
    name: 'zoo',
    count: 200,
    small: 20,
    judge: (ours, count, run) => ({
      targets: [
        // Tiles take no draw at all.
        atMost('draws as quads', run.ours('zoo', count, { raster: 'quads' }).draw_calls, 6),
        atMost('× the CPU of `fires`', ours.cpu_ms / run.ours('fires', count * firesPerEffect).cpu_ms, 1.5),
      ],
    }),
  },
  {
    name: 'churn',
    count: 1000,
    small: 100,
    judge(ours, count, run) {
      const { start_us } = run.quarks('start', count);
      return {
        peer: `three.quarks: ${rounded(start_us)} µs a start`,
        targets: [
          atLeast('× as fast a start', start_us / ours.start_us, 10),
          atMost('allocations', ours.start_allocations, 0),
        ],
      };
    },
  },
  {
    name: 'swarm',
    count: 4_000_000,
    small: 20_000,
    judge: (...given) => ({ ...beatsThree('fountain', ['compute'], 4)(...given), leastLikeness: withoutColliders }),
  },
  { ...smoke, judge: beatsThree('smoke', everyVariant, 3) },
  besideATeleport(smoke),
  {
    ...clouds,
    judge(ours, count, run) {
      const { frame_ms, picture } = run.ours('clouds', count, { raster: 'quads' });
      return {
        peer: `Our quads: ${rounded(frame_ms)} ms`,
        picture,
        targets: [atLeast('× as fast', frame_ms / ours.frame_ms, 3)],
      };
    },
  },
  besideATeleport(clouds),
  { name: 'floor', count: 100, small: 100, squared: true, judge: beatsThree('floor', ['whole', 'ranges'], 1.2) },
  { name: 'floor', count: 1000, squared: true, judge: beatsThree('floor', ['whole', 'ranges'], 8) },
  { name: 'lights', count: 256, small: 28, judge: beatsThree('lights', ['clustered'], 2) },
  { name: 'lights', count: 256, small: 28, samples: 4, judge: beatsThree('lights', ['clustered'], 3, 4) },
  { name: 'lights', count: 4096, judge: (ours) => ({ targets: [atMost('ms', ours.frame_ms, 16)] }) },
  { name: 'crowd', count: 10_000, small: 100, judge: beatsThree('crowd', ['clones'], 10) },
  {
    name: 'crowd',
    count: 100_000,
    small: 2500,
    judge: (ours, _, run) => besideAHundred(ours, (pace) => run.ours('crowd', 100, { pace })),
  },
  {
    name: 'town',
    count: 40_000,
    small: 1600,
    judge(ours, count, run) {
      const { frame_ms, instances_drawn, picture } = run.ours('town', count, { occlusion: 'off' });
      const hidden = Math.round(100 * (1 - ours.instances_drawn / instances_drawn));
      return {
        peer: `With no occlusion, which hides ${hidden}%: ${rounded(frame_ms)} ms`,
        picture,
        targets: [atLeast('× as fast', frame_ms / ours.frame_ms, 3)],
      };
    },
  },
  {
    name: 'start',
    count: 1,
    small: 1,
    onlyAuto: true,
    judge: (ours) => ({
      peer: `None. Every pipeline is built after ${rounded(ours.all_built_ms)} ms`,
      targets: [
        atMost('ms', ours.frame_ms, 1000),
        atMost('ms for any later frame or load', Math.max(ours.load_frame_ms, ours.play_frame_ms), 50),
      ],
    }),
  },
];

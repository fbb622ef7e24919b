// What a three.js game gets: the npm package in a WebGPURenderer with default settings, beside the native library.
import { join } from 'node:path';
import { everyVariant, withoutColliders } from './cases.ts';
import { judgedLikeness, usualLikeness } from './likeness.ts';
import type { Runner } from './runner.ts';
import { atMost, heading, judged, rounded, row } from './table.ts';

interface Load {
  scene: string;
  count: number;
  small?: number;
  /** The native case, if it has another name. */
  native?: { name: string; guest: string };
  peer?: { scene: string; variants: string[]; leastLikeness?: number };
}

const loads: Load[] = [
  { scene: 'fountain', count: 10_000_000, peer: { scene: 'fountain', variants: everyVariant } },
  { scene: 'fountain', count: 1_000_000, small: 20_000, peer: { scene: 'fountain', variants: everyVariant } },
  {
    scene: 'swarm',
    count: 4_000_000,
    peer: { scene: 'fountain', variants: ['compute'], leastLikeness: withoutColliders },
  },
  { scene: 'smoke', count: 1_000_000, peer: { scene: 'smoke', variants: everyVariant } },
  { scene: 'fires', count: 10_000 },
  { scene: 'mixed', count: 10_000, native: { name: 'fires', guest: 'teleport' } },
];

const calls = [
  { scene: 'starts', count: 1000, small: 10 },
  { scene: 'followers', count: 10_000, small: 100 },
];

interface Options {
  small: boolean;
  /** The folder of this npm package, and of release 0.1's or "". */
  package: string;
  baseline: string;
}

export const ownPackage = join(import.meta.dirname, '../web');

function compareFrames(run: Runner, folder: string, { scene, count, native, peer }: Load, samples: 1 | 4): void {
  const ours = run.adapter(folder, scene, count, samples);
  const { frame_ms, picture } = run.ours(native?.name ?? scene, count, { samples, guest: native?.guest });
  const theirs = peer && run.three(peer.scene, count, peer.variants, samples);
  row(
    `\`${scene}\` ${count.toLocaleString('en')}${samples > 1 ? ', MSAA' : ''}`,
    rounded(ours.frame_ms),
    rounded(ours.cpu_ms),
    theirs ? `${rounded(theirs.frame_ms)} (${rounded(theirs.frame_ms / ours.frame_ms)} ×)` : '',
    judgedLikeness(ours.picture, theirs?.picture ?? picture, peer?.leastLikeness ?? usualLikeness),
    rounded(frame_ms),
    judged(atMost('ms', ours.frame_ms, Math.max(1.25 * frame_ms, frame_ms + 0.5))),
  );
}

export function benchAdapter(run: Runner, { small, package: folder, baseline }: Options): void {
  heading('In three.js', 'Frame, ms', 'CPU, ms', "three.js's own, ms", 'Likeness, dB', 'Native, ms', 'Result (target)');
  for (const load of loads) {
    const count = small ? load.small : load.count;
    for (const samples of small ? ([1] as const) : ([1, 4] as const))
      if (count !== undefined) compareFrames(run, folder, { ...load, count }, samples);
  }
  const empty = run.adapter(folder, 'fires', 0);
  row('No effect', rounded(empty.frame_ms), rounded(empty.cpu_ms), '', '', '', '');

  heading('In three.js', 'CPU, ms', 'Release 0.1, ms', 'Result (target)');
  for (const { scene, ...counts } of calls) {
    const count = small ? counts.small : counts.count;
    const { cpu_ms } = run.adapter(folder, scene, count);
    const before = baseline === '' ? undefined : run.adapter(baseline, scene, count).cpu_ms;
    row(
      `\`${scene}\` ${count.toLocaleString('en')}`,
      rounded(cpu_ms),
      before === undefined ? 'needs --baseline' : rounded(before),
      before === undefined ? '' : judged(atMost('× as much', cpu_ms / before, 0.2)),
    );
  }
}

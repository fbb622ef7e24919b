// A game that is written for three.quarks, on that and on brazier/quarks, by the time of Chromium's main thread.
import type { Runner } from './runner.ts';
import { atLeast, atMost, heading, judged, rounded, row } from './table.ts';

export function benchHabits(run: Runner, { small }: { small: boolean }): void {
  const [ships, frames, hits] = small ? [20, 30, 1000] : [500, 300, 100_000];
  const figuresOf = (contender: string, ...work: number[]) =>
    run.script('webgl/habits.ts', contender, ...work.map(String));
  heading(
    `${ships} moving emitters and 50 new systems a second`,
    'three.quarks: triangles',
    'ms',
    'Brazier: triangles',
    'ms',
    'Result (target)',
  );
  for (const [title, throttled] of [
    ['One rate changes in every frame', 1],
    ['All rates do', ships],
  ] as const) {
    const [peer, ours] = [
      figuresOf('quarks', ships, throttled, 0, frames),
      figuresOf('brazier', ships, throttled, 0, frames),
    ];
    const isAlike = Math.abs(ours.triangles / peer.triangles - 1) < 0.1;
    if (!isAlike) process.exitCode = 1;
    const figures = [peer, ours].flatMap(({ triangles, cpu_ms }) => [triangles, cpu_ms].map(rounded));
    row(
      `${title}${isAlike ? '' : ' **unlike**'}`,
      ...figures,
      judged(atLeast('× as fast', peer.cpu_ms / ours.cpu_ms, 8)),
    );
  }
  const { early_bytes: early = NaN, host_bytes: late } = figuresOf('brazier', 0, 0, hits, 0);
  const count = (systems: number) => systems.toLocaleString('en');
  console.log(
    `\nThe page and the engine hold ${rounded(early / 1e6)} MB after ${count(hits / 5)} systems, and after ${count(hits)}, ` +
      `${judged(atMost('× as much', (late ?? NaN) / early, 1.05))}.`,
  );
}

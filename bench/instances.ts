// Instances in a three.js game's own materials: beside @three.ez/instanced-mesh under WebGL, and under WebGPU.
import { besideAHundred } from './cases.ts';
import { judgedLikeness, usualLikeness } from './likeness.ts';
import type { Runner } from './runner.ts';
import { atLeast, heading, judged, rounded, row } from './table.ts';

interface Options {
  small: boolean;
  size: string;
  seconds: string;
  package: string;
}

const title = (scene: string, count: number) => `\`${scene}\` ${count.toLocaleString('en')}`;

function compareInWebGl(run: Runner, { small, size, seconds }: Options): void {
  heading('In WebGLRenderer', 'The peer: triangles', 'CPU, ms', 'Brazier: triangles', 'CPU, ms', 'Result (target)');
  for (const [scene, count, target] of [
    ['crowd', small ? 200 : 20_000, 10],
    ['props', small ? 10_000 : 1_000_000, 2],
  ] as const) {
    const time = (contender: string) => run.script('webgl/instances.ts', scene, contender, `${count}`, size, seconds);
    const [peer, ours] = [time('peer'), time('brazier')];
    const isAlike = Math.abs(ours.triangles / peer.triangles - 1) < 0.1;
    if (!isAlike) process.exitCode = 1;
    row(
      `${title(scene, count)}${isAlike ? '' : ' **unlike**'}`,
      ...[peer, ours].flatMap(({ triangles, cpu_ms }) => [rounded(triangles), rounded(cpu_ms)]),
      judged(atLeast('× less CPU', peer.cpu_ms / ours.cpu_ms, target)),
    );
  }
}

function compareInWebGpu(run: Runner, { small, package: folder }: Options): void {
  heading('In WebGPURenderer', 'Frame, ms', 'CPU, ms', 'Beside', 'Likeness, dB', 'Result (target)');
  const [walkers, many, ornaments] = small ? [100, 400, 1000] : [10_000, 100_000, 200_000];
  const [crowd, clones] = [run.adapter(folder, 'crowd', walkers), run.three('crowd', walkers, ['clones'])];
  row(
    title('crowd', walkers),
    ...[crowd.frame_ms, crowd.cpu_ms].map(rounded),
    `clones: ${rounded(clones.frame_ms)} ms`,
    judgedLikeness(crowd.picture, clones.picture, usualLikeness),
    judged(atLeast('×', clones.frame_ms / crowd.frame_ms, 10)),
  );
  const survey = run.adapter(folder, 'survey', many);
  const { peer, targets } = besideAHundred(survey, (pace) => run.adapter(folder, 'survey', 100, 1, pace));
  row(title('survey', many), ...[survey.frame_ms, survey.cpu_ms].map(rounded), peer, '', judged(...targets));
  const [town, open] = [run.adapter(folder, 'town', ornaments), run.adapter(folder, 'open_town', ornaments)];
  row(
    title('town', ornaments),
    ...[town.frame_ms, town.cpu_ms].map(rounded),
    `no occlusion: ${rounded(open.frame_ms)} ms`,
    judgedLikeness(town.picture, open.picture, usualLikeness),
    judged(atLeast('×', open.frame_ms / town.frame_ms, 3)),
  );
}

export function benchInstances(run: Runner, options: Options): void {
  compareInWebGl(run, options);
  compareInWebGpu(run, options);
}

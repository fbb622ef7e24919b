// The CPU back end beside three.quarks, and against itself. None of it needs a GPU.
import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { exportsIn, viewOf } from './exports.ts';
import { geometricMean } from './peers/sampling.ts';
import type { Figures, Runner, Settings } from './runner.ts';
import { atLeast, atMost, heading, judged, rounded, row } from './table.ts';

interface Options extends Settings {
  small: boolean;
  native: boolean;
  files: string;
}

/** Each gives the figures of one contender. */
interface Load {
  title: string;
  peer(): Figures;
  native(...flags: string[]): Figures;
  wasm(): Figures;
}

/** Times as fast as three.quarks. */
const targets = [
  { title: 'WebAssembly in Node.js', mean: 10, worst: 4 },
  { title: 'Native, one thread', mean: 25, worst: 10 },
];

/** The libraries draw different random numbers, and round births to frames in their own ways. */
const countsAreAlike = (ours: number, theirs: number) => Math.abs(ours - theirs) <= 0.15 * theirs + 5;

function copiesOf(file: string, count: number, run: Runner, { size }: Options): Load {
  const view = () => viewOf(file, count, run);
  return {
    title: `${basename(file, '.json')} × ${count}`,
    peer: () => run.script('peers/quarks_files.ts', file, `${count}`),
    native: (...flags) =>
      run.native('copies', count, '--input', file, `--camera=${view()[0]}`, `--look-at=${view()[1]}`, ...flags),
    wasm: () => run.script('wasm.ts', size, `${count}`, 'copies', resolve(file), ...view()),
  };
}

function fires(count: number, run: Runner, { size, seconds }: Options): Load {
  return {
    title: `\`fires\` ${count.toLocaleString('en')}`,
    peer: () => run.script('peers/quarks.ts', 'update', `${count}`, seconds),
    native: (...flags) => run.native('fires', count, ...flags),
    wasm: () => run.script('wasm.ts', size, `${count}`, 'fires', seconds),
  };
}

function besideQuarks(loads: Load[], withWasm: boolean): void {
  const inWasm = withWasm ? ['WebAssembly, ms', '×'] : [];
  heading(
    'Work',
    'Particles',
    'Ours',
    'Records',
    'three.quarks, ms',
    ...inWasm,
    'Native, ms',
    '×',
    'SIMD over scalar, ×',
  );
  const ratios = loads.map((load) => {
    const [peer, native, scalar] = [load.peer(), load.native(), load.native('--scalar')];
    const ours = withWasm ? [load.wasm(), native] : [native];
    const alike = ours.every(({ particles, dropped }) => countsAreAlike(particles, peer.particles) && !dropped);
    if (!alike) process.exitCode = 1;
    const times = ours.map(({ cpu_ms }) => [cpu_ms, peer.cpu_ms / cpu_ms] as const);
    const simd = scalar.cpu_ms / native.cpu_ms;
    row(
      load.title,
      rounded(peer.particles),
      `${rounded(native.particles)}${alike ? '' : ' **unlike**'}`,
      ...[native.records, peer.cpu_ms, ...times.flat(), simd].map(rounded),
    );
    return { each: times.map(([, ratio]) => ratio), simd };
  });

  heading('As fast as three.quarks', 'Geometric mean', 'Worst case');
  targets.slice(withWasm ? 0 : 1).forEach(({ title, mean, worst }, column) => {
    const values = ratios.map(({ each }) => each[column] ?? NaN);
    row(title, judged(atLeast('×', geometricMean(values), mean)), judged(atLeast('×', Math.min(...values), worst)));
  });
  const gains = ratios.map(({ simd }) => simd);
  console.log(`\nSIMD is ${rounded(geometricMean(gains))} × as fast as Highway's scalar target, as a geometric mean.`);
}

function againstItself(run: Runner, { small }: Options): void {
  const [particles, plays] = small ? [10_000, 100] : [1_000_000, 10_000];
  const title = (name: string, count: number) => `\`${name}\` ${count.toLocaleString('en')}`;
  heading('Work', 'One thread, ms', 'Two threads', 'SIMD over scalar, ×', 'Against a tenth of it', 'A steady frame');
  for (const [name, count] of [
    ['fountain', particles],
    ['swarm', particles],
    ['smoke', particles],
    ['fires', plays],
  ] as const) {
    const [one, two, tenth] = [
      run.native(name, count),
      run.native(name, count, '--threads', '2'),
      run.native(name, count / 10),
    ];
    const gain = one.cpu_ms / two.cpu_ms;
    const growth = [atMost('× the time', one.cpu_ms / tenth.cpu_ms, 12)];
    if (one.host_bytes && tenth.host_bytes) growth.push(atMost('× the memory', one.host_bytes / tenth.host_bytes, 12));
    row(
      title(name, count),
      rounded(one.cpu_ms),
      name === 'fires' ? `${rounded(gain)} ×` : judged(atLeast('×', gain, 1.6)),
      rounded(run.native(name, count, '--scalar').cpu_ms / one.cpu_ms),
      judged(...growth),
      judged(atMost('allocations', Math.max(one.allocations, two.allocations), 0)),
    );
  }
  const [seen, unseen] = [run.native('fires', plays), run.native('fires', plays, '--away')];
  const share = atMost('% of their time in view', (100 * unseen.cpu_ms) / seen.cpu_ms, 2);
  console.log(`\n${title('fires', plays)} out of view take ${rounded(unseen.cpu_ms)} ms: ${judged(share)}.`);
}

export function benchCpu(run: Runner, options: Options): void {
  const files = exportsIn(options.files);
  console.log(
    `\nThe CPU back end on ${cpus()[0]?.model}, with Node.js ${process.versions.node}. The targets are for full loads.`,
  );
  besideQuarks(
    [
      ...files.map((file) => copiesOf(file, options.small ? 10 : 100, run, options)),
      ...(options.small ? [100] : [100, 1000, 10_000]).map((count) => fires(count, run, options)),
    ],
    !options.native,
  );
  againstItself(run, options);
}

// Runs each case beside its peer, checks that both drew a like picture, and prints Markdown tables.
import { parseArgs } from 'node:util';
import { benchAdapter, ownPackage } from './adapter.ts';
import { type Case, cases } from './cases.ts';
import { benchCpu } from './cpu.ts';
import { benchFiles } from './files.ts';
import { benchHabits } from './habits.ts';
import { benchInstances } from './instances.ts';
import { judgedLikeness, usualLikeness } from './likeness.ts';
import { Runner, type Way } from './runner.ts';
import { atMost, heading, judged, rounded, row } from './table.ts';
import { benchWebGl } from './webgl.ts';

const groups = ['sprites', 'files', 'adapter', 'instances', 'cpu', 'webgl', 'habits'];

const usage = `usage: ./run bench [CASE...] [--small] [--full] [--size WxH] [--seconds S] [--pictures FOLDER]
                   [--files FOLDER] [--package FOLDER] [--baseline FOLDER] [--runs N] [--native]
  CASE       ${[...new Set(cases.map(({ name }) => name)), ...groups].join(', ')}; default: all
  --small    loads that suit a software rasteriser
  --full     also a tenth and ten times each load, memory, and the costliest passes
  --files    for files, cpu and webgl, the three.quarks exports in this folder and below it; default: those of the tests
  --package  for adapter and instances, the folder of the npm package; default: web
  --baseline for adapter, that of release 0.1, to compare the CPU's time with
The cases cpu, webgl and habits time the CPU back end: alone, in three.js, and as brazier/quarks. They need no GPU:
  --runs     each time is the median of so many processes; default: 3
  --native   leave out WebAssembly, and so adapter, instances, webgl and habits`;

function readArguments() {
  const flag = { type: 'boolean', default: false } as const;
  const text = (value: string) => ({ type: 'string', default: value }) as const;
  try {
    const options = {
      small: flag,
      full: flag,
      native: flag,
      files: text(''),
      package: text(ownPackage),
      baseline: text(''),
      runs: text('3'),
      brazier: text('brazier'),
      size: text('1920x1080'),
      seconds: text('2'),
      pictures: text('out/bench'),
    };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !groups.includes(name) && !cases.some((each) => each.name === name));
    if (unknown !== undefined) throw new Error(`there is no case ${unknown}`);
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs must be a whole number above zero');
    return { ...values, wants: (name: string) => positionals.length === 0 || positionals.includes(name) };
  } catch (error) {
    console.error(`${(error as Error).message}\n${usage}`);
    process.exit(2);
  }
}

const options = readArguments();
const run = new Runner(options);
const loads = cases.flatMap((each) => {
  const count = options.small ? each.small : each.count;
  return count !== undefined && options.wants(each.name) ? [{ ...each, count }] : [];
});

const title = ({ name, count, squared, samples, guest }: Case) =>
  `\`${name}\`${count > 1 ? ` ${count.toLocaleString('en')}` : ''}${squared ? '²' : ''}` +
  `${samples === 4 ? ', MSAA' : ''}${guest === undefined ? '' : ` and a ${guest}`}`;
const megabytes = (bytes: number | null) => (bytes === null ? '' : rounded(bytes / 1e6));

/** The cells for each forced rasteriser, and how the world's own choice compares with the better. */
function forced(name: string, count: number, way: Way): string[] {
  const time = (raster: Way['raster']) => run.ours(name, count, { ...way, raster }).frame_ms;
  const [quads, compute] = [time('quads'), time('compute')];
  return [rounded(quads), rounded(compute), judged(atMost('×', time('auto') / Math.min(quads, compute), 1.15))];
}

function compare(load: Case): void {
  const ours = run.ours(load.name, load.count, load);
  const { targets, peer = '', picture, leastLikeness = usualLikeness } = load.judge(ours, load.count, run);
  row(
    title(load),
    rounded(ours.frame_ms),
    load.name === 'start' ? '' : rounded(ours.cpu_ms),
    peer,
    picture === undefined ? '' : judgedLikeness(ours.picture, picture, leastLikeness),
    judged(...targets),
  );
}

function frameTime(load: Case, count: number): string {
  try {
    return rounded(run.ours(load.name, Math.max(Math.round(count), 1), load).frame_ms);
  } catch (error) {
    // Status 1 is a load that passes one of Brazier's limits.
    if ((error as { status?: number }).status !== 1) throw error;
    return 'over a limit';
  }
}

function detail(load: Case): void {
  const { name, count } = load;
  const { gpu_bytes, host_bytes, pass_ms = {} } = run.ours(name, count, load);
  const tenfold = load.squared ? Math.sqrt(10) : 10;
  const passes = Object.entries(pass_ms).sort(([, a], [, b]) => b - a);
  row(
    title(load),
    frameTime(load, count / tenfold),
    load.nearCoverageLimit && !options.small ? 'not measured' : frameTime(load, count * tenfold),
    megabytes(gpu_bytes),
    megabytes(host_bytes),
    passes
      .slice(0, 2)
      .map(([pass, ms]) => `${pass} ${rounded(ms)}`)
      .join(', '),
  );
}

if (loads.length > 0 || ['sprites', 'files', 'adapter', 'instances'].some(options.wants))
  console.log(
    `On ${run.ours('fires', 100).adapter}, at ${options.size}. The targets are for an H100 or H200 at full loads.`,
  );
if (loads.length > 0) heading('Case', 'Frame, ms', 'CPU, ms', 'Peer', 'Likeness, dB', 'Result (target)');
loads.forEach(compare);
const steady = loads.filter(({ onlyAuto }) => !onlyAuto);
if (steady.length > 0 || options.wants('sprites')) heading('Case', 'Quads, ms', 'Compute, ms', 'Auto over the better');
for (const load of steady) row(title(load), ...forced(load.name, load.count, load));
for (const pixels of options.wants('sprites') ? [2, 4, 8, 16, 32, 64] : [])
  row(`\`sprites\`, ${pixels} pixels wide`, ...forced('sprites', options.small ? 10_000 : 200_000, { pixels }));
if (options.full && steady.length > 0) {
  heading('Case', 'A tenth, ms', 'Tenfold, ms', 'GPU, MB', 'Host, MB', 'Costliest passes, ms');
  steady.forEach(detail);
}
if (options.wants('files')) benchFiles(run, options);
if (options.wants('adapter') && !options.native) benchAdapter(run, options);
if (options.wants('instances') && !options.native) benchInstances(run, options);
if (options.wants('cpu')) benchCpu(run, options);
if (options.wants('webgl') && !options.native) benchWebGl(run, options);
if (options.wants('habits') && !options.native) benchHabits(run, options);

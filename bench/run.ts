// Runs each case beside its peer, checks that both drew a like picture, and prints Markdown tables.
import { parseArgs } from 'node:util';
import { type Case, cases } from './cases.ts';
import { benchCpu } from './cpu.ts';
import { benchHabits } from './habits.ts';
import { likeness, usualLikeness } from './likeness.ts';
import { Runner } from './runner.ts';
import { heading, judged, rounded, row } from './table.ts';
import { benchWebGl } from './webgl.ts';

const usage = `usage: ./run bench [CASE...] [--small] [--full] [--size WxH] [--seconds S] [--pictures FOLDER]
                   [--files FOLDER] [--runs N] [--native]
  CASE     ${[...new Set(cases.map(({ name }) => name))].join(', ')}, sprites, cpu, webgl or habits; default: all
  --small  loads that suit a software rasteriser
  --full   also each rasteriser alone, a tenth and ten times each load, memory, and the costliest passes
The cases cpu, webgl and habits time the CPU back end: alone, in three.js, and as brazier/quarks. They need no GPU:
  --files  the three.quarks exports in this folder and below it; default: those of the tests
  --runs   each time is the median of so many processes; default: 3
  --native leave out WebAssembly, and so webgl and habits`;

function readArguments() {
  const flag = { type: 'boolean', default: false } as const;
  const text = (value: string) => ({ type: 'string', default: value }) as const;
  try {
    const options = {
      small: flag,
      full: flag,
      native: flag,
      files: text(''),
      runs: text('3'),
      brazier: text('brazier'),
      size: text('1920x1080'),
      seconds: text('2'),
      pictures: text('out/bench'),
    };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find(
      (name) => !['sprites', 'cpu', 'webgl', 'habits'].includes(name) && !cases.some((each) => each.name === name),
    );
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

const title = ({ name, count, squared }: Case) =>
  `\`${name}\`${count > 1 ? ` ${count.toLocaleString('en')}` : ''}${squared ? '²' : ''}`;
const megabytes = (bytes: number | null) => (bytes === null ? '' : rounded(bytes / 1e6));

function compare(load: Case): void {
  const ours = run.ours(load.name, load.count);
  const { targets, peer = '', picture, leastLikeness = usualLikeness } = load.judge(ours, load.count, run);
  const decibels = picture === undefined ? undefined : likeness(ours.picture, picture);
  const unlike = decibels !== undefined && decibels < leastLikeness;
  if (unlike) process.exitCode = 1;
  row(
    title(load),
    rounded(ours.frame_ms),
    load.name === 'start' ? '' : rounded(ours.cpu_ms),
    peer,
    decibels === undefined ? '' : `${decibels.toFixed(0)}${unlike ? ' **unlike**' : ''}`,
    judged(...targets),
  );
}

function frameTime(name: string, count: number, raster?: string): string {
  try {
    return rounded(run.ours(name, Math.max(Math.round(count), 1), raster).frame_ms);
  } catch (error) {
    // Status 1 is a load that passes one of Brazier's limits.
    if ((error as { status?: number }).status !== 1) throw error;
    return 'over a limit';
  }
}

function detail(load: Case): void {
  const { name, count } = load;
  const { gpu_bytes, host_bytes, pass_ms = {} } = run.ours(name, count);
  const tenfold = load.squared ? Math.sqrt(10) : 10;
  const passes = Object.entries(pass_ms).sort(([, a], [, b]) => b - a);
  row(
    title(load),
    frameTime(name, count, 'quads'),
    frameTime(name, count, 'compute'),
    frameTime(name, count / tenfold),
    load.nearCoverageLimit && !options.small ? 'not measured' : frameTime(name, count * tenfold),
    megabytes(gpu_bytes),
    megabytes(host_bytes),
    passes
      .slice(0, 2)
      .map(([pass, ms]) => `${pass} ${rounded(ms)}`)
      .join(', '),
  );
}

function crossover(pixels: number): void {
  const count = options.small ? 10_000 : 200_000;
  const time = (raster: string) => run.ours('sprites', count, raster, '--pixels', `${pixels}`).frame_ms;
  const [quads, compute, auto] = [time('quads'), time('compute'), time('auto')];
  const share = auto / Math.min(quads, compute);
  row(
    `${pixels}`,
    rounded(quads),
    rounded(compute),
    rounded(auto),
    `${share > 1.15 ? '**missed:** ' : ''}${share.toFixed(2)}`,
  );
}

if (loads.length > 0 || options.wants('sprites'))
  console.log(
    `On ${run.ours('fires', 100).adapter}, at ${options.size}. The targets are for an H100 or H200 at full loads.`,
  );
if (loads.length > 0) heading('Case', 'Frame, ms', 'CPU, ms', 'Peer', 'Likeness, dB', 'Result (target)');
loads.forEach(compare);
const detailed = options.full ? loads.filter(({ name, count }) => name !== 'start' && count < 100_000_000) : [];
if (detailed.length > 0)
  heading(
    'Case',
    'Quads, ms',
    'Compute, ms',
    'A tenth, ms',
    'Tenfold, ms',
    'GPU, MB',
    'Host, MB',
    'Costliest passes, ms',
  );
detailed.forEach(detail);
if (options.wants('sprites')) {
  heading('`sprites`, pixels wide', 'Quads, ms', 'Compute, ms', 'Auto, ms', 'Auto over the better (at most 1.15)');
  [2, 4, 8, 16, 32, 64].forEach(crossover);
}
if (options.wants('cpu')) benchCpu(run, options);
if (options.wants('webgl') && !options.native) benchWebGl(run, options);
if (options.wants('habits') && !options.native) benchHabits(run, options);

// The three.js adapter beside three.quarks, by the time of Chromium's main thread. It needs no GPU.
import { basename, resolve } from 'node:path';
import { exportsIn, viewOf } from './exports.ts';
import { geometricMean } from './peers/sampling.ts';
import type { Runner } from './runner.ts';
import { atLeast, heading, judged, rounded, row } from './table.ts';

export function benchWebGl(run: Runner, { files, small, size }: { files: string; small: boolean; size: string }): void {
  const count = small ? 10 : 100;
  heading('In WebGLRenderer', 'three.quarks: triangles', 'draws', 'ms', 'Brazier: triangles', 'draws', 'ms', '×');
  const ratios = exportsIn(files).map((file) => {
    const time = (contender: string) =>
      run.script('webgl/browser.ts', contender, resolve(file), `${count}`, size, ...viewOf(file, count, run));
    const [peer, ours] = [time('quarks'), time('brazier')];
    const isDrawn = ours.triangles > 0 && peer.triangles > 0;
    if (!isDrawn) process.exitCode = 1;
    const figures = [peer, ours].flatMap(({ triangles, draw_calls, cpu_ms }) => [triangles, draw_calls, cpu_ms]);
    const ratio = peer.cpu_ms / ours.cpu_ms;
    row(`${basename(file, '.json')} × ${count}${isDrawn ? '' : ' **not drawn**'}`, ...[...figures, ratio].map(rounded));
    return ratio;
  });
  console.log(`\nAs a geometric mean, Brazier is ${judged(atLeast('× as fast', geometricMean(ratios), 8))}.`);
  const empty = run.script('webgl/browser.ts', 'nothing', 'none', '0', size, '0,0,1', '0,0,0');
  console.log(`Both times include what three.js takes for an empty scene, which is ${rounded(empty.cpu_ms)} ms.`);
}

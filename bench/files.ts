// Copies of real files on the GPU, with and without MSAA.
import { basename } from 'node:path';
import { exportsIn } from './exports.ts';
import type { Runner } from './runner.ts';
import { atMost, heading, judged, rounded, row } from './table.ts';

export function benchFiles(run: Runner, { small, files }: { small: boolean; files: string }): void {
  const count = small ? 2 : 100;
  heading('File', 'Particles', 'Over an empty frame, ms', 'With MSAA, ms', 'Result (target)');
  for (const input of exportsIn(files)) {
    const plain = run.ours('copies', count, { input });
    const sampled = run.ours('copies', count, { input, samples: 4 });
    const [cost, sampledCost] = [plain.frame_ms - plain.empty_ms, sampled.frame_ms - sampled.empty_ms];
    row(
      `${basename(input, '.json')} × ${count}`,
      rounded(plain.particles),
      rounded(cost),
      rounded(sampledCost),
      judged(atMost('× as much', sampledCost / Math.max(cost, Number.MIN_VALUE), 1.5)),
    );
  }
}

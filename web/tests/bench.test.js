import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { likeness, usualLikeness } from '../../bench/likeness.ts';
import { root, temporaryFolder } from './browser.js';

test('./run bench sets each case beside its peer, and can tell unlike pictures', () => {
  const pictures = temporaryFolder();
  const args = [
    'bench',
    'churn',
    'swarm',
    'lights',
    '--small',
    '--size',
    '160x90',
    '--seconds',
    '0',
    '--pictures',
    pictures,
  ];
  const table = execFileSync(join(root, 'run'), args, { encoding: 'utf8' });
  assert.match(table, /^\| `churn` 100 .*three\.quarks: [\d.]+ µs.*; 0 allocations/m);
  assert.match(table, /^\| `swarm` 20,000 .*three\.js, compute: [\d.]+ ms \| \d+ \|/m);
  assert.match(table, /^\| `lights` 28 .*three\.js, clustered: [\d.]+ ms \| \d+ \|/m);
  const ours = (name, count) => join(pictures, `${name}-${count}-auto`, `${name}.png`);
  assert(likeness(ours('swarm', 20000), ours('lights', 28)) < usualLikeness - 10);
});

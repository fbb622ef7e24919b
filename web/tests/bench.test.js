import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { likeness, usualLikeness } from '../../bench/likeness.ts';
import { root, temporaryFolder } from './browser.js';

test('./run bench sets each case beside its peer, and can tell unlike pictures', () => {
  const pictures = temporaryFolder();
  const args = ['bench', 'churn', 'swarm', '--small', '--size', '160x90', '--seconds', '0', '--pictures', pictures];
  const table = execFileSync(join(root, 'run'), args, { encoding: 'utf8' });
  assert.match(table, /^\| `churn` 100 .*three\.quarks: [\d.]+ µs.*; 0 allocations/m);
  assert.match(table, /^\| `swarm` 20,000 .*three\.js, compute: [\d.]+ ms \| \d+ \|/m);
  assert.match(table, /^\| `swarm` 20,000 (\| [\d.,]+ ){2}\|.*× \(at most 1\.15\)/m);
  const ours = (name, count) => join(pictures, `${name}-${count}-auto`, `${name}.png`);
  assert(likeness(ours('swarm', 20000), ours('churn', 100)) < usualLikeness - 10);
});

test('./run bench cpu needs no adapter, and counts the particles of all three contenders', () => {
  const files = temporaryFolder();
  cpSync(join(root, 'tests/data/quarks/shapes.json'), join(files, 'shapes.json'));
  const args = ['bench', 'cpu', '--small', '--seconds', '0', '--runs', '1', '--files', files];
  const env = { ...process.env, VK_DRIVER_FILES: '/none' };
  const table = execFileSync(join(root, 'run'), args, { encoding: 'utf8', env });
  assert.match(table, /^\| shapes × 10 \| 3,\d{3} \| 3,\d{3} (\| [\d.,]+ ){7}\|$/m);
  assert.match(table, /^\| `fires` 100 \| 2,\d{3} \| 2,800 /m);
  assert.match(table, /^\| WebAssembly in Node.js .*at least 10.*at least 4/m);
  assert.match(table, /^\| `smoke` 10,000 .*\| 0 allocations/m);
});

test('./run bench instances has each contender draw the same', () => {
  const args = [
    'bench',
    'instances',
    '--small',
    '--size',
    '160x90',
    '--seconds',
    '0',
    '--runs',
    '1',
    '--pictures',
    temporaryFolder(),
  ];
  const table = execFileSync(join(root, 'run'), args, { encoding: 'utf8' });
  assert.match(table, /^\| `crowd` 200 \| 384,000 \| [\d.,]+ \| 384,000 .*less CPU/m);
  for (const name of ['props', 'survey', 'town'])
    assert.match(table, new RegExp(`^\\| \`${name}\` .*\\(at (least|most)`, 'm'));
});

test('./run bench habits runs one game on both libraries', () => {
  const table = execFileSync(join(root, 'run'), ['bench', 'habits', '--small', '--runs', '1'], { encoding: 'utf8' });
  assert.match(table, /^\| All rates do (\| [\d.,]+ ){4}\|.*× as fast \(at least 8\)/m);
  assert.match(table, /after 1,000, .*× as much/);
});

test('./run bench webgl has both libraries draw as much in three.js', () => {
  const files = temporaryFolder();
  cpSync(join(root, 'tests/data/quarks/shapes.json'), join(files, 'shapes.json'));
  const args = ['bench', 'webgl', '--small', '--runs', '1', '--files', files];
  const table = execFileSync(join(root, 'run'), args, { encoding: 'utf8' });
  const cells = /^\| shapes × 10 \|(.*)\|$/m.exec(table)[1].replaceAll(',', '').split('|').map(Number);
  assert(Math.abs(cells[3] / cells[0] - 1) < 0.15, `they drew ${cells[0]} and ${cells[3]} triangles`);
  assert.match(table, /geometric mean.*at least 8/);
});

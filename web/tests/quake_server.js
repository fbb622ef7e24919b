import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { build, root } from './browser.js';

export const program = join(build, 'bin/quake');
export const site = join(root, 'dist/quake');

/** The game's server on a free port of loopback, until `after`. */
export async function startServer(after, ...args) {
  const child = spawn(program, ['--port', '0', '--files', site, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  after(() => child.kill());
  const [line] = await once(child.stdout, 'data');
  return new URL(/http\S+/.exec(String(line))[0]);
}

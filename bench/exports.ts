// The three.quarks exports that the cases cpu and webgl play copies of.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Runner } from './runner.ts';

/** Those in a folder and below it, or for "" those of the tests. */
export function exportsIn(given: string): string[] {
  const folder = given || join(import.meta.dirname, '../tests/data/quarks');
  const files = readdirSync(folder, { recursive: given !== '', encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith('.json') && readFileSync(path, 'utf8').includes('"ParticleEmitter"'));
  if (files.length === 0) throw new Error(`there is no three.quarks export in ${folder}`);
  return files.sort();
}

/** A camera that sees all the copies, and what it looks at. A process of its own finds it, so that the timed ones begin cold. */
export function viewOf(file: string, count: number, run: Runner): [string, string] {
  const { camera, look_at } = run.native('copies', count, '--input', file);
  return [camera.join(), look_at.join()];
}

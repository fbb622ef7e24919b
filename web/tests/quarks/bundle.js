import { join } from 'node:path';
import { buildSync } from 'esbuild';

/** The programs as a game would bundle them, with "three.quarks" left as it is or aliased. Returns the module's path. */
export function bundlePrograms(library) {
  const outfile = join(import.meta.dirname, `../../node_modules/.cache/quarks-programs-${library}.js`);
  const isOurs = library === 'brazier';
  buildSync({
    entryPoints: [join(import.meta.dirname, 'programs.js')],
    outfile,
    bundle: true,
    format: 'esm',
    external: ['three', '../../dist/quarks.js'],
    alias: isOurs ? { 'three.quarks': '../../dist/quarks.js' } : {},
  });
  return outfile;
}

import { globSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { read, root } from './folders.ts';

/** Writes NAME.html for the sample of each task page. They share one copy of three.js and Brazier. */
export async function buildSamples(folder: string): Promise<void> {
  const names = globSync('docs/tasks/images/*.webp', { cwd: root }).map((path) => basename(path, '.webp'));
  await build({
    entryPoints: names.map((name) => join(root, `web/examples/tasks/${name}.ts`)),
    outdir: folder,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    logLevel: 'warning',
  });
  const page = read('web/examples/tasks/index.html');
  for (const name of names) writeFileSync(join(folder, `${name}.html`), page.replace('main.ts', `${name}.js`));
}

// Builds dist/ from src/ and the WebAssembly module. Usage: node scripts/build.ts BRAZIER.WASM
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { readCApi } from './c_api.ts';
import { declarationsOf } from './declarations.ts';

const wasm = process.argv[2];
if (wasm === undefined) throw new Error('usage: node scripts/build.ts BRAZIER.WASM');
// Inside the script, it needs no bundler's plug-in and no server's media type. It is a fifth smaller by xz than by
// gzip, and a server's gzip takes back what base64 adds.
const xz = ['--stdout', '--check=crc32', '--lzma2=preset=9e,pb=0,lc=4,dict=2MiB', wasm];
const binary = execFileSync('xz', xz).toString('base64');

process.chdir(`${import.meta.dirname}/..`);
const { types, abi } = declarationsOf(readCApi('../include/brazier/brazier.h'));
mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/types.ts', types);
writeFileSync('src/generated/abi.ts', abi);
writeFileSync('src/generated/binary.ts', `export const binary: string = '${binary}';\n`);

rmSync('dist', { recursive: true, force: true });
execFileSync('node_modules/.bin/tsc', ['--project', 'tsconfig.package.json'], { stdio: 'inherit' });

// Only what the entries' types reach is of use to anyone.
for (const folder of ['engine', 'gpu']) rmSync(`dist/types/${folder}`, { recursive: true });
for (const name of ['abi', 'binary']) rmSync(`dist/types/generated/${name}.d.ts`);

const common: BuildOptions = {
  absWorkingDir: process.cwd(),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
};
/** The other entries use brazier.js, so that a page has one engine. */
const sharing: BuildOptions = {
  ...common,
  external: ['three/webgpu'],
  plugins: [
    {
      name: 'share',
      setup: (plugin) => {
        plugin.onResolve({ filter: /\/index\.js$/ }, () => ({ path: './brazier.js', external: true }));
      },
    },
  ],
};
await build({ ...common, entryPoints: ['src/index.ts'], outfile: 'dist/brazier.js' });
await build({ ...sharing, entryPoints: ['src/three/index.ts'], outfile: 'dist/three.js' });
await build({ ...sharing, entryPoints: ['src/global.ts'], outfile: 'dist/brazier.global.js', format: 'iife' });

for (const name of ['effect', 'scene']) copyFileSync(`../schema/${name}.schema.json`, `dist/${name}.schema.json`);
const licences = ['../LICENSE', 'NOTICE', 'node_modules/meshoptimizer/LICENSE.md'];
writeFileSync('dist/LICENSE', licences.map((path) => readFileSync(path, 'utf8')).join('\n\n'));

// Builds dist/ from src/ and the WebAssembly modules. Usage: node scripts/build.ts FOLDER_OF_MODULES
import { execFileSync } from 'node:child_process';
import { copyFileSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { constants, zstdCompressSync } from 'node:zlib';
import { type BuildOptions, build } from 'esbuild';
import type { Description } from './api/description.ts';
import { declarationsOf } from './declarations.ts';
import { type Schema, effectTypesOf } from './effect_types.ts';
import { generateThreeShader } from './three_shader.ts';
import { wasmApiOf } from './wasm_api.ts';

if (process.argv[2] === undefined) throw new Error('usage: node scripts/build.ts FOLDER_OF_MODULES');
const modules = resolve(process.argv[2]);

process.chdir(`${import.meta.dirname}/..`);
const description = JSON.parse(readFileSync('../schema/api.json', 'utf8')) as Description;
const { types, abi } = declarationsOf(wasmApiOf(description));
mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/types.ts', types);
writeFileSync('src/generated/abi.ts', abi);
const schema = JSON.parse(readFileSync('../schema/effect.schema.json', 'utf8')) as Schema;
writeFileSync('src/generated/effect_format.ts', effectTypesOf(schema));
for (const [language, text] of Object.entries(generateThreeShader()))
  writeFileSync(`src/generated/three_${language}.ts`, text);
const shaderText = (name: string) => readFileSync(`../src/render/cpu/generated/${name}`, 'utf8');
writeFileSync(
  'src/generated/list_shaders.ts',
  `const wgsl = ${JSON.stringify(shaderText('list.wgsl'))};
const glslEs300 = ${JSON.stringify({ vertex: shaderText('list_es300.vert'), fragment: shaderText('list_es300.frag') })};
export const shaders = { wgsl: { vertex: wgsl, fragment: wgsl }, glslEs300 };
`,
);

rmSync('dist', { recursive: true, force: true });
execFileSync('node_modules/.bin/tsc', ['--project', 'tsconfig.package.json'], { stdio: 'inherit' });

// Only what the entries' types reach is of use to anyone.
for (const folder of [
  'engine',
  'gpu',
  'three/compute',
  'three/instances/drawing',
  'three/list',
  'three/nodes',
  'three/webgl',
])
  rmSync(`dist/types/${folder}`, { recursive: true });
for (const name of ['abi', 'list_shaders', 'three_glsl', 'three_kernels', 'three_wgsl'])
  rmSync(`dist/types/generated/${name}.d.ts`);

const common: BuildOptions = {
  absWorkingDir: process.cwd(),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
};
/** The adapter imports an engine, and the part of itself for the game's renderer, only when it knows which it needs. */
const adapter: BuildOptions = {
  ...common,
  entryPoints: { three: 'src/three/index.ts', quarks: 'src/quarks/index.ts', react: 'src/react/index.ts' },
  outdir: 'dist',
  splitting: true,
  chunkNames: 'three-[name]-[hash]',
  external: ['three', 'react', '@react-three/fiber'],
  plugins: [
    {
      name: 'engines',
      setup: (plugin) => {
        plugin.onResolve({ filter: /^(\.\.\/)+(cpu|both)\.js$/ }, ({ path }) => ({
          path: `./${basename(path)}`,
          external: true,
        }));
      },
    },
  ],
};
/**
 * Inside the script, the module needs no bundler's plug-in, no server's media type and no fetch. It is compressed first,
 * since a server's gzip finds little to save in base64.
 */
const inlined = (module: string): BuildOptions => ({
  ...common,
  alias: { 'brazier.wasm': resolve(modules, `${module}.wasm`) },
  plugins: [
    {
      name: 'inline',
      setup: (plugin) => {
        plugin.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
          contents: zstdCompressSync(readFileSync(path), { params: { [constants.ZSTD_c_compressionLevel]: 19 } }),
          loader: 'base64',
        }));
        plugin.onResolve({ filter: /\/list_shaders\.js$/ }, () => ({ path: './list_shaders.js', external: true }));
      },
    },
  ],
});
await build({ ...inlined('webgpu'), entryPoints: ['src/index.ts'], outfile: 'dist/brazier.js' });
await build({ ...inlined('cpu'), entryPoints: ['src/cpu.ts'], outfile: 'dist/cpu.js' });
await build({ ...inlined('both'), entryPoints: ['src/both.ts'], outfile: 'dist/both.js' });
await build({ ...common, entryPoints: ['src/generated/list_shaders.ts'], outfile: 'dist/list_shaders.js' });
// No chunk has a side effect, and some bundlers warn of each import that is only for one.
for (const { path, text } of (await build({ ...adapter, write: false })).outputFiles)
  writeFileSync(path, text.replace(/import"[^"]+";/g, ''));
await build({
  ...common,
  entryPoints: ['src/vite/index.ts'],
  outfile: 'dist/vite.js',
  platform: 'node',
  mainFields: ['module'],
  minify: false,
});
await build({ ...common, entryPoints: ['src/global.ts'], outfile: 'dist/brazier.global.js', format: 'iife' });

mkdirSync('dist/effects');
for (const path of globSync('../library/effects/*.json')) {
  const name = basename(path, '.json');
  const effect = { name, ...(JSON.parse(readFileSync(path, 'utf8')) as { description: string }) };
  writeFileSync(`dist/effects/${name}.js`, `export default ${JSON.stringify(effect)};\n`);
  writeFileSync(
    `dist/effects/${name}.d.ts`,
    `/** ${effect.description} */\ndeclare const effect: import('../types/index.js').EffectDefinition;\nexport default effect;\n`,
  );
}

for (const name of ['effect', 'scene']) copyFileSync(`../schema/${name}.schema.json`, `dist/${name}.schema.json`);
const licences = [
  '../LICENSE',
  'NOTICE',
  'node_modules/meshoptimizer/LICENSE.md',
  'node_modules/jsonc-parser/LICENSE.md',
  'node_modules/fzstd/LICENSE',
];
writeFileSync('dist/LICENSE', licences.map((path) => readFileSync(path, 'utf8')).join('\n\n'));

// `./run shaders`: brings the draw list's GLSL and joined WGSL up to date with the shaders.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NagaError } from 'naga-wasm';
import { generateListShader } from './list_shader.ts';
import { root } from './wgsl_modules.ts';

try {
  for (const [path, text] of generateListShader()) {
    // A file that is left alone is not embedded again.
    if (existsSync(join(root, path)) && readFileSync(join(root, path), 'utf8') === text) continue;
    writeFileSync(join(root, path), text);
    console.error(`wrote ${path}`);
  }
} catch (error) {
  console.error(`brazier: ${error instanceof NagaError ? error.formatted : (error as Error).message}`);
  process.exitCode = 1;
}

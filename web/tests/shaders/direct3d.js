// Microsoft's two shader compilers, under Wine. Dawn's npm package, which the benchmarks use, has both.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { translate } from 'naga-wasm';
import { build, root, temporaryFolder } from '../browser.js';

const compilers = {
  fxc: { dll: 'd3dcompiler_47.dll', shaderModel: '5_1' },
  dxc: { dll: 'dxcompiler.dll', shaderModel: '6_0' },
};

export function hlslOf({ source }, compiler = 'fxc') {
  const hlsl = translate({
    from: 'wgsl',
    to: 'hlsl',
    source,
    options: { shaderModel: compilers[compiler].shaderModel },
  });
  // wgpu-native does not zero workgroup memory, which would take FXC a minute.
  return hlsl.replace(/^ {4}if \(\w+ == 0\) \{\n( {8}\w+ = \(.*\)0;\n)+ {4}\}\n/m, '');
}

/** The compiler's messages if it refuses an entry point, and otherwise nothing. */
export async function refusalOf(entryPoint, compiler) {
  const { dll, shaderModel } = compilers[compiler];
  const hlsl = hlslOf(entryPoint, compiler);
  const file = join(temporaryFolder(), 'shader.hlsl');
  writeFileSync(file, hlsl);
  const name = [...hlsl.matchAll(/^\w+ (\w+)\(/gm)].at(-1)[1];
  const profile = `${{ compute: 'cs', vertex: 'vs', fragment: 'ps' }[entryPoint.stage]}_${shaderModel}`;
  const library = join(root, 'bench/node_modules/webgpu/dist/win32-x64', dll);
  const command = [`${build}-windows/bin/compile_hlsl.exe`, `Z:${library}`, name, profile, file];
  const { status, messages } = await underWine(command);
  return status === 0 ? [] : [`${entryPoint.label}: status ${status}: ${messages.replace(/.*warning.*\n/g, '')}`];
}

async function underWine(command) {
  const child = spawn(join(root, 'scripts/wine.sh'), command, {
    env: { ...process.env, WINEDLLOVERRIDES: 'd3dcompiler_47=n' }, // Wine has a compiler of its own by that name.
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [messages, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { status, messages };
}

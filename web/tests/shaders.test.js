// Every entry point of every variant of every WGSL file, as Direct3D 12 and Metal get it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { translate } from 'naga-wasm';
import adapterKernels from '../src/generated/three_kernels.ts';
import { build } from './browser.js';
import { hlslOf, refusalOf } from './shaders/direct3d.js';
import { entryPointsOf } from './shaders/entry_points.js';
import { castsOfPackedVectors, repeatedFunctions, storesByIndex } from './shaders/patterns.js';

const written = execFileSync(join(build, 'bin/write_shaders'), { encoding: 'utf8', maxBuffer: 1 << 28 });
const entryPoints = entryPointsOf([
  ...written.split('\f').map((part) => [part.split('\n', 1)[0], part.replace(/.*/, '')]),
  ...Object.entries(adapterKernels),
]);

const mslOf = ({ source }) => translate({ from: 'wgsl', to: 'msl', source, options: { langVersion: [2, 2] } });
const faultsOf = (entryPoint, hlsl = hlslOf(entryPoint)) =>
  [...storesByIndex(hlsl), ...repeatedFunctions(hlsl), ...castsOfPackedVectors(mslOf(entryPoint))].map(
    (line) => `${entryPoint.label}: ${line.trim()}`,
  );
/** The longest variant of each. */
const fullest = [...Map.groupBy(entryPoints, ({ label }) => label).values()].map((variants) =>
  variants.reduce((one, other) => (other.source.length > one.source.length ? other : one)),
);
const evaluatesParticles = ({ label }) => /: (expand|simulate)$/.test(label);

async function refusals(all, compiler) {
  const found = [];
  for (const entryPoint of all) found.push(...(await refusalOf(entryPoint, compiler)));
  return found;
}

test('all translate to HLSL and MSL, with none of the patterns that are known to break', () => {
  assert(entryPoints.length > 100 && fullest.length > 60);
  assert.deepEqual(
    entryPoints.flatMap((each) => faultsOf(each)),
    [],
  );
});

test('FXC compiles all but the two that it takes minutes over, and DXC compiles those', async () => {
  assert.equal(fullest.filter(evaluatesParticles).length, 2);
  assert.deepEqual(await refusals(fullest.filter(evaluatesParticles), 'dxc'), []);
  assert.deepEqual(
    await refusals(
      fullest.filter((each) => !evaluatesParticles(each)),
      'fxc',
    ),
    [],
  );
});

test('each check can fail', async () => {
  const kernel = (body, declarations = '') => ({
    label: 'kernel',
    stage: 'compute',
    source: `struct Cell { place: vec3f, count: u32, step: vec3i, last: u32 }
      @group(0) @binding(0) var<storage, read_write> cells: array<Cell>; ${declarations}
      @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) at: u32) { ${body} }`,
  });
  const store = kernel('var v = vec3f(); v[at] = 1.0; cells[0].place = v;');
  const alias = kernel('cells[0].count = (Pair() + cells[1].count).x + (vec2u() + at).y;', 'alias Pair = vec2u;');
  for (const faulty of [
    store,
    alias,
    kernel('var m = mat3x3f(); m[at] = vec3f(1.0); cells[0].place = m[1];'),
    kernel('var v = array<vec3f, 2>(); v[at][at] = 1.0; cells[0].place = v[1];'),
    kernel('let cell = cells[at]; cells[0].count = bitcast<vec3u>(cell.place).x;'),
    kernel('let cell = cells[at]; cells[0].step = cell.step + cell.step.zyx;'),
  ])
    assert.equal(faultsOf(faulty).length, 1, faulty.source);
  for (const sound of [
    kernel('var v = array<vec3f, 2>(); v[at].y = 1.0; cells[0].place = v[1];'),
    kernel('let cell = cells[at]; cells[0].count = bitcast<vec3u>(cell.place.xyz).x;'),
  ])
    assert.deepEqual(faultsOf(sound), []);
  assert.match((await refusalOf(store, 'fxc'))[0], /X3500/);
  assert.match((await refusalOf(alias, 'dxc'))[0], /redefinition/);
});

// The same programs on three.quarks and on the drop-in: their particles in Node.js, and their pictures in Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { root, sharedPage } from './browser.js';
import { picture } from './pictures.js';
import { bundlePrograms } from './quarks/bundle.js';

const bundles = ['three.quarks', 'brazier'].map((library) => bundlePrograms(library));
const [theirs, ours] = await Promise.all(bundles.map((path) => import(path)));

const measures = {
  x: ({ position }) => position.x,
  y: ({ position }) => position.y,
  z: ({ position }) => position.z,
  width: ({ size }) => size.x,
  height: ({ size }) => size.y,
  red: ({ color }) => color.x,
  green: ({ color }) => color.y,
  blue: ({ color }) => color.z,
  alpha: ({ color }) => color.w,
  age: ({ age }) => age,
};

function systemsOf(scene) {
  const systems = [];
  scene.traverse(({ system }) => system && systems.push(system));
  return systems;
}

function statisticsOf({ particles, particleNum }, measure) {
  const values = Array.from({ length: particleNum }, (_, at) => measure(particles[at]));
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return { mean, spread, noise: spread / Math.sqrt(values.length) };
}

/** Means may differ by four standard errors, and by a little of what a step changes. An emission may end a step early. */
function differences(one, other) {
  const faults = [];
  const check = (what, a, b, allowed) =>
    Math.abs(a - b) <= allowed || faults.push(`${what}: ${a} there, and ${b} here`);
  check('the count', one.particleNum, other.particleNum, (one.emitEnded ? 18 : 0) + 1.5 * Math.sqrt(one.particleNum));
  check('time', one.time, other.time, 0.02);
  check('emitEnded', one.emitEnded, other.emitEnded, 0);
  for (const [name, measure] of one.particleNum > 20 ? Object.entries(measures) : []) {
    const [a, b] = [one, other].map((system) => statisticsOf(system, measure));
    const noise = 4 * Math.hypot(a.noise, b.noise);
    check(`the mean ${name}`, a.mean, b.mean, noise + 0.01 + 0.03 * Math.abs(a.mean));
    check(`the spread of ${name}`, a.spread, b.spread, noise + 0.01 + 0.03 * a.spread);
  }
  return faults;
}

test('there are at least 25, and they use every class that the drop-in does not refuse', async () => {
  assert(ours.names.length >= 25);
  const files = ['shapes', 'behaviors', 'games', 'programs'];
  const code = files
    .map((name) => readFileSync(join(import.meta.dirname, `quarks/${name}.js`), 'utf8').replace(/^import [^;]*;/gm, ''))
    .join();
  const [real, dropIn] = await Promise.all([import('three.quarks'), import('brazier/quarks')]);
  const classes = Object.keys(real).filter(
    (name) => String(real[name]).startsWith('class') && String(dropIn[name]).startsWith('class'),
  );
  assert(classes.length > 50);
  assert.deepEqual(
    classes.filter((name) => !new RegExp(`\\b${name}\\b`).test(code)),
    [],
  );
});

describe('counts, places, sizes and colours agree', () => {
  for (const name of ours.names) {
    test(name, () => {
      const [there, here] = [theirs, ours].map((library) => systemsOf(library.run(name)));
      assert.equal(here.length, there.length);
      assert(there.some(({ particleNum }) => particleNum > 100));
      assert.deepEqual(
        there.flatMap((system, at) => differences(system, here[at]).map((fault) => `system ${at}: ${fault}`)),
        [],
      );
    });
  }
});

/** The mean of each channel in each cell of 20 by 20 pixels. */
function cellsOf({ width, height, data }) {
  const cells = new Float64Array((3 * width * height) / 400);
  data.forEach((level, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor(at / 4 / width)];
    if (at % 4 < 3) cells[3 * (Math.floor(x / 20) + (width / 20) * Math.floor(y / 20)) + (at % 4)] += level / 400;
  });
  return cells;
}

describe('the pictures are alike', () => {
  // three.quarks greets the console, and its prefab has a clock that three.js warns of.
  const silenceQuarks = () => {
    for (const level of ['log', 'warn']) {
      const write = console[level];
      console[level] = (text, ...others) => /powered by three.quarks|THREE.Clock/.test(text) || write(text, ...others);
    }
  };
  const page = sharedPage({ before, after, afterEach }, silenceQuarks);
  // three.quarks's shader for lit meshes does not compile on this release of three.js.
  for (const name of ours.names.filter((each) => each !== 'litDebris')) {
    test(name, async (context) => {
      const shots = await page.run(
        async ([name, paths]) => {
          const THREE = await import('three');
          const renderer = (globalThis.renderer ??= new THREE.WebGLRenderer());
          const camera = new THREE.PerspectiveCamera(50, 4 / 3, 0.1, 50);
          renderer.setSize(160, 120);
          camera.position.set(0, 2, 7);
          camera.lookAt(0, 0, 0);
          const libraries = await Promise.all(paths.map((path) => import(path)));
          return libraries.map(({ run }) => {
            renderer.render(run(name), camera);
            return renderer.domElement.toDataURL();
          });
        },
        [name, bundles.map((path) => `/${relative(root, path)}`)],
      );
      const [there, here] = shots.map((png, at) =>
        cellsOf(picture(`quarks-${name}-${at ? 'brazier' : 'three.quarks'}`, png)),
      );
      const light = there.reduce((sum, level) => sum + level, 0);
      const error = there.reduce((sum, level, at) => sum + Math.abs(level - here[at]), 0) / light;
      context.diagnostic(`${name}: ${(100 * error).toFixed(0)}% of the light is elsewhere`);
      assert(light > 40, `it is dark: ${light}`);
      assert(error < 0.25, `${error} of the light is elsewhere`);
    });
  }
});

// What a page draws, beside what the brazier command draws; and what a page's worlds leave behind.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../browser.js';
import { assertSameFire, nativePicture, picture, psnr } from '../pictures.js';
import { tab } from './tab.js';

const decibels = 38;
const eye = { position: [3, 2.5, 6], target: [0, 1, 0] };
const pictures = [
  { name: 'arena', input: 'arena', time: 4 },
  { name: 'teleport', input: 'teleport', time: 0.8 },
  { name: 'quarks', input: 'tests/data/quarks/drawing.json', time: 0.6 },
  { name: 'simulated', input: 'explosion', time: 0.5 },
  { name: 'on-the-cpu', input: 'teleport', time: 0.8, backend: 'cpu' },
  { name: 'scene-file', input: 'tests/data/scenes/everything.json', time: 1.2 },
  { name: 'crowd', input: 'tests/data/scenes/crowd.json', time: 1.2 },
];

for (const { name, input, time, backend = 'webgpu' } of pictures) {
  test(`${input} on ${backend} is within ${decibels} dB of its native picture`, async (context) => {
    const { png, isScene } = await tab.run(
      async ({ source, time, eye, backend }) => {
        const brazier = await import(backend === 'cpu' ? 'brazier/both' : 'brazier');
        const stage = await brazier.createStage(newCanvas(320, 180), {
          device: await sharedDevice(),
          samples: 4,
          backend,
        });
        if (stage.world.backend !== backend) throw new Error(`the back end is ${stage.world.backend}`);
        const isScene = (await brazier.kindOf(source)) === 'sceneFile';
        if (isScene) {
          const { cameras, background, exposure, bloom } = (await stage.world.loadScene(source)).info;
          stage.world.update(time);
          stage.draw(cameras[0].viewpoint, { layers: cameras[0].layers });
          stage.present({ background, exposure, bloom });
        } else {
          const effect = await stage.world.load(source);
          effect.play({ time, seed: 0 });
          stage.draw(eye, { colorSpace: effect.info.displaySpace ? 'display' : 'linear' });
          stage.present();
        }
        (globalThis.kept ??= []).push(stage); // So that the next need not compile its shaders.
        return { png: stage.canvas.toDataURL(), isScene };
      },
      { source: input.includes('/') ? `/${input}` : input, time, eye, backend },
    );
    const camera = isScene ? [] : ['--camera', eye.position.join(), '--look-at', eye.target.join()];
    const native = nativePicture(
      name,
      input,
      '--samples',
      '4',
      '--size',
      '320x180',
      '--time',
      String(time),
      '--backend',
      backend,
      ...camera,
    );
    const likeness = psnr(picture(name, png), native);
    const blank = { ...native, data: native.data.map((_, at) => native.data[at % 4]) };
    context.diagnostic(`${likeness.toFixed(1)} dB`);
    assert(likeness > decibels, `it is ${likeness} dB from it`);
    assert(psnr(blank, native) < decibels - 5, 'a blank picture would pass');
  });
}

test('every pipeline of a stage compiles, with one sample and with four', async () => {
  const labels = await tab.run(async () => {
    const device = await sharedDevice();
    const labels = [];
    device.createComputePipelineAsync = async (wanted) => {
      labels.push(wanted.label);
      return (await GPUDevice.prototype.createComputePipelineAsync.call(device, wanted)).compiled();
    };
    device.pushErrorScope('validation');
    for (const samples of [1, 4]) {
      const stage = await brazier.createStage(newCanvas(), { device, samples });
      await stage.world.load('explosion'); // It wants those that could wait.
      await stage.world.scenery();
      stage.dispose();
    }
    delete device.createComputePipelineAsync;
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    return labels;
  });
  assert.equal(labels.filter((label) => label === 'simulate').length, 2);
});

test('transparent scenery dims the effects behind it, with one sample and with four', async () => {
  const shots = await tab.run(async () => {
    const card = (blend, x, z, color) => ({
      emit: { count: 1 },
      position: [x, 0, z],
      size: 0.5,
      color,
      sprite: { look: 'plain', blend },
    });
    const shots = [];
    for (const samples of [1, 4]) {
      const stage = await brazier.createStage(newCanvas(), { device: await sharedDevice(), samples });
      const { world } = stage;
      const show = async (...cards) => (await world.load(effectFile(...cards))).play();
      const shoot = (raster) => {
        world.update(0);
        stage.draw({ position: [0, 0, 10], orthoHeight: 3 }, { raster, colorSpace: 'display' });
        stage.present({ background: '#000' });
        shots.push(stage.canvas.toDataURL());
      };
      const scenery = await world.scenery();
      scenery.add({
        mesh: world.addMesh({ positions: [-2, -1, 0, 2, -1, 0, -2, 1, 0, 2, 1, 0], indices: [0, 1, 2, 2, 1, 3] }),
        material: scenery.addMaterial({ color: [0, 0, 1, 0.6], transparent: true, unlit: true }),
      });
      await show(card('additive', -1.5, -1, '#0f0'), card('normal', -0.5, -1, '#f00'));
      await show(card('normal', 0.5, 1, '#f00'), card('normal', 1.5, -2, '#fff'));
      shoot('quads');
      shoot('compute');
      await show(card('multiply', 1.5, -1, '#0f0')); // What it covers is drawn a channel at a time.
      shoot('auto');
      (globalThis.kept ??= []).push(stage);
    }
    return shots;
  });
  shots.forEach((png, shot) => {
    const { data } = picture(`behind-glass-${shot}`, png);
    const seen = [20, 60, 100, 140].flatMap((x) => [...data.subarray(4 * (60 * 160 + x)).subarray(0, 3)]);
    const rightmost = shot % 3 === 2 ? [0, 102, 153] : [102, 102, 255];
    const expected = [[0, 102, 153], [102, 0, 153], [255, 0, 0], rightmost].flat();
    assert(
      seen.every((level, at) => Math.abs(level - expected[at]) <= 2),
      `picture ${shot} has ${seen.join()}`,
    );
  });
});

test('simulated particles look the same when they lie past the end of the largest buffer', async () => {
  const { shots, bytes } = await tab.run(async (eye) => {
    const stage = await brazier.createStage(newCanvas(), { device: await sharedDevice(), samples: 4 });
    const { world } = stage;
    const explosion = await world.load('explosion');
    const shoot = () => {
      const play = explosion.play({ seed: 1, time: 0.5 });
      stage.draw(eye);
      stage.present();
      play.stop();
      return stage.canvas.toDataURL();
    };
    const shots = [shoot()];
    // Their state fills a buffer of 128 MiB. Hidden, they cost no time.
    const sparks = await world.load(effectFile({ emit: { bursts: [{ count: 2_800_000 }] }, motion: { wind: 1 } }));
    sparks.play({ hidden: true });
    shots.push(shoot());
    const bytes = world.statistics().gpuBytes;
    stage.dispose();
    return { shots, bytes };
  }, eye);
  assert(bytes > 128 << 20);
  assertSameFire('pool-overflow', shots);
});

test('the manual’s floor is built, and its middle crate is picked', async () => {
  const source = stripTypeScriptTypes(readFileSync(join(root, 'web/examples/floor.ts'), 'utf8'));
  const { picked, statistics, png } = await tab.run(async (source) => {
    const { buildFloor } = await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
    const stage = await brazier.createStage(newCanvas(320, 180), { device: await sharedDevice(), samples: 4 });
    const picked = await buildFloor(stage);
    stage.world.update(0.7);
    stage.draw({ position: [0, 4, 8], target: [0, 0.5, 0] });
    stage.present();
    const result = { picked, statistics: stage.world.statistics(), png: stage.canvas.toDataURL() };
    stage.dispose();
    return result;
  }, source);
  picture('floor', png);
  assert.deepEqual([picked, statistics.instances, statistics.lights, statistics.plays], [2, 84, 1, 1]);
});

test('of two stages on one canvas, either can outlive the other', async () => {
  const png = await tab.run(async () => {
    const [canvas, options] = [newCanvas(), { device: await sharedDevice(), samples: 4 }];
    const [first, second] = await Promise.all([
      brazier.createStage(canvas, options),
      brazier.createStage(canvas, options),
    ]);
    for (const stage of [second, first]) stage.present();
    first.dispose();
    second.present({ background: '#ff0000' });
    const png = canvas.toDataURL();
    second.dispose();
    return png;
  });
  assert.deepEqual([...picture('shared-canvas', png).data.subarray(0, 3)], [255, 0, 0]);
});

test('a thousand rounds of creating and disposing leak nothing', async () => {
  const [before, after] = await tab.run(async () => {
    const device = await sharedDevice();
    const live = new Set();
    const makers = ['createBuffer', 'createTexture', 'createQuerySet'];
    for (const make of makers) {
      device[make] = (descriptor) => {
        const object = GPUDevice.prototype[make].call(device, descriptor);
        live.add(object);
        object.destroy = () => live.delete(object) && Object.getPrototypeOf(object).destroy.call(object);
        return object;
      };
    }
    const canvas = newCanvas(8, 8);
    const worlds = [];
    const round = async (number) => {
      const stage = await brazier.createStage(canvas, { device, samples: 4, measure: true });
      const { world } = stage;
      worlds.push(new WeakRef(world));
      (await world.load('teleport')).play({ time: 0.8 });
      world.createRegistry().add('torch', { preset: 'torch' });
      (await world.scenery()).createTileFloor({ columns: 3, rows: 3 }).drop([4]);
      // Every twentieth draws, and goes while its statistics are still on their way back.
      for (let frame = 0; number % 20 === 0 && frame < 2; frame++) {
        world.update(0.1);
        stage.draw();
        stage.present();
      }
      stage.dispose();
    };
    const measure = async (rounds) => {
      for (let number = 0; number < rounds; number++) await round(number);
      await settle();
      await gc({ type: 'major', execution: 'async' });
      return {
        bytes: await brazier.memoryInUse(),
        gpuObjects: live.size,
        worlds: worlds.filter((world) => world.deref()).length,
      };
    };
    const measures = [await measure(3), await measure(1000)];
    for (const make of makers) delete device[make];
    return measures;
  });
  assert.deepEqual([after.gpuObjects, after.worlds], [0, 0]);
  // The allocator rounds some blocks up. One lost in each round that draws would be 800 bytes.
  assert(after.bytes - before.bytes < 400, `${after.bytes - before.bytes} bytes more are held`);
});

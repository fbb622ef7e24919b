// Each way of drawing, in the browser, beside plain quads there; and how a world comes to choose one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blurred, picture, psnr } from '../pictures.js';
import { tab } from './tab.js';

/** Costs with which a world takes one way wherever it can. */
const tunings = {
  splats: { quad: 900, quadPixel: 9, tile: 9000, tilePixel: 9, splat: 0.01, splatPixel: 0.01 },
  tiles: { quad: 900, quadPixel: 9, tile: 1, tilePixel: 0.01, splat: 9000 },
};

for (const samples of [1, 4]) {
  test(`tiles, splats, compute lighting and half resolution draw what quads do, with ${samples} samples`, async (context) => {
    const shots = await tab.run(
      async ({ samples, tunings }) => {
        const shots = {};
        const shoot = (stage, name, options) => {
          stage.world.update(0);
          stage.draw({ position: [2, 1.5, 4], target: [0, 1, 0] }, options);
          stage.present({ bloom: 0 });
          const { drawCalls, dispatches } = stage.world.statistics();
          shots[name] = { png: stage.canvas.toDataURL(), drawCalls, dispatches };
        };
        for (const [name, tuning] of Object.entries(tunings)) {
          const options = { device: await sharedDevice(), samples, tuning, waitsForPipelines: true };
          const stage = await brazier.createStage(newCanvas(), options);
          const { world } = stage;
          const sparks = { emit: { count: 3000 }, shape: { type: 'sphere' }, position: [0, 1, 0], size: 0.08 };
          (await world.load(effectFile({ ...sparks, color: '#ff6020' }))).play({ seed: 1 });
          if (name === 'tiles') (await world.load('teleport')).play({ seed: 1, time: 0.8, position: [1, 0, 0] });
          shoot(stage, 'uploading', { raster: 'quads' }); // A first frame has dispatches of its own.
          shoot(stage, `${name}-quads`, { raster: 'quads' });
          shoot(stage, name, {});
          (globalThis.kept ??= []).push(stage);
          if (name !== 'tiles') continue;
          shoot(stage, 'halved', { halfResolution: true });
          const scenery = await world.scenery();
          const mesh = world.addMesh(world.shapes.box());
          scenery.add({ mesh, position: [0, 0.5, 0] });
          for (let step = 0; step < 20; step++) scenery.add({ mesh, position: [step / 5 - 2, 0, 1], scale: 0.1 });
          scenery.addLight({ position: [1, 1.5, 1], color: 0x20ff40, intensity: 3 });
          shoot(stage, 'lit-quads', { raster: 'quads' });
          shoot(stage, 'lit', { raster: 'compute' });
        }
        return shots;
      },
      { samples, tunings },
    );
    const image = (name) => picture(`path-${name}-${samples}`, shots[name].png);
    for (const [name, reference, least] of [
      ['splats', 'splats-quads', 38],
      ['tiles', 'tiles-quads', 38],
      ['lit', 'lit-quads', 35],
    ]) {
      const decibels = psnr(image(name), image(reference));
      context.diagnostic(`${name}: ${decibels.toFixed(1)} dB`);
      assert(decibels > least, `${name} is ${decibels} dB from quads`);
    }
    const blurredDecibels = psnr(blurred(image('halved')), blurred(image('tiles-quads')));
    context.diagnostic(`halved: ${blurredDecibels.toFixed(1)} dB`);
    assert(blurredDecibels > 27, `half resolution is ${blurredDecibels} dB from quads`);
    assert(psnr(image('halved'), image('tiles-quads')) < 38, 'half resolution changed nothing');
    assert(
      psnr(blurred(image('splats-quads')), blurred(image('tiles-quads'))) < 22,
      'a picture with no teleport would pass',
    );
    assert(psnr(image('lit-quads'), image('tiles-quads')) < 24, 'a picture with no scenery would pass');
    assert.deepEqual([shots['splats-quads'].drawCalls, shots.tiles.drawCalls], [1, 0]);
    // Beside splats, quads are still drawn for whatever is too wide for them.
    assert(shots.splats.dispatches > shots['splats-quads'].dispatches, 'nothing was splatted');
    assert.notEqual(shots.splats.png, shots['splats-quads'].png);
  });
}

test('a world measures a real adapter, and takes that tuning the next time', async () => {
  const { measured, given, submits } = await tab.run(async () => {
    const device = await sharedDevice();
    const options = { target: { color: 'rgba16float' } };
    const submits = [];
    const start = async (more) => {
      submits.push(0);
      const world = await brazier.createWorld(device, { ...options, ...more });
      (globalThis.kept ??= []).push(world);
      return world.tuning;
    };
    Object.defineProperty(device, 'adapterInfo', { value: { vendor: 'a real GPU' }, configurable: true });
    // A software GPU's own times wander too much, so each submit takes one step of this clock.
    let milliseconds = 0;
    performance.now = () => milliseconds;
    device.queue.submit = () => (milliseconds += submits[submits.length - 1]++ % 6 < 3 ? 1 : 5);
    try {
      const measured = await start({});
      return { measured, given: await start({ tuning: JSON.parse(JSON.stringify(measured)) }), submits };
    } finally {
      delete device.adapterInfo;
      delete device.queue.submit;
      delete performance.now;
    }
  });
  assert.notEqual(measured.setup, 0);
  assert(measured.quad > 0 && measured.quad !== 1, `a quad costs ${measured.quad}`);
  assert.deepEqual(given, measured);
  assert(submits[0] >= 42 && submits[1] < 5, `they made ${submits} submits`);
});

test('the CPU plays a simulated effect until its pipelines are built, with the same picture', async () => {
  const { shots, compiling } = await tab.run(async () => {
    const device = await sharedDevice();
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    device.createComputePipelineAsync = async (wanted) => {
      if (wanted.label === 'simulate') await gate;
      return GPUDevice.prototype.createComputePipelineAsync.call(device, wanted);
    };
    const stage = await (await import('brazier/both')).createStage(newCanvas(), { device, samples: 4 });
    const { world } = stage;
    (await world.load('explosion')).play({ seed: 1, time: 0.5 });
    const [shots, compiling] = [[], []];
    const shoot = () => {
      stage.draw({ position: [3, 2.5, 6], target: [0, 1, 0] });
      stage.present();
      shots.push(stage.canvas.toDataURL());
      compiling.push(world.statistics().isCompiling);
    };
    shoot();
    release();
    for (; world.statistics().isCompiling; await new Promise(requestAnimationFrame)) world.update(0);
    shoot();
    delete device.createComputePipelineAsync;
    (globalThis.kept ??= []).push(stage);
    return { shots, compiling };
  });
  const [early, late] = shots.map((png, at) => picture(`stand-in-${at}`, png));
  assert.deepEqual(compiling, [true, false]);
  assert(psnr(early, late) > 36, `they are ${psnr(early, late)} dB apart`);
  assert(psnr(early, { ...early, data: early.data.map((_, at) => early.data[at % 4]) }) < 25, 'it is blank');
});

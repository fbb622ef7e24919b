// A device that is lost, memory that runs out, a canvas with no size and a file that reaches too far.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSameFire } from '../pictures.js';
import { tab } from './tab.js';

test('memory that runs out is an error, after which the world goes on', async () => {
  const result = await tab.run(async () => {
    const device = await sharedDevice();
    const world = await brazier.createWorld(device, { gpuByteBudget: 8 << 20 });
    const play = (await world.load('fire')).play();
    const surface = (count) => world.addMesh({ positions: new Float32Array(9 * count).map(Math.random) });
    const overBudget = await refusal(() => surface(200_000));

    // A software GPU has all the machine's memory, so the browser's late report is acted.
    device.popErrorScope = async () => (await GPUDevice.prototype.popErrorScope.call(device)) ?? { message: 'full' };
    const mesh = surface(20_000);
    delete device.popErrorScope;
    await settle();
    const late = [await refusal(() => world.update(1)), await refusal(() => world.update(1)), world.deviceLost];
    mesh.dispose();
    await world.replaceDevice(device);
    return { overBudget, late, after: [world.deviceLost, play.inspect().time] };
  });
  assert.match(result.overBudget, /^outOfMemory: /);
  assert.match(result.late.join('|'), /^outOfMemory: there was no memory on the GPU .*\|nothing was refused\|true$/);
  assert.deepEqual(result.after, [false, 2]);
});

test('a device in compatibility mode is refused, with the remedy', async () => {
  const message = await tab.run(async () =>
    refusal(async () =>
      brazier.createWorld(
        await (await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' })).requestDevice(),
      ),
    ),
  );
  assert.match(message, /^noGpu: .*compatibility mode.*core-features-and-limits/);
});

test('scenery that could not be prepared may be asked for again', async () => {
  const result = await tab.run(async () => {
    const device = await sharedDevice();
    const world = await brazier.createWorld(device, { target: { color: 'rgba8unorm-srgb', depth: 'depth24plus' } });
    device.popErrorScope = async () => (await GPUDevice.prototype.popErrorScope.call(device)) ?? { message: 'full' };
    const first = await refusal(() => world.scenery());
    delete device.popErrorScope;
    await world.replaceDevice(device);
    const scenery = await world.scenery();
    const box = scenery.add({ mesh: world.addMesh(world.shapes.box(1)), position: [2, 0, 0] });
    return { first, x: scenery.get(box).position.x };
  });
  assert.match(result.first, /^outOfMemory: /);
  assert.equal(result.x, 2);
});

test('a file can make the page fetch nothing outside the asset folder', async () => {
  tab.server.requests.length = 0;
  const messages = await tab.run(async () => {
    const check = (texture, assetFolder) =>
      refusal(() =>
        brazier.checkEffect(effectFile({ sprite: { texture } }), { path: '/tests/data/models/a.json', assetFolder }),
      );
    return [
      await check('../scenes/checks.png'),
      await check('/tests/kept/checks.png', '/tests/data'),
      await check('%2e%2e/scenes/checks.png'),
      await check('..\\scenes\\checks.png', '/tests/data'),
    ];
  });
  assert.match(
    messages.join('\n'),
    /^.*outside the asset folder.*\n.*outside the asset.*\n.*no such file\nnothing was/,
  );
  assert.match(tab.messages.splice(0).join('\n'), /^[^\n]*404[^\n]*$/);
  assert.deepEqual(tab.server.requests, [
    '/tests/data/models/%2e%2e/scenes/checks.png',
    '/tests/data/scenes/checks.png',
  ]);
});

// Last, since it destroys the page's device.
test('a stage gets a new device by itself, and outlives a canvas with no size', async () => {
  const { shots, steered } = await tab.run(async () => {
    // The first that it asks for is the page's, whose pipelines are compiled.
    const { requestDevice } = GPUAdapter.prototype;
    await sharedDevice();
    GPUAdapter.prototype.requestDevice = sharedDevice;
    const stage = await brazier.createStage(newCanvas());
    GPUAdapter.prototype.requestDevice = requestDevice;
    const { world, canvas } = stage;
    const play = (await world.load('fire')).play();
    (await world.load('/tests/data/everything.json')).play({ position: [0.6, 0.3, 0], scale: 0.3 });
    const scenery = await world.scenery();
    const colorMap = { image: await world.loadImage('/tests/data/scenes/checks.png') };
    const material = scenery.addMaterial({ colorMap });
    const box = scenery.add({ mesh: world.addMesh(world.shapes.box(0.2)), material });
    scenery.tween(box, { position: [-1, 0, 0], duration: 2 });
    world.update(1);
    const shoot = () => {
      world.update(0);
      stage.draw({ position: [0, 0.3, 1.5], target: [0, 0.3, 0] });
      stage.present();
      return canvas.toDataURL();
    };
    const shots = [shoot()];
    const first = world.device;
    first.destroy();
    while (world.device === first || world.deviceLost) await settle(shoot());
    await world.load('torch'); // It waits for the pipelines.
    shots.push(shoot());
    canvas.width = 0;
    shoot();
    canvas.width = 160;
    shots.push(shoot());
    const steered = [play.inspect().time, play.seek(0), scenery.get(box).position.x];
    stage.dispose();
    return { shots, steered };
  });
  assertSameFire('lost-stage', shots);
  assert.deepEqual(steered, [1, true, -0.5]);
});

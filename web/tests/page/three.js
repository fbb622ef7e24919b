// The adapter, inside three.js's WebGPURenderer.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { assertSameFire, countPixels, isFire, picture, psnr } from '../pictures.js';
import { tab } from './tab.js';

beforeEach(() => tab.run(async () => void Object.assign(globalThis, await import('/web/tests/three_in_page.js'))));

function pixelAt({ width, height, data }, across) {
  const at = 4 * (Math.floor(height / 2) * width + Math.floor(across * width));
  return [...data.subarray(at, at + 3)];
}

function assertNear(pixel, wanted) {
  assert(
    pixel.every((level, at) => Math.abs(level - wanted[at]) <= 2),
    `the pixel is ${pixel}, not ${wanted}`,
  );
}

function testHiding(name, settings) {
  test(`a box hides half a fire, before and after a resize: ${name}`, async () => {
    const { shots, logged } = await tab.run(async (settings) => {
      const { renderer, effects, scene, shoot, logged } = await setUp(settings);
      (await effects.load('fire')).play({ time: 1, speed: 0 });
      const whole = await shoot();
      scene.add(box(-0.5, 0.5, { color: 0x004000 }));
      const half = await shoot();
      effects.drawOptions = { raster: 'compute' };
      const splatted = await shoot();
      effects.drawOptions = {};
      renderer.setSize(320, 240);
      return { shots: { whole, half, splatted, resized: await shoot() }, logged };
    }, settings);
    const [whole, half, splatted, resized] = Object.entries(shots).map(([shot, png]) =>
      countPixels(picture(`three-${name}-${shot}`, png), isFire),
    );
    assert(whole.left > 100 && whole.right > 100, `the whole fire has ${whole.left} and ${whole.right} pixels`);
    assert.deepEqual([half, splatted.left, resized.left, logged], [{ left: 0, right: whole.right }, 0, 0, []]);
    assert(Math.abs(splatted.right / whole.right - 1) < 0.1 && Math.abs(resized.right / whole.right - 4) < 0.4);
  });
}

testHiding('plain', {});
testHiding('msaa', { antialias: true });
testHiding('stencil', { stencil: true });

test('transparent objects lie over the effects behind them, and colours are managed', async () => {
  const png = await tab.run(async () => {
    const { effects, scene, shoot } = await setUp();
    (await effects.world.load({ ...square(2), emitters: [{ ...square(2).emitters[0], color: '#c08040' }] })).play({
      position: [0, 0.3, 0],
    });
    // It writes depth, which would wipe out an effect that was drawn after it.
    scene.add(box(-0.5, 0.5, { color: 0x0000ff, transparent: true, opacity: 0.5, depthWrite: true }));
    return shoot();
  });
  const shot = picture('three-glass', png);
  assertNear(pixelAt(shot, 0.6), [192, 128, 64]);
  assertNear(pixelAt(shot, 0.4), [140, 92, 192]);
});

test('scenery from a BufferGeometry hides three.js objects, and can be picked', async () => {
  const { png, hit } = await tab.run(async () => {
    const { effects, scene, camera, shoot } = await setUp();
    const scenery = await effects.world.scenery();
    const geometry = new THREE.BoxGeometry(1, 2, 0.01);
    const colors = Array(24).fill(new THREE.Color(0xff8000).toArray()).flat();
    geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
    scenery.add({
      mesh: effects.addGeometry(geometry),
      material: scenery.addMaterial({ unlit: true }),
      position: [-0.5, 0.3, 0],
      userId: 7,
    });
    scene.add(box(-0.5, -0.5, { color: 0x0000ff, transparent: true }), box(0, -1, { color: 0x00ff00 }));
    const png = await shoot();
    const raycaster = new THREE.Raycaster();
    raycaster.setFromCamera(new THREE.Vector2(-0.1, 0), camera);
    return { png, hit: [scenery.pick(raycaster.ray).userId, raycaster.intersectObject(effects).length] };
  });
  const shot = picture('three-scenery', png);
  assertNear(pixelAt(shot, 0.45), [255, 128, 0]);
  assertNear(pixelAt(shot, 0.55), [0, 255, 0]);
  assert.deepEqual(hit, [7, 0]);
});

test('an altar’s sparks are born on a BufferGeometry', async () => {
  const png = await tab.run(async () => {
    const { effects, shoot } = await setUp();
    const surface = effects.addGeometry(new THREE.PlaneGeometry(0.2, 0.2).rotateX(-Math.PI / 2).translate(0.6, 0, 0));
    (await effects.load('altar')).play({ surface, time: 2 });
    return shoot();
  });
  const { left, right } = countPixels(picture('three-altar', png), (pixel) => Math.max(...pixel) > 40);
  assert(left === 0 && right > 10, `${left} and ${right} pixels are lit`);
});

test('an effect follows its object, costs nothing while that rests, and ends when it leaves', async () => {
  const result = await tab.run(async () => {
    const { effects, scene, shoot } = await setUp();
    const [arm, hand] = [new THREE.Group(), new THREE.Group().translateX(1)];
    scene.add(arm.add(hand));
    const fire = await effects.load('fire');
    const play = effects.playOn(hand, fire, { position: [0, 1, 0] });
    arm.rotateZ(Math.PI / 2).scale.setScalar(2);
    await shoot();
    const { position, scale } = play.inspect().transform;
    let moves = 0;
    play.move = () => ++moves;
    await shoot();
    arm.removeFromParent();
    await shoot();
    const lingers = !play.finished;
    effects.update(5);
    return { pose: [position.x, position.y, scale].map(Math.round), moves, lingers, finished: play.finished };
  });
  assert.deepEqual(result, { pose: [-2, 2, 2], moves: 0, lingers: true, finished: true });
});

test('a follower takes each axis of its object’s scale, and the adapter outlasts the end of all plays', async () => {
  const result = await tab.run(async () => {
    const { effects, scene } = await setUp();
    const hero = new THREE.Group().rotateY(1);
    scene.add(hero);
    hero.scale.set(1, -2, 3);
    const play = effects.playOn(hero, await effects.load('fire'), { scale: [2, 1, 1] });
    const { axisScale, rotation } = play.inspect().transform;
    effects.world.stopAll();
    hero.translateX(1);
    effects.update(-0.004);
    const turn = hero.quaternion.angleTo(new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w));
    return { scale: Object.values(axisScale).map(Math.round), turned: turn > 0.01, time: effects.world.time };
  });
  assert.deepEqual(result, { scale: [2, -2, 3], turned: false, time: 0 });
});

test('it draws the same through a RenderPipeline, with shadows on, and in a viewport', async () => {
  const { shots, logged } = await tab.run(async () => {
    const { pass } = await import('three/tsl');
    const { renderer, effects, scene, camera, shoot, logged } = await setUp({ antialias: true });
    renderer.shadowMap.enabled = true;
    const floor = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(1, 0.1, 1), new THREE.MeshLambertMaterial()), {
      castShadow: true,
      receiveShadow: true,
    });
    scene.add(floor, Object.assign(new THREE.DirectionalLight(0xffffff, 0.3), { castShadow: true }));
    (await effects.load('fire')).play({ time: 1, speed: 0 });
    const direct = await shoot();
    const pipeline = new THREE.RenderPipeline(renderer, pass(scene, camera));
    const piped = await shoot(() => pipeline.render());
    renderer.setViewport(80, 0, 80, 60);
    return { shots: { direct, piped, inset: await shoot() }, logged };
  });
  const [direct, piped, inset] = Object.entries(shots).map(([shot, png]) => picture(`three-${shot}`, png));
  assert(psnr(direct, piped) > 45 && countPixels(piped, isFire).left > 100);
  assert(countPixels(inset, isFire).left === 0 && countPixels(inset, isFire).right > 30);
  assert.deepEqual(logged, []);
});

test('it draws straight into the canvas when three.js converts no colours', async () => {
  const png = await tab.run(async () => {
    const { effects, shoot } = await setUp({}, (renderer) => (renderer.outputColorSpace = THREE.LinearSRGBColorSpace));
    (await effects.load(square(0.5))).play({ position: [0, 0.3, 0] });
    return shoot();
  });
  assertNear(pixelAt(picture('three-direct-canvas', png), 0.5), [255, 0, 0]);
});

for (const antialias of [false, true]) {
  test(`a fire shows on three.js’s default transparent canvas${antialias ? ', with MSAA' : ''}`, async () => {
    const png = await tab.run(async (antialias) => {
      const { effects, shoot } = await setUp({ alpha: true, antialias });
      (await effects.load('fire')).play({ time: 1 });
      return shoot();
    }, antialias);
    const shot = picture(`three-transparent-${antialias}`, png);
    const { left, right } = countPixels(shot, isFire);
    assert(left > 100 && right > 100, `${left} and ${right} pixels are on fire`);
    assert.equal(shot.data[3], 0);
  });
}

test('it keeps out of the way of compileAsync, occlusion queries, data passes and walks of the scene', async () => {
  const result = await tab.run(async () => {
    const { renderer, effects, scene, camera, shoot, logged } = await setUp();
    (await effects.load('fire')).play({ time: 1 });
    scene.add(Object.assign(box(3, -2, {}), { occlusionTest: true, frustumCulled: false }));
    await renderer.compileAsync(scene, camera);
    const shots = [await shoot()];
    await renderer.compileAsync(scene, camera);
    renderer.transparent = false;
    shots.push(await shoot());
    const walked = [scene.clone().children.length, new THREE.Box3().setFromObject(scene).min.x];
    scene.traverse((object) => object.dispose());
    return { shots, logged, walked };
  });
  assert.deepEqual(
    result.shots.map((png) => countPixels(picture('three-passes', png), isFire).left > 100),
    [true, false],
  );
  assert.deepEqual([result.logged, result.walked], [[], [2, 2.5]]);
});

test('particles collide with the main view’s depth, and not with a mirror’s', async () => {
  const views = await tab.run(async () => {
    const { reflector } = await import('three/tsl');
    const { effects, scene, shoot } = await setUp();
    const mirror = reflector();
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new THREE.MeshBasicNodeMaterial({ colorNode: mirror }));
    scene.add(floor.rotateX(-Math.PI / 2).add(mirror.target));
    await shoot();
    const views = [];
    effects.world.draw = (_, { camera, options }) => views.push([camera.view[13].toFixed(1), options.collides]);
    await shoot();
    return views;
  });
  assert.deepEqual(
    views.map(([, collides]) => collides),
    [false, true],
  );
  assert.equal(views[1][0], '-0.3');
});

test('a jump takes an object’s children along, and an object that is nowhere stops no other', async () => {
  const result = await tab.run(async () => {
    const { effects, scene, logged } = await setUp();
    const [lost, player, hand] = [new THREE.Group(), new THREE.Group(), new THREE.Group()];
    scene.add(lost, player.add(hand));
    const fire = await effects.load('fire');
    effects.playOn(lost, fire);
    const calls = [];
    Object.assign(effects.playOn(hand, fire), {
      move: () => calls.push('move'),
      teleport: () => calls.push('teleport'),
    });
    effects.jumped(player.translateX(50));
    lost.position.x = NaN;
    for (const step of [1, 2]) effects.update(player.translateX(step) && 0.5);
    return { calls, time: effects.world.time, warnings: logged.length };
  });
  assert.deepEqual(result, { calls: ['teleport', 'move', 'move'], time: 1, warnings: 1 });
});

test('what it cannot do, it says', async () => {
  const { messages, logged } = await tab.run(async () => {
    const { renderer, effects, shoot, logged } = await setUp();
    (await effects.load('fire')).play();
    renderer.setRenderTarget(new THREE.RenderTarget(8, 8));
    await shoot();
    await shoot();
    effects.dispose();
    const changed = (renderer) => (renderer.backend._resetRenderContextData = undefined);
    const messages = [
      await refusal(() => setUp({ forceWebGL: true })),
      await refusal(() => createBrazier({ isWebGLRenderer: true })),
      await refusal(() => setUp({ logarithmicDepthBuffer: true })),
      await refusal(() => setUp({}, changed)),
    ];
    return { messages, logged };
  });
  assert.equal(logged.length, 1);
  assert.match(logged[0], /its target is rgba8unorm, .* and Brazier was made for rgba16float/);
  [
    /^noGpu: .*three.js has fallen back to WebGL/,
    /^noGpu: .*use WebGPURenderer/,
    /cannot draw against logarithmicDepthBuffer/,
    /three.js r188 has no backend._resetRenderContextData/,
  ].forEach((pattern, at) => assert.match(messages[at], pattern));
});

test('after a lost device, the same world goes on with a new renderer', async () => {
  const { shots, lost } = await tab.run(async () => {
    const { renderer, effects, scene, camera, shoot } = await setUp({ device: undefined });
    (await effects.load('fire')).play({ time: 1, speed: 0 });
    const before = await shoot();
    effects.world.device.destroy();
    await effects.world.device.lost;
    effects.update(1);
    const lost = [effects.world.deviceLost];
    const next = new THREE.WebGPURenderer({ canvas: renderer.domElement, alpha: false });
    await effects.replaceRenderer(next);
    return {
      shots: [before, await shoot(() => next.render(scene, camera))],
      lost: [...lost, effects.world.deviceLost],
    };
  });
  assertSameFire('lost-three', shots);
  assert.deepEqual(lost, [true, false]);
});

// Last, since after one renderer with reversed depth, three.js's others show nothing.
testHiding('reversed', { reversedDepthBuffer: true });

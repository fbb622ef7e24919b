// What only a WebGPURenderer with compute shaders does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertSameFire, countPixels, isFire, picture } from '../pictures.js';
import { assertNear, assertYard, colorAt, halfRed } from './probes.js';

export function testCompute({ run }) {
  for (const setting of ['plain', 'antialias', 'stencil']) {
    test(`compute shaders draw the yard, with either rasteriser: ${setting}`, async () => {
      const { shots, draws, logged } = await run(async (kind, setting) => {
        const { effects, shoot, logged } = await newYard(kind, { [setting]: true });
        const [shots, draws] = [[], []];
        for (const raster of ['quads', 'compute']) {
          effects.drawOptions = { raster };
          shots.push(await shoot());
          draws.push(effects.world.statistics().drawCalls);
        }
        return { shots, draws, logged };
      }, setting);
      shots.forEach((png, at) => assertYard(picture(`three-compute-${setting}-${at}`, png), halfRed.light));
      assert.deepEqual([draws[0] > 0, draws[1] < draws[0], logged], [true, true, []]);
    });
  }

  test('scenery from a BufferGeometry hides three.js objects, and can be picked', async () => {
    const { png, hit } = await run(async (kind) => {
      const { effects, scene, camera, shoot } = await newGame(kind);
      const scenery = await effects.world.scenery();
      const geometry = new THREE.BoxGeometry(1, 2, 0.01);
      const colors = Array(24).fill(new THREE.Color(0xff8000).toArray()).flat();
      geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
      const material = scenery.addMaterial({ unlit: true });
      scenery.add({ mesh: effects.addGeometry(geometry), material, position: [-0.5, 0, 0], userId: 7 });
      scene.add(
        slab([-0.5, 0, -0.5], [1, 2], { color: 0x0000ff, transparent: true }),
        slab([0, 0, -1], [1, 2], { color: 0x00ff00 }),
      );
      const png = await shoot();
      const raycaster = new THREE.Raycaster();
      raycaster.setFromCamera(new THREE.Vector2(-0.1, 0), camera);
      return { png, hit: [scenery.pick(raycaster.ray).userId, raycaster.intersectObject(effects).length] };
    });
    const image = picture('three-scenery', png);
    assertNear(colorAt(image, -0.1, 0), [255, 128, 0]);
    assertNear(colorAt(image, 0.1, 0), [0, 255, 0]);
    assert.deepEqual(hit, [7, 0]);
  });

  test('where scenery cannot be drawn, the log says why, once', async () => {
    const logged = await run(async () => {
      const { effects, shoot, logged } = await newGame('webgl');
      const scenery = await effects.world.scenery();
      scenery.add({ mesh: effects.addGeometry(new THREE.BoxGeometry()), material: scenery.addMaterial({}) });
      await shoot();
      await shoot();
      return logged;
    });
    assert.match(
      logged.join('\n'),
      /^a view is drawn without Brazier's scenery.*WebGLRenderer has no compute shaders$/,
    );
  });

  test('an altar’s sparks are born on a BufferGeometry', async () => {
    const png = await run(async (kind) => {
      const { effects, play, shoot } = await newGame(kind);
      const surface = effects.addGeometry(
        new THREE.PlaneGeometry(0.2, 0.2).rotateX(-Math.PI / 2).translate(0.6, -0.3, 0),
      );
      await play('altar', { surface, time: 2 });
      return shoot();
    });
    const { left, right } = countPixels(picture('three-altar', png), (pixel) => Math.max(...pixel) > 40);
    assert(left === 0 && right > 10, `${left} and ${right} pixels are lit`);
  });

  test('it draws straight into the canvas when three.js converts no colours', async () => {
    const png = await run(async (kind) => {
      const { play, shoot } = await newGame(kind, { outputColorSpace: THREE.LinearSRGBColorSpace });
      await play(square({}, { color: '#ff8000' }));
      return shoot();
    });
    assertNear(colorAt(picture('three-direct-canvas', png), 0, 0), [255, 55, 0]);
  });

  test('it keeps out of the way of compileAsync, occlusion queries, data passes and walks of the scene', async () => {
    const result = await run(async (kind) => {
      const { renderer, scene, camera, play, shoot, logged } = await newGame(kind);
      await play('fire', { position: [0, -0.3, 0] });
      scene.add(Object.assign(slab([3, 0, -2], [1, 2], {}), { occlusionTest: true, frustumCulled: false }));
      await renderer.compileAsync(scene, camera);
      const shots = [await shoot()];
      await renderer.compileAsync(scene, camera);
      renderer.transparent = false;
      shots.push(await shoot());
      const walked = [scene.clone().children.length, new THREE.Box3().setFromObject(scene).min.x];
      scene.traverse((object) => object.dispose());
      return { shots, logged, walked };
    });
    const burns = result.shots.map((png) => countPixels(picture('three-passes', png), isFire).left > 100);
    assert.deepEqual([burns, result.logged, result.walked], [[true, false], [], [2, 2.5]]);
  });

  test('particles collide with the main view’s depth, and not with a mirror’s', async () => {
    const views = await run(async (kind) => {
      const [{ reflector }, { MeshBasicNodeMaterial }] = await Promise.all([
        import('three/tsl'),
        import('three/webgpu'),
      ]);
      const { effects, scene, play, shoot } = await newGame(kind);
      const mirror = reflector();
      const floor = new THREE.Mesh(new THREE.PlaneGeometry(9, 9), new MeshBasicNodeMaterial({ colorNode: mirror }));
      scene.add(
        floor
          .translateY(-0.3)
          .rotateX(-Math.PI / 2)
          .add(mirror.target),
      );
      const views = [];
      effects.world.draw = (_, { camera, options }) => views.push([Math.abs(camera.view[13]) > 0.1, options.collides]);
      await play(effectFile({ emit: { count: 1 }, collision: { with: [{ type: 'depth' }] } }));
      await shoot();
      views.length = 0;
      await shoot();
      return views;
    });
    assert.deepEqual(views, [
      [true, false],
      [false, true],
    ]);
  });

  test('it says which back end it took and why, and a release that it does not know gets the CPU', async () => {
    const { backends, png, refusals } = await run(async (kind) => {
      const { WebGPURenderer } = await import('three/webgpu');
      const backendOf = async (...how) => (await newGame(...how)).effects.backend;
      const changed = new WebGPURenderer({ device: await sharedDevice(), canvas: newCanvas(), alpha: false });
      Object.defineProperty(changed.backend, '_continueTimestampQuery', { get: () => undefined, configurable: true });
      const later = await newYard(changed);
      delete changed.backend._continueTimestampQuery;
      return {
        backends: [
          ...(await Promise.all([kind, 'fallback', 'compatibility', 'webgl'].map((each) => backendOf(each)))),
          await backendOf(kind, {}, { backend: 'cpu' }),
          later.effects.backend,
        ],
        png: await later.shoot(),
        refusals: [
          await refusal(() => createBrazier({})),
          await refusal(() => newGame('webgl', {}, { backend: 'webgpu' })),
        ],
      };
    });
    [
      /^webgpu: /,
      /^cpu: three.js has fallen back to WebGL/,
      /^cpu: .*compatibility mode/,
      /^cpu: WebGLRenderer has no compute/,
      /^cpu: the option/,
      /^cpu: three.js r\d+ has no _continueTimestampQuery/,
      /^badArgument: the renderer must be a WebGLRenderer or a WebGPURenderer/,
      /^noGpu: .* was asked for, but WebGLRenderer/,
    ].forEach((pattern, at) => assert.match([...backends, ...refusals][at], pattern));
    assertYard(picture('three-later-release', png), halfRed.light);
  });

  test('if a private member has changed its meaning, the CPU takes over in the next frame', async () => {
    const { png, logged } = await run(async (kind) => {
      const { renderer, shoot, logged } = await newYard(kind);
      const { get } = renderer._textures;
      renderer._textures.get = function (target) {
        return /compute|drawsInto/.test(new Error().stack) && !/initRenderTarget/.test(new Error().stack)
          ? undefined
          : get.call(this, target);
      };
      return { png: await shoot(), logged };
    });
    assertYard(picture('three-changed-member', png), halfRed.light);
    assert.match(logged.join(), /^three.js's passes cannot be shared, so the CPU takes over/);
  });

  test('after a lost device, the same world goes on with a new renderer', async () => {
    const { shots, lost } = await run(async (kind) => {
      const { renderer, effects, scene, camera, play, shoot } = await newGame(kind, { device: undefined });
      await play('fire', { position: [0, -0.3, 0] });
      const before = await shoot();
      effects.world.device.destroy();
      await effects.world.device.lost;
      effects.update(1);
      const lost = [effects.world.deviceLost];
      const next = new (await import('three/webgpu')).WebGPURenderer({ canvas: renderer.domElement, alpha: false });
      await effects.replaceRenderer(next);
      return {
        shots: [before, await shoot(() => next.render(scene, camera))],
        lost: [...lost, effects.world.deviceLost],
      };
    });
    assertSameFire('lost-three', shots);
    assert.deepEqual(lost, [true, false]);
  });
}

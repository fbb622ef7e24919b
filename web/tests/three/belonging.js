// Effects belong to the scene: they take its fog, tones and lights, light it, and sort among its glass.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countPixels, isFire, picture, psnr } from '../pictures.js';
import { assertNear, colorAt, pixelAt } from './probes.js';

export function testBelonging({ name, isDirect, run }) {
  const picturesOf = async (what, action, value) =>
    (await run(action, value)).map((png, at) => picture(`three-${name}-${what}-${at}`, png));

  test(`${name}: glass tints what is behind it, and not what is in front`, async () => {
    const [image] = await picturesOf('glass', async (kind) => {
      const game = await newGame(kind);
      // They write depth, which would wipe out an effect that was drawn after them.
      for (const z of [-0.1, 0.1])
        game.scene.add(slab([0, 0, z], [3, 3], { color: 0x0000ff, transparent: true, opacity: 0.5 }));
      for (const [x, z] of [
        [0, 0],
        [0.4, 0.2],
        [-0.4, -0.2],
      ])
        await game.play(square({}, { size: 0.3 }), { position: [x, 0, z] });
      return [await game.shoot()];
    });
    const [quarter, half, most] = isDirect ? [64, 128, 191] : [137, 188, 225];
    assertNear(colorAt(image, -0.36, 0), [quarter, 0, most]);
    assertNear(colorAt(image, 0, 0), [half, 0, half]);
    assertNear(colorAt(image, 0.45, 0), [255, 0, 0]);
  });

  test(`${name}: a decal marks what is within its reach, and is flat if the view asks`, async () => {
    const [projected, flat] = await picturesOf('decal', async (kind) => {
      const game = await newGame(kind);
      const blue = { color: 0x0000ff };
      game.scene.add(
        slab([0, 0, 0], [3, 3], blue),
        slab([0.2, 0, 0.08], [0.2, 1], blue),
        slab([-0.2, 0, 0.4], [0.1, 1], blue),
      );
      await game.play(square({ decal: {} }, { size: 0.8 }), { direction: [0, 0, 1] });
      const first = await game.shoot();
      game.effects.drawOptions = { flatDecals: true };
      return [first, await game.shoot()];
    });
    const marks = (image) => [-0.27, 0, 0.2, 0.5].map((x) => colorAt(image, x, 0)[0]);
    assert.deepEqual(
      [marks(projected), marks(flat)],
      [
        [0, 255, 255, 0],
        [0, 255, 0, 0],
      ],
    );
  });

  for (const setting of ['a clipping plane', 'logarithmic depth']) {
    test(`${name}: a decal shows with ${setting}`, async () => {
      const [image] = await picturesOf(
        `decal-${setting.split(' ').at(-1)}`,
        async (kind, isClipped) => {
          const game = await newGame(kind, { logarithmicDepthBuffer: !isClipped });
          const { renderer, scene, effects } = game;
          const clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 0, 1), 0.01)];
          if (isClipped && renderer.isWebGLRenderer) renderer.clippingPlanes = clippingPlanes;
          else if (isClipped)
            scene.add(
              Object.assign(new (await import('three/webgpu')).ClippingGroup(), { clippingPlanes }).add(effects),
            );
          scene.add(slab([0, 0, 0], [3, 3], { color: 0x0000ff }));
          await game.play(square({ decal: {} }, { size: 0.8 }), { direction: [0, 0, 1] });
          return [await game.shoot()];
        },
        setting === 'a clipping plane',
      );
      assert.deepEqual(
        [0, 0.5].map((x) => colorAt(image, x, 0)[0]),
        [255, 0],
      );
    });
  }

  test(`${name}: a fire shows through glass that refracts`, async () => {
    const [image] = await picturesOf('transmission', async (kind) => {
      const game = await newGame(kind);
      game.renderer.setSize(160, 120);
      const glass = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, color: 0xff8080 });
      game.scene.add(slab([-0.5, 0, 0.3], [1, 2], glass));
      await game.play('fire', { position: [0, -0.3, 0] });
      return [await game.shoot()];
    });
    const { left, right } = countPixels(image, isFire);
    assert(left > 150 && right > 150, `the fire has ${left} pixels at the left and ${right} at the right`);
    const green = countPixels(image, (pixel) => pixel[1] > 190);
    assert(green.left < green.right / 4, `${green.left} and ${green.right} pixels are yellow`);
  });

  for (const setting of ['Fog', 'FogExp2', 'tone mapping']) {
    test(`${name}: a square takes ${setting} as a mesh of its colour does`, async () => {
      const [image] = await picturesOf(
        setting,
        async (kind, setting) => {
          const game = await newGame(kind);
          if (setting === 'Fog') game.scene.fog = new THREE.Fog(0x2060c0, 1, 2.2);
          else if (setting === 'FogExp2') game.scene.fog = new THREE.FogExp2(0x2060c0, 0.5);
          else Object.assign(game.renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: 2 });
          game.scene.add(slab([-0.4, 0, 0], [0.2, 0.2], { color: 0xc08040 }));
          await game.play(square({}, { color: '#c08040' }));
          await game.play(square({ blend: 'additive' }), { position: [0.4, 0, 0] });
          return [await game.shoot()];
        },
        setting,
      );
      const mesh = colorAt(image, -0.4, 0);
      assert(Math.abs(mesh[2] - 0x40) > 15, `the mesh is ${mesh}`);
      assertNear(colorAt(image, 0, 0), mesh);
      // Added light only fades, or a fire would be a square of fog.
      const [red, , blue] = colorAt(image, 0.4, 0);
      if (setting !== 'tone mapping') assert(red > 100 && red < 220 && blue === 0, `the light is ${red} and ${blue}`);
    });
  }

  test(`${name}: a lit particle takes the scene's lights and its sun's shadow as a Lambert mesh does`, async () => {
    const images = await picturesOf('lit', async (kind) => {
      const { renderer, scene, play, shoot } = await newGame(kind);
      renderer.shadowMap.enabled = true;
      const wall = slab([0, -0.2, 0], [1.2, 0.2], new THREE.MeshLambertMaterial());
      const board = slab([-0.5, 0, 2], [1, 2], {});
      const sun = new THREE.DirectionalLight(0xff0000, 0.8).translateZ(2);
      sun.position.set(0, 0, 3);
      wall.receiveShadow = board.castShadow = sun.castShadow = true;
      scene.add(wall, board, sun, new THREE.AmbientLight(0x00ff00, 0.3));
      for (const x of [-0.4, 0.4]) await play(square({ lit: true }, { color: '#ffffff' }), { position: [x, 0.2, 0] });
      const lamp = new THREE.SpotLight(0x0000ff, 0, 5, 0.5, 0.5, 1.5);
      lamp.position.set(0.4, 0, 1);
      lamp.target.position.set(0.4, 0, 0);
      scene.add(lamp, lamp.target);
      await shoot();
      const shots = [await shoot()];
      lamp.intensity = 0.8;
      return [...shots, await shoot()];
    });
    for (const image of images) {
      for (const x of [-0.4, 0.4]) assertNear(colorAt(image, x, 0.2), colorAt(image, x, -0.2), 5);
    }
    const [shaded, sunny] = [-0.4, 0.4].map((x) => colorAt(images[1], x, 0.2));
    assert(
      shaded[0] === 0 && shaded[1] > 60 && shaded[2] === 0 && sunny[0] > 100 && sunny[2] > 100,
      `${shaded} and ${sunny}`,
    );
  });

  test(`${name}: a lit particle takes Brazier's own point light, and its spot light only within the cone`, async () => {
    const [image] = await picturesOf('spot', async (kind) => {
      const { effects, scene, play, shoot } = await newGame(kind);
      scene.add(new THREE.AmbientLight(0x00ff00, 0.3));
      for (const x of [-0.4, 0.4]) await play(square({ lit: true }, { color: '#ffffff' }), { position: [x, 0, 0] });
      const scenery = await effects.world.scenery();
      scenery.addLight({ position: [0, 0, 1], color: 0xff0000 });
      scenery.addLight({ position: [0, 0, 1], color: 0x0000ff, angle: 20, direction: [0.4, 0, -1] });
      await shoot();
      return [await shoot()];
    });
    const [red, green, blue] = colorAt(image, 0.4, 0);
    assert(red > 150 && Math.abs(blue - red) <= 2, `${red} and ${blue}`);
    assertNear(colorAt(image, -0.4, 0), [red, green, 0], 5);
  });

  test(`${name}: an effect's light shines on the game's materials, unless it has no lights to spare`, async () => {
    const [lit, dark, ended] = await picturesOf('pool', async (kind) => {
      const { renderer, effects, scene, play, shoot } = await newGame(kind);
      if (THREE.REVISION < 150) renderer.physicallyCorrectLights = true;
      scene.add(slab([0, 0, 0], [3, 3], new THREE.MeshLambertMaterial()));
      const light = { intensity: 0.2, range: 100, size: 0.01 };
      const lamp = await play(effectFile({ emit: { count: 1 }, color: '#00ff00', sprite: false, light }), {
        position: [0, 0, 1],
      });
      const shots = [await shoot()];
      effects.lights = 0;
      shots.push(await shoot());
      effects.lights = 2;
      lamp.stop();
      return [...shots, await shoot()];
    });
    assertNear(colorAt(lit, 0, 0), [0, 124, 0]);
    for (const image of [dark, ended]) assertNear(colorAt(image, 0, 0), [0, 0, 0]);
  });

  test(`${name}: faint glow on a transparent canvas is as it is on a black one`, async () => {
    const [opaque, clear] = await picturesOf('clear', async (kind) => {
      const shots = [];
      for (const alpha of [false, true]) {
        const game = await newGame(kind, { alpha });
        await game.play('fire', { position: [-0.4, -0.3, 0] });
        await game.play(square({ blend: 'additive' }, { color: '#203010' }), { position: [0.4, 0, 0] });
        shots.push(await game.shoot());
      }
      return shots;
    });
    const overBlack = { ...clear, data: clear.data.map((level, at) => Math.round((level * clear.data[at | 3]) / 255)) };
    assertNear(colorAt(overBlack, 0.4, 0), [0x20, 0x30, 0x10]);
    assert(psnr(overBlack, opaque) > 40, `${psnr(overBlack, opaque)} dB`);
    assert.deepEqual([pixelAt(clear, 0, 0)[3], pixelAt(clear, 114, 60)[3] < 60], [0, true]);
  });

  test(`${name}: an image shows near and far, and one that is loaded later too`, async () => {
    const [image] = await picturesOf('images', async (kind) => {
      const game = await newGame(kind);
      const imageOf = (left, right) => {
        const canvas = newCanvas(64, 64);
        const context = canvas.getContext('2d');
        [left, right].forEach((fillStyle, side) =>
          Object.assign(context, { fillStyle }).fillRect(32 * side, 0, 32, 32),
        );
        return canvas.toDataURL();
      };
      const pictured = (...colors) => square({ texture: imageOf(...colors) }, { color: '#ffffff', size: 1 });
      await game.play(pictured('#ff0000', '#00ff00'), { position: [-0.4, 0, 0] });
      await game.shoot();
      await game.play(pictured('#0000ff', '#804020'), { position: [0.5, 0, 0], scale: 0.2 });
      return [await game.shoot()];
    });
    const places = [
      [-0.65, 0.25],
      [-0.15, 0.25],
      [-0.4, -0.25],
      [0.45, 0.05],
      [0.55, 0.05],
    ];
    const wanted = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 0],
      [0, 0, 255],
      [128, 64, 32],
    ];
    places.forEach((place, at) => assertNear(colorAt(image, ...place), wanted[at]));
  });

  test(`${name}: its own transform counts, as a group's does`, async () => {
    const [stretched, mirrored] = await picturesOf('transform', async (kind) => {
      const { effects, scene, play, shoot } = await newGame(kind);
      effects
        .translateX(-0.5)
        .rotateZ(Math.PI / 2)
        .scale.set(-2, 0.5, 1);
      await play(square(), { position: [0.1, 0, 0] });
      const shots = [await shoot()];
      effects.scale.set(-2, 2, 2);
      const holder = new THREE.Group().translateX(0.5);
      scene.add(holder);
      effects.playOn(holder, await effects.load(square({}, { color: '#00ff00' })));
      return [...shots, await shoot()];
    });
    for (const [x, y, red] of [
      [-0.5, -0.2, 255],
      [-0.5, -0.38, 255],
      [-0.5, 0.04, 0],
      [-0.42, -0.2, 0],
    ])
      assertNear(colorAt(stretched, x, y), [red, 0, 0]);
    for (const [x, y, green] of [
      [0.58, 0.08, 255],
      [0.63, 0, 0],
      [0.5, 0.13, 0],
    ])
      assertNear(colorAt(mirrored, x, y), [0, green, 0]);
  });

  test(`${name}: a play shows in the layers of its object`, async () => {
    const images = await picturesOf('layers', async (kind) => {
      const { effects, scene, camera, play, shoot } = await newGame(kind);
      const weapon = new THREE.Group().translateX(0.5);
      weapon.layers.set(31);
      scene.add(weapon);
      effects.playOn(weapon, await effects.load(square()));
      await play(square());
      const shots = [await shoot()];
      camera.layers.set(31);
      return [...shots, await shoot()];
    });
    assert.deepEqual(
      images.map((image) => [0, 0.5].map((x) => colorAt(image, x, 0)[0])),
      [
        [255, 0],
        [0, 255],
      ],
    );
  });

  test(`${name}: a play is hidden with its object between two views of one frame`, async () => {
    const images = await picturesOf('hidden', async (kind) => {
      const { renderer, effects, scene, camera, shoot } = await newGame(kind);
      const hero = new THREE.Group();
      scene.add(hero);
      effects.playOn(hero, await effects.load(square()));
      const shots = [await shoot()];
      for (const change of [() => (hero.visible = false), () => (hero.visible = true), () => hero.layers.set(2)]) {
        change();
        renderer.render(scene, camera);
        shots.push(renderer.domElement.toDataURL());
      }
      return shots;
    });
    assert.deepEqual(
      images.map((image) => colorAt(image, 0, 0)[0]),
      [255, 0, 255, 0],
    );
  });
}

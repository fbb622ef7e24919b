// Effects that are written in code, with three.js's textures and geometries.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { checkEffect, createWorld, defineEffect } from 'brazier/cpu';
import * as THREE from 'three';
import { sharedPage } from './browser.js';
import { picture } from './pictures.js';

const one = (emitter, more) => defineEffect({ ...more, emitters: [{ emit: { count: 1 }, ...emitter }] });
const newWorld = () => createWorld({ backend: 'cpu' });

describe('in Node.js', () => {
  test('all mistakes throw together, each with its path and a suggestion', async () => {
    const definition = defineEffect({
      name: 'sparks',
      emitters: [
        { lfe: 1, size: (t) => 1 - t, motion: { speed: 'rnadom' } },
        { shape: { type: 'spere' }, angle: NaN, sprite: { texture: new THREE.CompressedTexture([], 4, 4) } },
      ],
    });
    const { code, message } = await checkEffect(definition).catch((error) => error);
    const [title, ...lines] = message.split('\n');
    assert.deepEqual([code, title], ['badFile', 'the effect "sparks" has 6 mistakes:']);
    for (const [at, pattern] of [
      /^emitters\[0\].lfe: .*did you mean "life"/,
      /^emitters\[0\].motion.speed: .*did you mean "random"/,
      /^emitters\[0\].size: .*formula in quotes/,
      /^emitters\[1\].angle: .*NaN/,
      /^emitters\[1\].shape.type: .*did you mean "sphere"/,
      /^emitters\[1\].sprite.texture: .*give the PNG/,
    ].entries())
      assert.match(lines.toSorted()[at], pattern);
  });

  test("three.js's geometries, vectors and colours stand for a file's", async () => {
    const world = await newWorld();
    const shape = new THREE.PlaneGeometry(2, 2).translate(0, 0, 7);
    const effect = await world.load(
      one({
        emit: { count: 50 },
        shape,
        mesh: new THREE.BoxGeometry(),
        position: new THREE.Vector3(10, 0, 0),
        color: new THREE.Color('#336699'),
      }),
    );
    effect.play();
    for (const { position, color } of world.readParticles()) {
      assert(Math.abs(position.x - 10) <= 1 && Math.abs(position.z - 7) < 1e-4);
      assert(Math.abs(color.g - 0.4) < 1e-3);
    }
    const { commands } = world.drawList({
      camera: world.camera({ position: [10, 0, 20], target: [10, 0, 0] }, 1),
      viewport: { width: 99, height: 99 },
    });
    assert(commands.reduce((sum, { count, vertices }) => sum + count * vertices, 0) >= 50 * 36);
  });

  test('a vector parameter takes an array or an object', async () => {
    const world = await newWorld();
    const effect = await world.load(
      one({ motion: { offset: 'at' } }, { parameters: { at: { vector: new THREE.Vector3(1, 2, 3) } } }),
    );
    const place = () => Object.values(world.readParticles()[0].position);
    assert.deepEqual(effect.info.parameters[0].initial, { x: 1, y: 2, z: 3 });
    const play = effect.play({ parameters: { at: [-4, 5, 6] } });
    assert.deepEqual(place(), [-4, 5, 6]);
    play.set('at', new THREE.Vector3(7, -8, 9));
    assert.deepEqual(place(), [7, -8, 9]);
    assert.throws(() => play.set('at', [1, 2]), /at must be \[x, y, z\]/);
    assert.throws(() => play.set('at', 1), /takes a vector/);
  });

  test('an update changes it as it plays, edits add up, and one that fails changes nothing', async () => {
    const world = await newWorld();
    const definition = one({ size: 1, life: 9, emit: { bursts: [{ count: 1 }] }, sprite: { texture: 'dot' } });
    const effect = await world.load(definition, { images: { dot: { width: 1, height: 1, rgba: new Uint8Array(4) } } });
    const seen = () => world.readParticles().map(({ size, age, rotation }) => [size.x, age, Math.round(rotation)]);
    effect.play();
    world.update(2);
    await Promise.all([
      effect.update((draft) => (draft.emitters[0].size = 3)),
      effect.update((draft) => (draft.emitters[0].angle = 90)),
    ]);
    assert.deepEqual([seen(), definition.emitters[0].size], [[[3, 2, 90]], 1]);
    await assert.rejects(
      effect.update((draft) => (draft.emitters[0].size = 'x')),
      /emitters\[0\].size/,
    );
    await effect.update((draft) => (draft.emitters[0].angle = 45));
    assert.deepEqual(seen(), [[3, 2, 45]]);
    await effect.update({ emitters: [{ ...definition.emitters[0], size: 5 }] });
    assert.deepEqual(seen(), [[5, 2, 0]]);
    await effect.update((draft) => ({ ...draft, emitters: [{ ...draft.emitters[0], size: 6 }] }));
    assert.deepEqual(seen(), [[6, 2, 0]]);
    await assert.rejects(
      (await world.load('fire')).update(() => undefined),
      /give update a whole definition/,
    );
  });
});

describe('in a page', () => {
  const page = sharedPage({ before, after, afterEach });

  test("each kind of texture looks as it does on three.js's own sprite, and follows its changes", async () => {
    const shots = await page.run(async () => {
      const [THREE, { createBrazier, defineEffect }] = await Promise.all([import('three'), import('brazier/three')]);
      const renderer = new THREE.WebGLRenderer();
      const camera = new THREE.OrthographicCamera(-1, 1, 0.5, -0.5, -1, 1);
      const scene = new THREE.Scene();
      const brazier = await createBrazier(renderer);
      scene.add(brazier);
      renderer.setSize(16, 8);
      const paint = (canvas, top) => {
        const context = canvas.getContext('2d');
        ['#0000ff', top].forEach(
          (color, half) => ((context.fillStyle = color), context.fillRect(0, 0, 8, 8 - 4 * half)),
        );
        return canvas;
      };
      const drawing = () => paint(newCanvas(8, 8), '#ff0000');
      const rows = (...pixels) => pixels.flatMap((pixel) => Array(32).fill(pixel).flat());
      const data = (pixels, type) =>
        Object.assign(new THREE.DataTexture(pixels, 8, 8, THREE.RGBAFormat, type), { needsUpdate: true });
      const redrawn = new THREE.CanvasTexture(drawing());
      const late = new THREE.Texture();
      const cases = {
        canvas: [new THREE.CanvasTexture(drawing())],
        unflipped: [Object.assign(new THREE.CanvasTexture(drawing()), { flipY: false })],
        bitmap: [new THREE.CanvasTexture(await createImageBitmap(drawing()))],
        bytes: [data(new Uint8Array(rows([0, 255, 0, 255], [255, 0, 0, 255])))],
        halves: [data(new Uint16Array(rows([0, 15360, 0, 15360], [15360, 0, 0, 15360])), THREE.HalfFloatType)],
        redrawn: [redrawn, () => (paint(redrawn.image, '#00ff00'), (redrawn.needsUpdate = true))],
        loading: [
          late,
          async () =>
            Object.assign(late, {
              image: await new THREE.ImageLoader().loadAsync(drawing().toDataURL()),
              needsUpdate: true,
            }),
        ],
      };
      const shots = {};
      for (const [name, [texture, change]] of Object.entries(cases)) {
        const effect = await brazier.load(
          defineEffect({ emitters: [{ emit: { count: 1 }, size: 1, sprite: { texture, blend: 'normal' } }] }),
        );
        const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: texture }));
        effect.play({ position: [-0.5, 0, 0] });
        scene.add(sprite.translateX(0.5));
        await change?.();
        brazier.update(0);
        await new Promise((resolve) => setTimeout(resolve, 20));
        renderer.render(scene, camera);
        shots[name] = renderer.domElement.toDataURL();
        scene.remove(sprite);
        effect.dispose();
      }
      brazier.dispose();
      return shots;
    });
    for (const [name, png] of Object.entries(shots)) {
      const { data } = picture(`texture-${name}`, png);
      const at = (x, y) =>
        [...data.subarray(4 * (16 * y + x), 4 * (16 * y + x) + 3)].map((level) => Math.round(level / 64));
      assert.notDeepEqual(at(12, 1), at(12, 6), name);
      assert.deepEqual([at(4, 1), at(4, 6)], [at(12, 1), at(12, 6)], name);
    }
  });

  test("the page's own effects may name a path from its root, and a file that is dropped may not", async () => {
    const [own, ...others] = await page.run(async () => {
      const { createWorld } = await import('brazier/cpu');
      const file = effectFile({ sprite: { texture: '/tests/kept/checks.png' } });
      const [world, confined] = await Promise.all(
        [{}, { assetFolder: '/web' }].map((options) => createWorld({ backend: 'cpu', ...options })),
      );
      const loads = [
        () => world.load(file, { path: '/fx/a.json' }),
        () => world.load(new Blob([JSON.stringify(file)]), { path: '/fx/a.json' }),
        () => confined.load(file),
      ];
      return Promise.all(loads.map(refusal));
    });
    assert.equal(own, 'nothing was refused');
    for (const message of others) assert.match(message, /outside the asset folder/);
  });
});

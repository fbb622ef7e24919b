// The package's calls, as a page makes them.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { PNG } from 'pngjs';
import { launch, open, runCli } from '../browser.js';
import { countPixels, isFire, picture } from '../pictures.js';
import { tab } from './tab.js';

const assertAll = (texts, patterns) => {
  assert.equal(texts.length, patterns.length);
  texts.forEach((text, at) => assert.match(text, patterns[at]));
};

beforeEach(() =>
  tab.run(async () => {
    const earlier = globalThis.world;
    globalThis.logged = [];
    globalThis.target = { color: 'rgba8unorm-srgb', depth: 'depth24plus' };
    globalThis.world = await brazier.createWorld(await sharedDevice(), {
      target,
      measure: true,
      log: (line) => logged.push(line),
    });
    await world.scenery();
    earlier?.dispose();
  }),
);

test('a play is steered, and reports where it is', async () => {
  const result = await tab.run(async () => {
    const fire = await world.load('fire');
    const play = fire.play({ position: { x: 1, y: 2, z: 3 }, scale: 2, parameters: { color: 0x3399ff, heat: 1 } });
    const moved = [play.move(new Float64Array([4, 5, 6]), [0, 1, 0, 0]), play.set('color', '#0f0'), play.setSpeed(2)];
    world.update(0.25);
    const { transform, time, effect } = play.inspect();
    const stopped = [
      play.stop(),
      play.stop(),
      play.move([0, 0, 0]),
      play.set('color', 0xff),
      play.finished,
      play.inspect(),
    ];
    const once = fire.play({ event: 2n ** 63n }).id === fire.play({ event: 2n ** 63n }).id;
    return {
      moved,
      transform,
      time,
      same: effect.id === fire.id,
      stopped,
      once,
      suppressed: fire.play({ suppress: true }).finished,
    };
  });
  assert.deepEqual(result, {
    moved: [true, true, true],
    transform: {
      position: { x: 4, y: 5, z: 6 },
      rotation: { x: 0, y: 1, z: 0, w: 0 },
      scale: 2,
      axisScale: { x: 2, y: 2, z: 2 },
    },
    time: 0.5,
    same: true,
    stopped: [true, false, false, false, true, undefined],
    once: true,
    suppressed: true,
  });
});

test('each form of a colour means the same', async () => {
  const tints = await tab.run(async () => {
    const { Color } = await import('three/webgpu');
    const scenery = await world.scenery();
    const mesh = world.addMesh(world.shapes.box());
    const forms = ['#f60', '#FF6600ff', 0xff6600, [1, 0.4, 0], { r: 1, g: 0.4, b: 0 }, new Color(0xff6600)];
    const each = [...scenery.addEach({ mesh }, { tints: forms }), ...forms.map((tint) => scenery.add({ mesh, tint }))];
    return each.map((instance) => Object.values(scenery.get(instance).tint).map((level) => Math.round(255 * level)));
  });
  assert.deepEqual(tints, Array(12).fill([255, 102, 0, 255]));
});

test('a bad argument is refused by name, and changes nothing', async () => {
  const { messages, plays, instances } = await tab.run(async () => {
    const fire = await world.load('fire');
    const scenery = await world.scenery();
    const other = await brazier.createWorld(world.device, { target });
    const mesh = world.addMesh(world.shapes.box());
    const actions = [
      () => fire.play({ positon: [0, 0, 0] }),
      () => fire.play({ position: [0, 0] }),
      () => fire.play({ position: [0, NaN, 0] }),
      () => fire.play({ seed: 1.5 }),
      () => fire.play({ parameters: { colr: '#fff' } }),
      () => fire.play({ parameters: { color: 'rde' } }),
      () => world.update('1'),
      () => world.load('fire', { readfile: 1 }),
      () => world.createRegistry().remove('id', 'softly'),
      () => scenery.add({ mesh: fire }),
      () => scenery.add({ mesh: scenery.loadModel('/tests/data/scenes/models/wedge.gltf') }),
      () => scenery.add({ mesh: other.addMesh(other.shapes.box()) }),
      () => scenery.addEach({ mesh }, { positions: new Float32Array(7) }),
      () => scenery.addEach({ mesh }, { positions: new Float32Array(6), userIds: [1] }),
      () => scenery.remove(5n),
      () => world.addMesh({ positions: new Float32Array(9), indices: [0, 1, -2] }),
      () => (other.dispose(), other.update(0)),
    ];
    const messages = [];
    for (const action of actions) messages.push(await refusal(action));
    return { messages, ...world.statistics() };
  });
  assertAll(messages, [
    /^badArgument: options has no "positon"; it has position, /,
    /^badArgument: position must be \[x, y, z\]/,
    /^badArgument: position.y must be from/,
    /^badArgument: seed must be a whole number/,
    /did you mean "color"\?/,
    /color must be a colour such as "#ff6600".*, not "rde"/,
    /^badArgument: seconds must be a number, not "1"/,
    /have no "readfile"/,
    /how must be one of "now", "gently"/,
    /mesh must be a Mesh/,
    /mesh is a promise; await it first/,
    /mesh belongs to another world/,
    /positions has 7 numbers, which is no multiple of 3/,
    /there are 2 instances, but 1 user ids/,
    /^staleHandle: /,
    /an item of indices must be a whole number/,
    /^staleHandle: the Brazier world has been disposed of/,
  ]);
  assert.deepEqual([plays, instances], [0, 0]);
});

test('a play is stretched, hidden and faded, a level is changed, and a registry outlives its world', async () => {
  const result = await tab.run(async () => {
    const [fire, scenery, registry] = [await world.load('fire'), await world.scenery(), world.createRegistry()];
    const play = fire.play({ scale: [-1, 2, 3], order: 3, hidden: true });
    const scales = [play.inspect().transform.axisScale];
    play.move([0, 0, 0], undefined, { x: 4, y: 5, z: -6 });
    registry.handle({ kind: 'spawn', id: 'a', placement: { preset: 'fire', scale: [7, 8, 9] } });
    scales.push(play.inspect().transform.axisScale, registry.find('a').inspect().transform.axisScale);
    const hidden = [play.inspect().hidden, play.hide(false), play.inspect().hidden];

    play.fadeOut(0.5);
    scenery.tween(scenery.add({ mesh: world.addMesh(world.shapes.box()) }), { scale: 2, duration: 0.1 });
    for (const step of [-0.01, 0.25, 0.25]) world.update(step);
    const ended = [play.finished, scenery.endedTweens().length, scenery.endedTweens().length];
    world.stopAll();
    scenery.clear();
    const { plays, instances } = world.statistics();
    world.dispose();
    const late = await refusal(() => registry.clear());
    return { scales: scales.map(({ x, y, z }) => [x, y, z]), hidden, ended, left: plays + instances, late };
  });
  assert.deepEqual(result, {
    scales: [
      [-1, 2, 3],
      [4, 5, -6],
      [7, 8, 9],
    ],
    hidden: [true, true, false],
    ended: [true, 1, 0],
    left: 0,
    late: 'staleHandle: its world has been disposed of',
  });
});

test('typed arrays move many instances, and a ray finds them where they went', async () => {
  const result = await tab.run(async () => {
    const scenery = await world.scenery();
    const count = 100_000; // Enough to make the engine's memory grow in the middle of a call.
    const positions = new Float32Array(3 * count).map((_, at) => (at % 3 === 0 ? at : 0));
    const userIds = new Uint32Array(count).map((_, at) => at);
    const all = scenery.addEach(
      { mesh: world.addMesh(world.shapes.box()), scale: 2, layers: ~0 },
      { positions, userIds },
    );
    const down = (x, z) => scenery.pick({ origin: [x, 10, z], direction: [0, -1, 0] });
    const first = down(300, 0);
    scenery.setEach(all.subarray(100, 102), { positions: new Float32Array([0, 0, 9, 0, 1, 18]) });
    const tween = scenery.tween(all[7], { position: [0, 0, -9], duration: 0.5 });
    scenery.remove([all[0]]);
    world.update(1);
    return {
      first: [first.userId, first.distance, first.instance === all[100]],
      after: [down(300, 0), down(0, 0), down(0, 18).point.y, down(0, -9).userId, scenery.get(all[0])],
      ended: scenery.endedTweens().map((end) => [end.tween === tween, end.userId]),
    };
  });
  assert.deepEqual(result, {
    first: [100, 9, true],
    after: [undefined, undefined, 2, 7, undefined],
    ended: [[true, 7]],
  });
});

test('a registry, a floor and a scene go with their world', async () => {
  const result = await tab.run(async () => {
    const registry = world.createRegistry();
    const outcomes = [
      registry.add('é "1"', { preset: 'fire' }),
      registry.handle({ kind: 'spawn', id: 'é "1"', placement: { resource: 'fishing_spot_fly' } }),
      registry.move('é "1"', [1, 0, 0]),
      registry.remove('other'),
    ];
    const entries = registry.inspect().map(({ id, preset }) => [id, preset]);
    const floor = (await world.scenery()).createTileFloor({ columns: 5, rows: 5, size: 1 });
    const ring = floor.quake({ inner: 0, warningSeconds: 0.5 });
    world.update(0.6);
    const tiles = [ring.length, floor.state(0), floor.state(12), floor.tileAt([0, 0, 0]), floor.tileAt([9, 0, 0])];
    const scene = await world.loadScene('floor');
    const borrowed = scene.floor('tiles');
    scene.restart();
    const stale = [borrowed.disposed, scene.floor('tiles').count];
    world.dispose();
    return { outcomes, entries, tiles, stale, disposed: [registry, floor, scene].map((each) => each.disposed) };
  });
  assert.deepEqual(result, {
    outcomes: ['added', 'replaced', 'moved', 'unknownId'],
    entries: [['é "1"', 'water-fly']],
    tiles: [16, 'dropping', 'solid', 12, undefined],
    stale: [true, 10_000],
    disposed: [true, true, true],
  });
});

test('files come from a URL, a Blob, an object or the page’s own reader', async () => {
  tab.server.requests.length = 0;
  const result = await tab.run(async () => {
    const textured = (texture) => effectFile({ emit: { count: 3 }, sprite: { texture } });
    const png = await (await fetch('/tests/data/scenes/checks.png')).blob();
    const archive = {
      'fx/a b.json': JSON.stringify(textured('é/c.png')),
      'fx/é/c.png': png,
      'fx/bad.png': png.slice(0, 40),
    };
    const readFile = (path) => archive[path];
    const effect = await world.load('fx/a b.json', { readFile });
    const play = effect.play();
    const files = effect.info.files;
    await effect.reload(new Blob([JSON.stringify(effectFile({ emit: { count: 9 } }))]));
    const loaded = [
      (await world.load(textured('checks.png'), { path: '/tests/data/scenes/mine.json' })).info.name,
      (await world.load(new URL('/examples/campfire.json?v=2', location))).info.files,
      (
        await world.load(
          `data:application/json,${encodeURIComponent(JSON.stringify(effectFile({ emit: { count: 1 } })))}`,
        )
      ).info.emitters.length,
    ];
    const refused = [
      await refusal(() => world.load('fier')),
      await refusal(() => world.load(textured('bad.png'), { readFile, path: 'fx/b.json' })),
      await refusal(() => world.load(textured('none.png'), { readFile, path: 'fx/b.json' })),
      await refusal(() => world.load('a.json', { readFile: () => Promise.reject(new Error('offline')) })),
      await refusal(() => effect.reload(new File(['{\n "format": }'], 'half.json'))),
    ];
    return { files, particles: play.inspect().particles, loaded, refused };
  });
  assert.deepEqual(result.files, ['fx/a b.json', 'fx/é/c.png']);
  assert.equal(result.particles, 9);
  assert.deepEqual(result.loaded, ['mine', ['/examples/campfire.json'], 1]);
  assertAll(result.refused, [
    /^badFile: .*did you mean "fire"\?/,
    /fx\/bad.png: the PNG is damaged/,
    /fx\/none.png: there is no such file/,
    /^badFile: a.json: cannot read it: offline/,
    /^badFile: \/half.json:2:/,
  ]);
  assert.deepEqual(tab.server.requests, [
    '/tests/data/scenes/checks.png',
    '/tests/data/scenes/checks.png',
    '/examples/campfire.json',
  ]);
});

test('each file is fetched once, and those that one file names are asked for side by side', async () => {
  const { rounds, files } = await tab.run(async () => {
    const png = await (await fetch('/tests/data/scenes/checks.png')).blob();
    const model = await (await fetch('/tests/data/scenes/models/wedge.gltf')).json();
    const buffer = await (await fetch(model.buffers[0].uri)).blob();
    const textured = (...names) => effectFile(...names.map((texture) => ({ sprite: { texture } })));
    const documents = {
      'scene.json': {
        format: 'brazier-scene',
        version: 1,
        meshes: { wedge: { file: 'wedge.gltf' } },
        materials: { checks: { colorMap: 'shared.png' } },
        objects: [{ mesh: 'wedge' }, { effect: 'a.json' }, { effect: './a.json' }, { effect: 'fire' }],
      },
      'a.json': textured('one.png', 'no-extension', 'shared.png', newCanvas(2, 2).toDataURL()),
      'wedge.gltf': { ...model, buffers: [{ uri: 'wedge.bin' }] },
    };
    // A round is all that is asked for before any of it is answered.
    const rounds = [];
    let answered;
    const readFile = async (path) => {
      if (!answered) {
        rounds.push([]);
        answered = new Promise(setTimeout).then(() => (answered = undefined));
      }
      rounds.at(-1).push(path);
      await answered;
      return path in documents ? JSON.stringify(documents[path]) : path.endsWith('.bin') ? buffer : png;
    };
    const { files } = (await world.loadScene('scene.json', { readFile })).info;
    return { rounds: rounds.map((round) => round.sort()), files };
  });
  assert.deepEqual(rounds, [
    ['scene.json'],
    ['a.json', 'shared.png', 'wedge.gltf'],
    ['no-extension', 'one.png', 'wedge.bin'],
  ]);
  assert.deepEqual(new Set(files), new Set(rounds.flat()));
});

test('the image in a .glb file is decoded, and none is once a load is past a limit', async () => {
  const result = await tab.run(async () => {
    const png = await (await fetch('/tests/data/scenes/checks.png')).bytes();
    const model = await (await fetch('/tests/data/scenes/models/wedge.gltf')).json();
    const [primitive] = model.meshes[0].primitives;
    primitive.attributes.TEXCOORD_0 = model.accessors.push({ ...model.accessors[0], type: 'VEC2' }) - 1;
    primitive.material = 0;
    const buffer = model.buffers.push({}) - 1;
    model.images = [{ bufferView: model.bufferViews.push({ buffer, byteLength: png.length }) - 1 }];
    Object.assign(model, { textures: [{ source: 0 }], materials: [{ emissiveTexture: { index: 0 } }] });
    const json = JSON.stringify(model);
    const glb = new Blob(['glTF', Uint32Array.of(2, 0, json.length, 0), json, Uint32Array.of(png.length, 0), png]);

    const huge = png.slice();
    huge.set([0, 0, 32, 0, 0, 0, 32, 0], 16);
    const emitters = Array.from({ length: 100 }, (_, number) => ({ sprite: { texture: `${number}.png` } }));
    const decode = createImageBitmap;
    const counts = { decoded: 0, read: 0 };
    globalThis.createImageBitmap = (...values) => (counts.decoded++, decode(...values));
    try {
      await (await world.scenery()).loadModel(glb);
      const readFile = () => (counts.read++, huge);
      return { message: await refusal(() => brazier.checkEffect(effectFile(...emitters), { readFile })), ...counts };
    } finally {
      globalThis.createImageBitmap = decode;
    }
  });
  assert.match(
    result.message,
    /emitters\[4\].sprite.texture: 4.png: with this, the images have more than 268435456 pixels/,
  );
  assert.equal(result.decoded, 1);
  assert(result.read < 40, `${result.read} files were read`);
});

test('the latest reload wins, and one that only changes text takes no turn of the event loop', async () => {
  const result = await tab.run(async () => {
    const texture = newCanvas(2, 2).toDataURL();
    const named = (name) => JSON.stringify({ ...effectFile({ sprite: { texture } }), name });
    const effect = await world.load('fire');
    const after = (delay, name) => ({
      readFile: () => new Promise((resolve) => setTimeout(resolve, delay, named(name))),
    });
    await Promise.all([
      effect.reload(new URL('/a.json', location), after(300, 'slow')),
      effect.reload('a.json', after(0, 'latest')),
    ]);
    const winner = effect.info.name;
    void effect.reload('a.json', { readFile: () => named('at once') });
    for (let microtask = 0; microtask < 100; microtask++) await undefined;
    return [winner, effect.info.name];
  });
  assert.deepEqual(result, ['latest', 'at once']);
});

test('an exception of the browser’s comes out as itself, and the world goes on', async () => {
  const result = await tab.run(async () => {
    const { device } = world;
    const big = () => world.addMesh({ positions: new Float32Array(9 * 40_000).map(Math.random) });
    device.createBuffer = () => {
      throw new TypeError('no buffers today');
    };
    const message = await refusal(big);
    delete device.createBuffer;
    return [message, big().id > 0n];
  });
  assert.deepEqual(result, ['otherFailure: no buffers today', true]);
});

test('a translucent image keeps its colours, and a mesh is simplified', async () => {
  const rgba = [200, 100, 50, 3, 9, 8, 7, 0];
  const png = [...PNG.sync.write({ width: 2, height: 1, data: Buffer.from(rgba) })];
  const result = await tab.run(async (png) => {
    const image = await world.loadImage(new Uint8Array(png));
    (await world.scenery()).addMaterial({ colorMap: { image } });
    const upload = (simplify) => {
      world.update(0);
      world.addMesh(world.shapes.sphere(), { simplify });
      return world.statistics().uploadBytes;
    };
    upload(true);
    return { rgba: [...image.rgba], hasLevels: upload(true) > upload(false) };
  }, png);
  assert.deepEqual(result, { rgba, hasLevels: true });
});

test('a three.quarks file converts as it does natively, and warnings go to the log', async () => {
  const source = 'tests/data/quarks/behaviours.json';
  const result = await tab.run(async (source) => {
    const file = await (await fetch(source)).text();
    await world.load(new File([file.replace('"ColorOverLife"', '"Wobble"')], 'odd.json'));
    return { text: await brazier.convertEffect(source), logged };
  }, `/${source}`);
  assert.equal(result.text, runCli('convert', source, '-o', '/dev/stdout'));
  assertAll(result.logged, [/^\/odd.json: .*"Wobble"/]);
});

test('a world draws into the page’s own targets, and its counts and events come back', async () => {
  const result = await tab.run(async () => {
    const { device } = world;
    const canvas = newCanvas();
    const context = canvas.getContext('webgpu');
    context.configure({ device, format: 'rgba8unorm', viewFormats: [target.color] });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const depth = device.createTexture({ size: [160, 120], format: target.depth, usage }).createView();
    const camera = world.camera({ position: [0, 0.3, 1.5], target: [0, 0.3, 0] }, 4 / 3);
    (await world.load('fire')).play({ position: [0.4, 0, 0], time: 1 });
    (await world.load(effectFile({ emit: { bursts: [{ count: 5 }] }, life: 0.1, size: 0, report: ['death'] }))).play();
    const events = [];
    let png;
    for (let frame = 0; frame < 12; frame++) {
      world.update(0.05);
      events.push(...world.events().map(({ kind }) => kind));
      const color = context.getCurrentTexture().createView({ format: target.color });
      const encoder = device.createCommandEncoder();
      const colorAttachments = [{ view: color, loadOp: 'clear', storeOp: 'store' }];
      const depthStencilAttachment = { view: depth, depthLoadOp: 'clear', depthStoreOp: 'store', depthClearValue: 1 };
      encoder.beginRenderPass({ colorAttachments, depthStencilAttachment }).end();
      world.draw(encoder, { camera, viewport: { width: 160, height: 120 }, color, depth });
      device.queue.submit([encoder.finish()]);
      png = canvas.toDataURL();
      await settle();
    }
    return { png, events, ...world.statistics() };
  });
  const { left, right } = countPixels(picture('own-targets', result.png), isFire);
  assert(left === 0 && right > 100, `${left} and ${right} pixels are on fire`);
  assert.deepEqual(result.events, Array(5).fill('death'));
  assert.deepEqual(
    [result.particles, result.drawCalls, result.pipelinesCreated, result.gpuResourcesCreated],
    [28, 1, 0, 0],
  );
});

test('worlds on one device take turns to compile what they may need later', async () => {
  const counts = await tab.run(async () => {
    const { device } = world;
    await world.load('explosion'); // It waits for this world's own.
    const { promise: held, resolve: release } = Promise.withResolvers();
    let begun = 0;
    device.createComputePipelineAsync = async (wanted) => {
      if (wanted.label === 'simulate' && ++begun === 1) await held;
      return GPUDevice.prototype.createComputePipelineAsync.call(device, wanted);
    };
    const begunOnce = async (least) => {
      while (begun < least) await settle();
      await settle();
      return begun;
    };
    const worlds = [];
    while (worlds.length < 4) worlds.push(await brazier.createWorld(device, { target }));
    const counts = [await begunOnce(1)];
    await worlds[3].load('explosion'); // What is wanted now waits for no turn.
    counts.push(begun);
    worlds[1].dispose();
    release();
    counts.push(await begunOnce(3));
    delete device.createComputePipelineAsync;
    for (const each of worlds) each.dispose();
    return counts;
  });
  assert.deepEqual(counts, [1, 2, 3]);
});

test('an error in the page’s WGSL is reported with its line', async () => {
  const message = await tab.run(() => {
    const text = '// Pulls.\nfn pull(particle: MotionInput) -> vec3f {\n  return particle.speeed;\n}';
    return refusal(() => brazier.createWorld(world.device, { target, functions: { name: 'pull.wgsl', text } }));
  });
  assert.match(message, /^badArgument: pull.wgsl:3: .*speeed/);
});

test('without WebGPU, what needs it rejects and says so, and the rest works', async () => {
  const browser = await launch(['--use-angle=swiftshader', '--enable-unsafe-swiftshader']);
  try {
    const { page } = await open(browser, `${tab.server.url}/blank`);
    // A 2D canvas would lose the colour of texels that are nearly clear.
    const faint = [
      ...PNG.sync.write(
        Object.assign(new PNG({ width: 1, height: 2 }), { data: Buffer.from([200, 100, 50, 1, 9, 8, 7, 255]) }),
      ),
    ];
    const messages = await page.evaluate(async (faint) => {
      const { WebGPURenderer } = await import('three/webgpu');
      const { createBrazier } = await import('brazier/three');
      const withNoAdapter = [
        await refusal(() => brazier.createStage(newCanvas())),
        await refusal(() => createBrazier(new WebGPURenderer(), { backend: 'webgpu' })),
        (await createBrazier(new WebGPURenderer())).backend,
      ];
      delete Navigator.prototype.gpu;
      async function listWithNoDevice() {
        const world = await (await import('brazier/cpu')).createWorld({ backend: 'cpu' });
        (await world.load('torch')).play({ time: 1 });
        const { records } = world.drawList({ camera: world.camera({}, 1), viewport: { width: 99, height: 99 } });
        const { rgba } = await world.loadImage(new Blob([new Uint8Array(faint)]));
        return `${records.length / 16} records; ${rgba.join()}`;
      }
      return [
        ...withNoAdapter,
        await refusal(() => brazier.createStage(newCanvas())),
        (await brazier.checkEffect('fire')).name,
        await listWithNoDevice(),
      ];
    }, faint);
    assertAll(messages, [
      /^noGpu: Brazier needs WebGPU, and this browser offers it no adapter/,
      /^noGpu: .* was asked for, but three.js has fallen back to WebGL/,
      /^cpu: three.js has fallen back to WebGL/,
      /^noGpu: Brazier needs WebGPU, which is not available here/,
      /^fire$/,
      /^[1-6] records; 200,100,50,1,9,8,7,255$/,
    ]);
  } finally {
    await browser.close();
  }
});

// glTF in a page: compressed, through the decoders that three.js has, and with clips.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { transformSync } from 'esbuild';
import { root, sharedPage } from './browser.js';

const tab = sharedPage({ before, after, afterEach });

beforeEach(() => {
  const { code } = transformSync(readFileSync(join(root, 'web/examples/decoders.ts'), 'utf8'), { loader: 'ts' });
  return tab.run(async (code) => {
    if (globalThis.both) return;
    const { decoders } = await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    const both = await import('brazier/both');
    const urn = (ending) => `/tests/data/models/urn${ending}`;
    const bytesOf = async (ending) => (await fetch(urn(ending))).bytes();
    const find = (bytes, text) => new TextDecoder('latin1').decode(bytes).indexOf(text);
    const world = await both.createWorld({ backend: 'cpu', decoders });
    Object.assign(globalThis, { both, decoders, world, urn, bytesOf, find });
  }, code);
});

/** For each corner of each triangle, its position, normal, UV and colour. */
const cornersOf = (ending) =>
  tab.run(async (ending) => {
    const scenery = await world.scenery();
    const { indices, positions, normals, uvs, colors } = scenery.triangles({
      mesh: await scenery.loadModel(urn(ending)),
    });
    const row = (numbers, width, at) => [...numbers.slice(width * at, width * (at + 1))];
    return [...indices].map((at) =>
      [row(positions, 3, at), row(normals, 3, at), row(uvs, 2, at), row(colors, 4, at)].flat(),
    );
  }, ending);

for (const ending of ['-meshopt.gltf', '-meshopt-khr.glb', '-draco.glb', '-ktx2.glb']) {
  test(`urn${ending} has the plain file's corners`, async () => {
    const [plain, corners] = [await cornersOf('.glb'), await cornersOf(ending)];
    const countLike = (all, wanted) =>
      all.filter((each) => each.every((number, at) => Math.abs(number - wanted[at]) < 0.02)).length;
    assert.deepEqual([corners.length, corners[0].length], [72, 12]);
    for (const corner of plain) assert.equal(countLike(corners, corner), countLike(plain, corner), String(corner));
  });
}

test('a model plays its clips, reports their ends and carries what is attached', async () => {
  const seen = await tab.run(async () => {
    const scenery = await world.scenery();
    const mesh = await scenery.loadModel('/tests/data/scenes/models/puppet.gltf', { simplify: true });
    const [puppet, prop] = [scenery.add({ mesh, userId: 7 }), scenery.add({ mesh, visible: false })];
    const play = (await world.load('fire')).play();
    scenery.playClip(puppet, 'hop', { loop: false, speed: 4, fade: 0.1 });
    scenery.setClipSpeed(puppet, 2);
    scenery.attach(prop, puppet, { joint: 'hip', position: [0, 2, 0] });
    scenery.attach(play, prop);
    world.update(0.5);
    const rounded = ({ x, y, z }) => [x, y, z].map((number) => Math.round(100 * number) + 0);
    const result = {
      clips: scenery.clips(mesh).slice(0, 2),
      joint: scenery.joints(mesh)[4],
      state: scenery.clip(puppet),
      ends: scenery.endedClips().map(({ instance, userId, name }) => [instance === puppet, Number(userId), name]),
      places: [scenery.joint(puppet, 'hip'), scenery.get(prop), play.inspect().transform].map(({ position }) =>
        rounded(position),
      ),
      picked: scenery.pick({ origin: [1.25, -0.5, 5], direction: [0, 0, -1] })?.instance === puppet,
      refused: await refusal(() => scenery.playClip(puppet, 'wav')),
    };
    scenery.detach(play);
    scenery.stopClips([puppet]);
    return { ...result, stopped: scenery.clip(puppet) === undefined };
  });
  assert.deepEqual(seen, {
    clips: [
      { name: 'wave', duration: 2 },
      { name: 'hop', duration: 1 },
    ],
    joint: 'hand',
    state: { name: 'hop', time: 1, speed: 2, loop: false, ended: true },
    ends: [[true, 7, 'hop']],
    places: [
      [125, -100, 0],
      [125, 100, 0],
      [125, 100, 0],
    ],
    picked: true,
    refused: 'badArgument: the mesh has no clip "wav"; did you mean "wave"?',
    stopped: true,
  });
});

test('a KTX2 image has its colours, top row first', async () => {
  const rgba = await tab.run(async () => {
    const glb = await bytesOf('-ktx2.glb');
    return [...(await world.loadImage(new Blob([glb.slice(find(glb, 'KTX 20') - 1)]))).rgba];
  });
  const [first, last] = [rgba.slice(0, 4), rgba.slice(-4)];
  [220, 40, 40, 255, 240, 220, 60, 255].forEach((level, at) =>
    assert(Math.abs([...first, ...last][at] - level) <= 2, String(rgba)),
  );
});

test('a file that lacks its decoder is refused by the name of its extension, and so is a wrong decoder', async () => {
  const messages = await tab.run(async () => {
    const refusals = [];
    for (const ending of ['-meshopt.gltf', '-draco.glb', '-ktx2.glb'])
      refusals.push(await refusal(() => both.checkScene(urn(ending))));
    for (const wrong of [{ basis: {} }, { draco: decoders.meshopt }])
      refusals.push(await refusal(() => both.createWorld({ backend: 'cpu', decoders: wrong })));
    return [...refusals, await refusal(() => both.checkScene(urn('-draco.glb'), { decoders }))];
  });
  [
    /"EXT_meshopt_compression", for which there is no decoder; give one in the option decoders/,
    /"KHR_draco_mesh_compression", for which there is no decoder/,
    /no transcoder for KTX2.*"KHR_texture_basisu"/,
    /decoders has no "basis"/,
    /decoders.draco must be a DRACOLoader/,
    /nothing was refused/,
  ].forEach((pattern, at) => assert.match(messages[at], pattern));
});

test("a decoder's failure is passed on, and a mesh that claims too much never reaches it", async () => {
  const [failed, excess, calls] = await tab.run(async () => {
    let calls = 0;
    const draco = { decodeDracoFile: (...values) => (calls++, values.at(-1)({ error: 'no such module' })) };
    const glb = await bytesOf('-draco.glb');
    const check = () => refusal(() => both.checkScene(new Blob([glb]), { decoders: { draco } }));
    const failed = await check();
    glb.set([255, 255, 255, 127], find(glb, 'DRACO') + 12);
    return [failed, await check(), calls];
  });
  assert.match(failed, /^badFile: .*the Draco decoder failed: no such module/);
  assert.match(excess, /more than 4194304 triangles/);
  assert.equal(calls, 1);
});

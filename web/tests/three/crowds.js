// Instances of a model, and their clips.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { test } from 'node:test';
import { assertAlike } from './instance_pictures.js';

const assertNear = (found, expected) =>
  assert(
    found.length === expected.length && expected.every((each, at) => Math.abs(each - found[at]) < 0.01),
    `${found}, not ${expected}`,
  );

export function testCrowds({ run }) {
  test('starting a clip is one small upload, playing is none, and only clips that are played are baked', async () => {
    const bytes = await run(async (kind) => {
      const game = await newSquare(kind);
      const { scene, animations } = newCharacter();
      let reads = 0;
      const { tracks } = animations[2];
      Object.defineProperty(animations[2], 'tracks', { get: () => (reads++, tracks) });
      const crowd = game.effects.instance({ scene, animations }, 3);
      game.scene.add(crowd);
      const frame = (change) => {
        change?.();
        game.effects.update(0.1);
        return tally(game, () => game.renderer.render(game.scene, game.camera)).bytes;
      };
      frame(() => crowd.playClip([0, 1, 2], 'sway'));
      return [frame(), frame(() => crowd.playClip(1, 'sway', { fade: 0.15, speed: 2 })), frame(), frame(), reads];
    });
    assert.deepEqual(bytes, [0, 128, 0, 0, 0]);
  });

  test('a clip has a start, a speed, an end and a fade, and goes on for weeks', async () => {
    const { times, ends, faded, late } = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const crowd = effects.instance(newCharacter(), 6);
      const ends = [];
      let now = 0;
      crowd.addEventListener('clipend', ({ instanceId, clip }) => ends.push([instanceId, clip.name, now]));
      crowd.playClip(0, 'leap', { time: 1.5, speed: 2 });
      crowd.playClip(1, 'leap', { speed: -1, loop: false });
      crowd.playClip([2, 3, 4], 'sway', { loop: false, time: 0.25 });
      crowd.playClip(5, 'jerk', { time: 0.75, speed: 0 });
      crowd.deleteInstance(3);
      crowd.stopClips(4);
      const step = () => effects.update(0.25, (now += 0.25));
      step();
      step();
      const times = [0, 1, 2, 5].flatMap((id) => [crowd.getClipAt(id).time, crowd.getClipAt(id).speed]);
      const chest = () =>
        new THREE.Vector3().setFromMatrixPosition(crowd.getJointMatrixAt(5, 'chest', new THREE.Matrix4())).x;
      const faded = [chest()];
      crowd.stopClips(5, { fade: 1 });
      for (let more = 0; more < 7; more++) faded.push((step(), chest()));
      effects.update(3e6);
      const before = crowd.getClipAt(0).time;
      effects.update(1 / 64);
      return { times, ends, faded, late: [(crowd.getClipAt(0).time - before + 2) % 2, crowd.getClipAt(2).time] };
    });
    assertNear(times, [0.5, 2, 1.5, -1, 0.75, 1, 0.75, 0]);
    assert.deepEqual(ends, [
      [2, 'sway', 0.75],
      [1, 'leap', 2],
    ]);
    assertNear(faded, [0.6, 0.45, 0.3, 0.15, 0, 0, 0, 0]);
    assertNear(late, [1 / 32, 1]);
  });

  test('rays, bounds, culling, joints and effects follow the pose', async () => {
    const found = await run(async (kind) => {
      const game = await newGame(kind);
      const { effects, camera } = game;
      const crowd = effects.instance(newCharacter(), 2);
      crowd.setMatrixAt(0, matrixOf([0, 0, -30]));
      crowd.playClip(1, 'leap', { loop: false });
      game.scene.add(crowd);
      effects.playOn(crowd.jointAt(1, 'head'), await effects.load(square({}, { space: 'local', life: 9 })));
      effects.update(1.4);
      const theirs = posedCharacter('leap', 1.4);
      const hits = (object, x, y) =>
        new THREE.Raycaster(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1), 0, 20).intersectObject(object);
      const rays = [
        [3.1, 1.2],
        [3, 2.6],
        [0.1, 1.2],
      ].map((at) => [hits(crowd, ...at), hits(theirs, ...at)]);
      camera.position.set(3.2, 1.5, 1);
      const { drawn } = tally(game, () => game.renderer.render(game.scene, camera));
      const { x, y, z } = effects.world.readParticles()[0].position;
      crowd.deleteInstance(1);
      return {
        names: rays.map(([ours]) => ours.map(({ part, instanceId }) => `${part.name} ${instanceId}`).join()),
        distances: [0, 1].map((side) => rays.flatMap((pair) => pair[side].map(({ distance }) => distance))),
        counts: drawn.map(([, count]) => count),
        places: [[x, y, z], [...theirs.getObjectByName('head').getWorldPosition(new THREE.Vector3())]],
        children: crowd.children.length,
      };
    });
    assert.deepEqual(found.names, ['body 1', 'hat 1', '']);
    assertNear(...found.distances);
    assertNear(...found.places);
    assert.deepEqual([found.counts.slice(0, 3), found.children], [[2, 2, 2], 1]);
  });

  test('rays and bounds follow morph weights, through a fade and past a weight of one', async () => {
    const found = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const crowd = effects.instance(newMorpher(), 1);
      const heights = Array.from({ length: 40 }, (_, step) => 0.05 + step / 10);
      const from = (x, y) => new THREE.Raycaster(new THREE.Vector3(x, y, 5), new THREE.Vector3(0, 0, -1));
      const hits = (object, x) => heights.map((y) => from(x, y).intersectObject(object)[0]?.distance ?? 0);
      const found = {};

      crowd.playClip(0, 'puff', { time: 0.43, speed: 0 });
      const puffed = posedCharacter('puff', 0.43, newMorpher());
      found.puffed = [crowd, puffed].map((each) => hits(each, 1.6));
      const exact = new THREE.Box3().setFromObject(puffed, true);
      found.holds = crowd.boundingBox.containsBox(exact);
      // The banner's targets move it only up and down, by 0.4.
      const flag = effects.instance(new THREE.Group().add(newMorpher().scene.getObjectByName('banner')), 1);
      flag.playClip(
        0,
        new THREE.AnimationClip('', 1, [new THREE.NumberKeyframeTrack('banner.morphTargetInfluences[2]', [0], [3])]),
      );
      found.size = [...flag.boundingBox.getSize(new THREE.Vector3())];

      crowd.playClip(0, 'wave', { time: 1.3, speed: 0 });
      crowd.stopClips(0, { fade: 1 });
      effects.update(0.25);
      const faded = newMorpher().scene;
      faded.getObjectByName('banner').morphTargetInfluences[13] = 0.75;
      faded.updateMatrixWorld(true);
      found.faded = [crowd, faded].map((each) => hits(each, 0.25));
      return found;
    });
    for (const [ours, theirs] of [found.puffed, found.faded]) {
      assert(theirs.filter(Boolean).length > 2);
      assertNear(ours, theirs);
    }
    assert(found.holds);
    assertNear(found.size, [1.6, 1 + 2 * 3 * 0.4, 0]);
  });

  test('a simplified level keeps the vertices at which a straight limb bends, and a flat banner waves', async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const crowd = game.effects.instance(newMorpher(), 1).addLevel(2);
      const pairs = {};
      for (const clip of ['wave', 'puff']) {
        crowd.playClip(0, clip, { time: 0.3, speed: 0 });
        pairs[clip] = await game.shootEach([crowd, posedCharacter(clip, 0.3, newMorpher())]);
      }
      return pairs;
    });
    assertAlike('simplified-crowd', pairs);
  });

  test('no morph target is overlooked in simplifying, whatever its number and whichever others oppose it', async () => {
    const counts = await run(async (kind) => {
      const game = await newGame(kind);
      return Array.from({ length: 20 }, (_, bumped) => {
        const sheet = new THREE.PlaneGeometry(2, 2, 8, 8);
        const targets = Array.from({ length: 20 }, () => sheet.attributes.position.clone());
        targets[bumped].setZ(40, 0.3);
        targets[(bumped + 5) % 20].setZ(40, -0.3);
        sheet.morphAttributes.position = targets;
        const instances = game.effects.createInstancedMesh(sheet, new THREE.MeshBasicMaterial(), 1).addLevel(3);
        const { drawn } = tally(game, () => game.renderer.render(instances.translateZ(-20), game.camera));
        return drawn[0][0];
      });
    });
    for (const triangles of counts) assert(triangles > 8 && triangles < 64, `${triangles} of 128`);
  });

  test('a coarser mesh of another name, and a prop on two joints, follow the tracks of their morph targets', async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const held = { time: 0.3, speed: 0 };
      const paint = (model) => (model.scene.getObjectByName('banner').material.color.set(0x00ffff), model);
      const coarse = paint(newMorpher());
      coarse.scene.getObjectByName('banner').name = 'banner_LOD1';
      const named = (model) => ((model.scene.name = 'figure'), model);
      const crowd = game.effects.instance(named(newMorpher()), 1).addLevel(2, named(coarse));
      crowd.playClip(0, 'wave', held);
      const pairs = { coarser: await game.shootEach([crowd, posedCharacter('wave', 0.3, paint(newMorpher()))]) };

      const bannerOf = (scene) => scene.getObjectByName('banner').translateY(-3.2).translateX(1.5);
      const { scene, animations } = newMorpher();
      const [bearers, bearer, prop] = [game.effects.instance(newCharacter(), 1), newCharacter().scene, bannerOf(scene)];
      for (const joint of ['head', 'hips']) {
        bearers.attachAt(0, joint, prop);
        bearer.getObjectByName(joint).add(bannerOf(posedCharacter('wave', 0.3, newMorpher())));
      }
      bearers.playClip(0, animations[0], held);
      return { ...pairs, props: await game.shootEach([bearers, bearer]) };
    });
    assertAlike('morphing', pairs);
  });

  test('props, parts, coarser models and a cross-fade are drawn as three.js’s own would be', async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const crowd = game.effects.instance(newCharacter());
      const plain = new THREE.Group();
      const newSword = () =>
        withShadows(new THREE.Mesh(new THREE.BoxGeometry(1.6, 0.15, 0.15), new THREE.MeshLambertMaterial())).translateX(
          0.9,
        );
      const coarsen = (scene) => (scene.getObjectByName('body').material.color.set(0xffff00), scene);
      const figures = [
        [-2.5, 0, 1],
        [1.5, 0, 1],
        [0, 0, -5],
      ].map((place, id) => {
        crowd.playClip(crowd.addInstance(matrixOf(place)), 'sway', { time: 0.1 + id / 10, speed: 0 });
        return placed(plain, posedCharacter('sway', 0.1 + id / 10), matrixOf(place));
      });
      const pairs = { bare: await game.shootEach([crowd, plain]) };

      const sword = newSword();
      crowd.attachAt([0, 1, 2], 'chest', sword);
      crowd.detachAt(1, sword);
      for (const id of [0, 2]) figures[id].getObjectByName('chest').add(newSword());
      crowd.setPartVisibleAt(1, 'head', (figures[1].getObjectByName('head').visible = false));
      crowd.addLevel(9.5, coarsen(newCharacter().scene));
      coarsen(figures[2]);
      pairs.armed = await game.shootEach([crowd, plain]);

      // Between two moves, the mean of the matrices is the mixer's own mean.
      crowd.playClip(1, 'jerk', { time: 0.75, speed: 0 });
      crowd.playClip(1, 'jerk', { time: 1.25, speed: 0, fade: 2 });
      game.effects.update(0.5);
      figures[1].getObjectByName('chest').position.set(0.45, 1.075, 0.125);
      for (const name of ['chest', 'flag']) figures[1].getObjectByName(name).quaternion.identity();
      return { ...pairs, fading: await game.shootEach([crowd, plain]) };
    });
    assertAlike('crowd', pairs);
  });

  test('a glTF file’s cubic splines, and the instances within it, are as GLTFLoader has them', async () => {
    const pairs = await run(async (kind) => {
      const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
      const arrays = [
        ['VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]],
        ['SCALAR', [0, 1]],
        ['VEC3', [0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 9, 0, 2, 0, 0, 0, 0, 0]],
        ['VEC3', [-3, 0.5, 0, -1.5, 1, 0, 0, 1.5, 1]],
      ];
      const bytes = (numbers) => new Uint8Array(Float32Array.from(numbers).buffer);
      const file = JSON.stringify({
        asset: { version: '2.0' },
        extensionsUsed: ['EXT_mesh_gpu_instancing'],
        buffers: arrays.map(([, numbers]) => ({
          byteLength: 4 * numbers.length,
          uri: `data:;base64,${btoa(String.fromCharCode(...bytes(numbers)))}`,
        })),
        bufferViews: arrays.map(([, numbers], buffer) => ({ buffer, byteLength: 4 * numbers.length })),
        accessors: arrays.map(([type, numbers], bufferView) => ({
          bufferView,
          type,
          componentType: 5126,
          count: numbers.length / (type === 'VEC3' ? 3 : 1),
          ...(bufferView === 0 && { min: [0, 0, 0], max: [1, 1, 0] }),
        })),
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        nodes: [
          { children: [1] },
          { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 3 } } } },
        ],
        animations: [
          {
            name: 'hop',
            channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
            samplers: [{ input: 1, output: 2, interpolation: 'CUBICSPLINE' }],
          },
        ],
        scenes: [{ nodes: [0] }],
      });
      const game = await newSquare(kind);
      const gltf = await new GLTFLoader().parseAsync(file, '');
      const crowd = game.effects.instance(gltf, 1);
      const mixer = new THREE.AnimationMixer(gltf.scene);
      mixer.clipAction(gltf.animations[0]).play();
      crowd.playClip(0, 'hop');
      const pairs = {};
      for (const step of [1, 2]) {
        for (const each of [game.effects, mixer]) each.update(0.37);
        pairs[step] = await game.shootEach([crowd, gltf.scene]);
      }
      return pairs;
    });
    assertAlike('spline', pairs);
  });

  test('what instances of a model go without is logged, and a disposed crowd sends no events', async () => {
    const found = await run(async (kind) => {
      const game = await newGame(kind);
      const { scene, animations } = newCharacter();
      const [fine, coarse, collider] = [4, 2, 3].map((cuts) => new THREE.Mesh(new THREE.PlaneGeometry(1, 1, cuts, 1)));
      collider.layers.set(3);
      scene
        .clear()
        .add(
          Object.assign(new THREE.LOD(), { name: 'chest' }).addLevel(fine).addLevel(coarse, 9),
          collider,
          new THREE.Sprite(),
        );
      animations[0].tracks.push(new THREE.BooleanKeyframeTrack('chest.visible', [0], [true])); // And its flag has gone.
      const crowd = game.effects.instance({ scene, animations }, 1);
      crowd.playClip(0, 'sway', { loop: false });
      const { drawn } = tally(game, () => game.renderer.render(crowd, game.camera));
      const ends = [];
      crowd.addEventListener('clipend', ({ type }) => ends.push(type));
      const joint = crowd.jointAt(0, 'chest');
      crowd.dispose();
      game.effects.update(2);
      return {
        drawn,
        ends,
        parent: joint.parent,
        logged: game.logged.map((line) => /sprite|flag.quaternion, chest.visible/.exec(line)[0]),
      };
    });
    assert.deepEqual(found, {
      drawn: [[8, 1]],
      ends: [],
      parent: null,
      logged: ['sprite', 'flag.quaternion, chest.visible'],
    });
  });

  test('the manual’s example fills a level', async () => {
    const source = stripTypeScriptTypes(readFileSync(new URL('../../examples/instances.ts', import.meta.url), 'utf8'));
    const found = await run(async (kind, source) => {
      const example = await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
      const { effects, scene } = await newGame(kind);
      const knight = newCharacter();
      ['Walk', 'Attack'].forEach((name, at) => (knight.animations[at].name = name));
      knight.scene.add(Object.assign(new THREE.Group(), { name: 'hand' }));
      const sword = new THREE.Mesh(new THREE.BoxGeometry());
      const rocks = example.addRocks(effects, scene, new THREE.IcosahedronGeometry(), new THREE.MeshBasicMaterial());
      const army = example.addArmy(effects, scene, knight, sword, await effects.load('fire'));
      const floor = example.addFloor(effects, scene, new THREE.MeshBasicMaterial());
      const clips = [0, 2.1].map((seconds) => (effects.update(seconds), army.getClipAt(7).clip.name));
      return [rocks.count, rocks.getMatrixAt(7, new THREE.Matrix4()).elements[13], ...clips, floor.state(0)];
    }, source);
    assert.deepEqual(found, [10_000, 2, 'Attack', 'Walk', 'gone']);
  });

  test('a clip, joint or model that is not there is refused by name', async () => {
    const refusals = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const crowd = effects.instance(newCharacter(), 1);
      const foreign = new THREE.AnimationClip('wag', 1, [new THREE.VectorKeyframeTrack('tail.scale', [0], [1, 1, 1])]);
      const calls = [
        () => crowd.playClip(0, 'walk'),
        () => crowd.playClip(0, foreign),
        () => crowd.playClip(0, 'sway', { fade: -1 }),
        () => crowd.playClip(0, 'sway', { loop: THREE.LoopOnce }),
        () => crowd.playClip(0, 'sway', { timeScale: 2 }),
        () => effects.instance(newCharacter().scene, 1).playClip(0, 'sway'),
        () => crowd.jointAt(0, 'hand'),
        // A file's "he.ad" is loaded as "head".
        () => crowd.jointAt(0, 'he.ad') && crowd.jointAt(0, 'tail'),
        () => effects.instance(new THREE.Group()),
        () => effects.instance(Promise.resolve()),
        () => Array.from({ length: 25 }, () => crowd.attachAt(0, 'head', new THREE.Mesh(new THREE.BoxGeometry()))),
      ];
      return Promise.all(calls.map(refusal));
    });
    const expected = [
      /\[sway, leap, jerk\], not "walk"/,
      /"wag" moves no joint/,
      /fade must be/,
      /loop must be true or false, not 2200/,
      /one of time, speed, fade, loop, not "timeScale"/,
      /the whole glTF/,
      /no joint or node named "hand"; it has .*head/,
      /named "tail"/,
      /one that has a mesh/,
      /the model must be a three.js Object3D, not a Promise; await it/,
      /^overLimit: 24 parts/,
    ];
    expected.forEach((pattern, at) => assert.match(refusals[at], pattern));
  });
}

// What an instanced mesh answers, draws and uploads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike } from './instance_pictures.js';

export function testInstanceCalls({ run, takeMessages }) {
  test('code for three.js’s InstancedMesh runs unchanged, and gets the same hits and bounds', async () => {
    const [ours, theirs] = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const made = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 5];
      return [effects.createInstancedMesh(...made), new THREE.InstancedMesh(...made)].map((mesh) => {
        mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
        for (let id = 0; id < 5; id++) mesh.setMatrixAt(id, matrixOf([0, 0, -2 * id], [0, id / 4, 0.1]));
        mesh.setColorAt(1, new THREE.Color(0.25, 0.5, 1));
        mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
        mesh.count = 3;
        mesh.computeBoundingSphere();
        mesh.translateX(0.2).updateMatrixWorld();
        const color = new THREE.Color();
        mesh.getColorAt(1, color);
        const hits = new THREE.Raycaster(new THREE.Vector3(0, 0.1, 5), new THREE.Vector3(0, 0, -1)).intersectObject(
          mesh,
        );
        const { min, max } = new THREE.Box3().setFromObject(mesh);
        const found = hits.map((hit) => [hit.instanceId, hit.object === mesh, hit.distance, hit.faceIndex, hit.uv.x]);
        return [found, ...color, ...min, ...max].flat(2).map((value) => Number(value).toFixed(4));
      });
    });
    assert.equal(theirs.length, 3 * 5 + 9);
    assert.deepEqual(ours, theirs);
  });

  test('after any changes, a view draws just those that its frustum meets, each at its level', async () => {
    const rounds = await run(async (kind) => {
      const game = await newGame(kind);
      const { camera } = game;
      const near = new THREE.BoxGeometry();
      const instances = game.effects.createInstancedMesh(near, new THREE.MeshBasicMaterial());
      game.scene.add(instances.addLevel(20, new THREE.PlaneGeometry()));
      instances.maxDistance = 40;
      const random = randomFrom(7);
      const anywhere = (reach) => [0, 0, 0].map(() => reach * (random() - 0.5));
      const living = new Map();
      return Array.from({ length: 12 }, (_, round) => {
        for (let change = 0; change < 900; change++) {
          // Some lie on one spot, which no cell can split, and some far off.
          const place = change % 8 === 0 ? [3, 2, 1] : anywhere(change === 1 ? 1e7 : 90);
          const matrix = matrixOf(place, anywhere(6), [random() < 0.2 ? -1 : 1, 1, 1 + 3 * random()]);
          const id = Math.floor(random() * instances.count);
          if (random() < 0.5 || !living.has(id)) living.set(instances.addInstance(matrix), matrix);
          else if (random() < (round > 7 ? 0.9 : 0.3)) living.delete(id) && instances.deleteInstance(id);
          else instances.setMatrixAt(id, living.get(id).copy(matrix));
        }
        camera.position.set(...anywhere(30));
        camera.lookAt(0, 0, 0);
        const { drawn } = tally(game, () => game.renderer.render(game.scene, camera));
        const frustum = new THREE.Frustum().setFromProjectionMatrix(
          camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
        );
        const distances = [...living.values()]
          .map((matrix) => near.boundingSphere.clone().applyMatrix4(matrix))
          .filter((sphere) => frustum.intersectsSphere(sphere))
          .map((sphere) => sphere.distanceToPoint(camera.position));
        return [
          [12, 2].map((triangles) => drawn.reduce((sum, [each, count]) => sum + (each === triangles ? count : 0), 0)),
          [distances.filter((each) => each < 20).length, distances.filter((each) => each >= 20 && each < 40).length],
        ];
      });
    });
    for (const [drawn, expected] of rounds) assert.deepEqual(drawn, expected);
    assert(rounds.at(-1)[0].every((count) => count > 10));
  });

  test('a frame uploads only what changed, and a shadow map draws only what it meets', async () => {
    const frames = await run(async (kind) => {
      const game = await newSquare(kind);
      const instances = withShadows(
        game.effects.createInstancedMesh(new THREE.PlaneGeometry(0.1, 0.1), new THREE.MeshBasicMaterial()),
      );
      for (let id = 0; id < 40_000; id++) instances.addInstance(matrixOf([(id % 200) - 100, 1, id / 200 - 100]));
      game.scene.add(instances);
      const frame = (change) => {
        change?.();
        game.effects.update(0.1);
        return tally(game, () => game.renderer.render(game.scene, game.camera));
      };
      frame();
      return {
        still: frame(),
        moved: frame(() => [7, 30_000].forEach((id) => instances.setMatrixAt(id, matrixOf([500, 0, id])))),
        started: frame(() => instances.tween(9, { scale: 2 })),
        tweening: frame(),
      };
    });
    const [[, inShadow], [, inView]] = frames.still.drawn;
    assert(inShadow > 50 && inShadow < 500 && inView > 500 && inView < 4000, `${frames.still.drawn}`);
    assert.deepEqual([frames.still.bytes, frames.tweening.bytes, frames.moved.bytes], [0, 0, 256]);
    assert(frames.started.bytes > 0 && frames.started.bytes <= 384, `${frames.started.bytes}`);
  });

  test('tweens go as those of Brazier’s own scenery do, and their ends are events', async () => {
    const { worst, ends, scale } = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const scenery = await effects.world.scenery();
      const mesh = effects.addGeometry(new THREE.BoxGeometry());
      const instances = effects.createInstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
      const families = 'quad cubic quart quint sine circ expo back elastic bounce'.split(' ');
      const easings = ['linear', ...families.flatMap((name) => [`${name}In`, `${name}Out`, `${name}InOut`])];
      const rotation = new THREE.Quaternion(0.5, 0.1, 0.3, 0.8).normalize();
      const own = easings.map((easing, id) => {
        const tween = {
          position: [1, 2, 3],
          rotation,
          scale: [2, 1, 3],
          easing,
          relative: id % 2 === 0,
          pulse: id % 3 === 0,
          delay: (id % 5) / 8 - 0.25,
        };
        const instance = scenery.add({ mesh, position: [id, 0, 0], rotation: [0, 0.6, 0, 0.8] });
        scenery.tween(instance, tween);
        const matrix = new THREE.Matrix4()
          .makeRotationFromQuaternion(new THREE.Quaternion(0, 0.6, 0, 0.8))
          .setPosition(id, 0, 0);
        instances.tween(instances.addInstance(matrix), tween);
        return instance;
      });
      const ends = [];
      instances.addEventListener('tweenend', ({ instanceId, tween }) => ends.push([instanceId, tween]));
      let worst = 0;
      for (let step = 0; step < 12; step++) {
        if (step === 4) {
          for (const id of [1, 3]) scenery.stopTweens(own[id]);
          instances.stopTweens([1, 3]);
          scenery.tween(own[2], { position: [0, 0, 0], duration: 9 });
          instances.tween(2, { position: [0, 0, 0], duration: 9 });
          effects.world.setTimeScale(2);
        }
        effects.update(3 / 32);
        own.forEach((instance, id) => {
          const { position, rotation, scale } = scenery.get(instance);
          const expected = new THREE.Matrix4().compose(
            position,
            new THREE.Quaternion(...Object.values(rotation)),
            scale,
          );
          const { elements } = instances.getMatrixAt(id, new THREE.Matrix4());
          worst = Math.max(worst, ...elements.map((each, at) => Math.abs(each - expected.elements[at])));
        });
      }
      // One that has shrunk to nothing grows again as it was turned.
      instances.tween(1, { scale: 0, duration: 0 });
      const before = instances.getMatrixAt(4, new THREE.Matrix4());
      for (const scale of [0, [2, 1, 3]]) {
        instances.tween(4, { scale, duration: 0.1 });
        effects.update(0.1);
      }
      const { elements } = instances.getMatrixAt(4, new THREE.Matrix4());
      return { worst, ends, scale: Math.max(...elements.map((each, at) => Math.abs(each - before.elements[at]))) };
    });
    assert(worst < 1e-3 && scale < 1e-4, `${worst} and ${scale}`);
    const arrived = Array.from({ length: 31 }, (_, id) => [id, id + 1]).filter(([id]) => id % 3 !== 0 && id !== 1);
    assert.deepEqual(
      ends.slice(0, -3).sort(([a], [b]) => a - b),
      arrived,
    );
  });

  test('a level without a geometry is simplified, and looks the same from there', async () => {
    const { triangles, pairs } = await run(async (kind) => {
      const game = await newSquare(kind);
      const made = [new THREE.SphereGeometry(1, 128, 64), new THREE.MeshLambertMaterial(), 1];
      const instances = game.effects.createInstancedMesh(...made).addLevel(6);
      const pairs = { ball: await game.shootEach([instances, new THREE.Mesh(...made)]) };
      const { drawn } = tally(game, () => game.renderer.render(game.scene.add(instances), game.camera));
      return { triangles: drawn[0][0], pairs };
    });
    assert(triangles > 100 && triangles < 2500, `${triangles} of 16,128`);
    assertAlike('simplified', pairs);
  });

  test('a walk of the scene sets and compiles its materials, each camera of an array sees it, and all is freed', async () => {
    const { pairs, ...counts } = await run(async (kind) => {
      const game = await newSquare(kind);
      const { renderer, scene, camera } = game;
      const geometry = new THREE.BoxGeometry();
      const [instances, plain] = [
        game.effects.createInstancedMesh(geometry, new THREE.MeshBasicMaterial()),
        new THREE.Group(),
      ];
      for (const matrix of places)
        placed(plain, new THREE.Mesh(geometry), instances.getMatrixAt(instances.addInstance(matrix), matrix.clone()));
      const paint = new THREE.MeshPhongMaterial();
      for (const each of [instances, plain]) {
        each.traverse((object) => object.isMesh && (object.material = paint));
        each.traverse((object) => object.material?.color.set(0xff8000));
      }
      await game.shootEach([plain]);
      const held = () => [renderer.info.memory.textures, renderer.info.programs.length];
      const before = held();
      renderer.compile(instances, camera, scene);
      const compiled = held()[1];
      const pairs = { walked: await game.shootEach([instances, plain]) };
      const drawn = held();

      const eyes = [-3, 3].map((x, at) =>
        Object.assign(camera.clone().translateX(x), { viewport: new THREE.Vector4(120 * at, 0, 120, 180) }),
      );
      for (const eye of eyes) eye.updateMatrixWorld();
      plain.traverse((object) => (object.frustumCulled = false));
      pairs.array = await game.shootEach([instances, plain], () => renderer.render(scene, new THREE.ArrayCamera(eyes)));
      instances.dispose();
      return {
        pairs,

        compiled: [compiled, drawn[1]],
        textures: drawn[0] - before[0],
        held: [held(), before],
      };
    });
    assertAlike('walked', pairs);
    assert.deepEqual([counts.textures, counts.compiled[0], counts.held[0]], [3, counts.compiled[1], counts.held[1]]);
  });

  test('they come back with a lost context, with what changed meanwhile', async () => {
    const pairs = await run(async (kind) => {
      const game = await newSquare(kind);
      const { renderer } = game;
      const made = [new THREE.BoxGeometry(), new THREE.MeshNormalMaterial(), 1];
      const [instances, plain] = [game.effects.createInstancedMesh(...made), new THREE.Mesh(...made)];
      const pairs = { before: await game.shootEach([instances, plain]) };
      const after = (type, action) =>
        new Promise((resolve) => {
          renderer.domElement.addEventListener(type, () => setTimeout(resolve));
          action();
        });
      await after('webglcontextlost', () => renderer.forceContextLoss());
      instances.setMatrixAt(0, matrixOf(plain.position.set(2, 1, 0)));
      await game.shootEach([instances]);
      await after('webglcontextrestored', () => renderer.forceContextRestore());
      pairs.after = await game.shootEach([instances, plain]);
      // Its tables grow, and to free the old ones must not trouble the new context.
      instances.count = 100;
      await game.shootEach([instances]);
      return pairs;
    });
    assertAlike('restored', pairs);
    assert(takeMessages().every((message) => /context.*(lost|restored)/i.test(message)));
  });

  test('bad calls are refused by name, and change nothing', async () => {
    const { refusals, count } = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const geometry = new THREE.BoxGeometry();
      const instances = effects.createInstancedMesh(geometry, new THREE.MeshBasicMaterial(), 2);
      instances.deleteInstance(1);
      instances.setValueAt(0, 'glow', 1);
      const calls = [
        () => effects.createInstancedMesh(geometry),
        () => instances.setMatrixAt(1, new THREE.Matrix4()),
        () => instances.setMatrixAt(5, matrixOf([NaN, 0, 0])),
        () => instances.setMatrixAt(0.5, new THREE.Matrix4()),
        () => instances.setMatrixAt(1e9, new THREE.Matrix4()),
        () => instances.addInstance(new THREE.Vector3()),
        () => instances.setValueAt(0, 'glow', [1, 2]),
        () => instances.setValueAt(0, 'a b', 1),
        () => instances.tween([0, 1], { scale: 2 }),
        () => instances.tween(0, { scale: 2, easing: 'soft' }),
        () => instances.tween(0, { positon: [1, 2, 3] }),
        () => instances.tween(0, { scale: 2, pulse: 1 }),
        () => effects.createTileFloor({ material: instances.material, colums: 2 }),
        () => effects.batch(new THREE.Group(), { isStatic: true }),
        () => instances.instanceMatrix.array,
      ];
      return { refusals: await Promise.all(calls.map(refusal)), count: instances.count };
    });
    const expected = [
      /^badArgument: the material must be a three.js Material, not undefined/,
      /^staleHandle: there is no instance 1/,
      /^badArgument: the matrix must be finite/,
      /^badArgument: an instance must be a whole number/,
      /^overLimit: there is room for 2796202 /,
      /^badArgument: the matrix must be a three.js Matrix4/,
      /^badArgument: the value "glow" must be 1 long/,
      /^badArgument: a value's name/,
      /^staleHandle: there is no instance 1/,
      /^badArgument: easing .* not "soft"/,
      /^badArgument: an option must be one of position, .* not "positon"/,
      /^badArgument: pulse must be true or false, not 1/,
      /^badArgument: an option .* not "colums"/,
      /^badArgument: an option .* not "isStatic"/,
      /^badArgument: .*call setMatrixAt/,
    ];
    expected.forEach((pattern, at) => assert.match(refusals[at], pattern));
    assert.equal(count, 2);
  });
}

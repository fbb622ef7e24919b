// Instances that Brazier makes for a game: of a scene's repeated meshes, and for a floor.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike } from './instance_pictures.js';

export function testBatches({ run }) {
  for (const isStatic of [false, true]) {
    test(`a ${isStatic ? 'static ' : ''}batch looks the same in fewer draws, and its meshes can be clicked and changed`, async () => {
      const { pairs, ...found } = await run(async (kind, isStatic) => {
        const game = await newSquare(kind);
        const [geometry, paint, lit] = [
          new THREE.BoxGeometry(),
          new THREE.MeshLambertMaterial(),
          new THREE.MeshBasicMaterial({ color: 0xff0000 }),
        ];
        const [town, plain] = [0, 1].map(() => {
          const group = new THREE.Group().rotateY(0.2);
          places.forEach((matrix, id) => (placed(group, new THREE.Mesh(geometry, paint), matrix).name = `crate ${id}`));
          group.getObjectByName('crate 3').add(new THREE.Mesh(new THREE.ConeGeometry(), paint).translateY(1));
          return withShadows(group);
        });
        const [ours, theirs] = [town, plain].map((group) =>
          places.map((_, id) => group.getObjectByName(`crate ${id}`)),
        );
        const batch = game.effects.batch(town, { static: isStatic });
        const calls = [];
        const shoot = () =>
          game.shootEach([town, plain], () => {
            game.renderer.render(game.scene, game.camera);
            calls.push(game.renderer.info.render.calls);
          });
        const pairs = { batched: await shoot() };
        const clicked = [town, plain].map((group) =>
          [1, 3].flatMap((id) => {
            const above = theirs[id].getWorldPosition(new THREE.Vector3()).setY(9);
            const hits = new THREE.Raycaster(above, new THREE.Vector3(0, -1, 0)).intersectObject(group);
            return hits
              .filter(({ object }) => object.name)
              .map(({ object, distance }) => [object.name, distance.toFixed(3), Boolean(object.parent)]);
          }),
        );
        for (const meshes of [ours, theirs]) {
          meshes[0].position.y += 1;
          meshes[1].parent.visible = false;
          meshes[2].material = lit;
          if (isStatic) meshes[4].visible = false;
          else meshes[4].removeFromParent();
        }
        if (isStatic) for (const mesh of ours) batch.refresh(mesh);
        pairs.changed = await shoot();
        const { size } = batch;
        batch.dispose();
        for (const meshes of [ours, theirs]) meshes[1].parent.visible = true;
        return { pairs: { ...pairs, disposed: await shoot() }, calls, clicked, size };
      }, isStatic);
      assertAlike(`batch-${isStatic}`, pairs);
      assert.equal(found.size, 5);
      assert(found.calls[0] < found.calls[1] && found.calls[4] === found.calls[5], `${found.calls}`);
      assert.deepEqual(found.clicked[0], found.clicked[1]);
      assert.deepEqual(new Set(found.clicked[0].map(([name]) => name)), new Set(['crate 1', 'crate 3']));
    });
  }

  test('a batched mesh draws itself whenever its batch cannot', async () => {
    const drawn = await run(async (kind) => {
      const game = await newGame(kind);
      const made = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
      const meshes = [0, 1, 2].map(() => new THREE.Mesh(...made));
      const group = new THREE.Group().add(...meshes);
      const batch = game.effects.batch(group);
      game.scene.add(group);
      const steps = [
        () => undefined,
        () => batch.setBatched(meshes[0], false),
        () => (meshes[1].onBeforeRender = () => undefined),
        () => game.scene.remove(group).add(meshes[2]),
        () => game.scene.add(group.add(meshes[2])),
        () => group.clear().add(...meshes),
      ];
      return steps.map((step) => {
        step();
        for (const frames of [1, 1]) game.effects.update(frames / 60);
        game.renderer.render(game.scene, game.camera);
        return [meshes.filter(({ isMesh }) => isMesh).length, game.renderer.info.render.triangles / 12].join(' of ');
      });
    });
    assert.deepEqual(drawn, ['0 of 3', '1 of 3', '2 of 3', '3 of 1', '2 of 3', '3 of 3']);
  });

  test('a floor in the game’s material falls as Brazier’s own does', async () => {
    const { logs, hits, dust } = await run(async (kind) => {
      const { effects } = await newGame(kind);
      const scenery = await effects.world.scenery();
      const options = { columns: 13, rows: 9, size: 2 };
      const puff = await effects.load(effectFile({ emit: { bursts: [{ count: 1 }] }, life: 5 }));
      const ours = effects.createTileFloor({ ...options, material: new THREE.MeshBasicMaterial(), dust: puff });
      const floors = [ours, scenery.createTileFloor(options)];
      const logs = [[], []];
      const each = (action) => floors.forEach((floor, at) => logs[at].push(action(floor)));
      const states = (floor) => Array.from({ length: floor.count }, (_, tile) => floor.state(tile)).join();
      const heightAt = (tile) => {
        const ray = new THREE.Raycaster(ours.positionOf(tile).setY(5), new THREE.Vector3(0, -1, 0));
        return [ray.intersectObject(ours)[0]?.point.y, scenery.pick(ray.ray)?.point.y].map((y) => y?.toFixed(2));
      };
      const hits = [];
      let dust;
      for (let round = 0; round < 12; round++) {
        if (round % 4 === 0) each((floor) => [...floor.quake({ inner: 7, seed: 4e9 + round, delay: round / -16 })]);
        if (round === 1) each((floor) => floor.restore([0, 1]));
        if (round === 10) each((floor) => floor.restoreAll());
        effects.update(0.3125);
        each(states);
        hits.push(heightAt(2));
        if (round === 3) dust = [effects.world.readParticles().length, logs[0][0].length - 2];
      }
      each((floor) => [floor.tileAt([3.1, 0, -7]), floor.tileAt([13.5, 0, 0])]);
      return { logs, hits, dust };
    });
    assert.deepEqual(logs[0], logs[1]);
    for (const state of ['solid', 'doomed', 'dropping', 'gone']) assert(logs[0].join().includes(state));
    for (const [ours, theirs] of hits) assert(ours === theirs || Math.abs(ours - theirs) < 0.02, `${hits}`);
    assert(new Set(hits.map(([ours]) => ours)).size >= 4, `${hits}`);
    assert.equal(...dust);
  });
}

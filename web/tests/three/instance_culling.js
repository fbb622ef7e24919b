// What the GPU leaves out, and that no picture shows it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAlike } from './instance_pictures.js';

export function testGpuCulling({ name, run }) {
  for (const [label, settings] of Object.entries({
    'MSAA and reversed depth': { antialias: true, reversedDepthBuffer: true },
    'a stencil and no target between': { stencil: true, outputColorSpace: 'srgb-linear' },
  })) {
    test(`${name}, ${label}: hidden instances are left out, and none appears late`, async () => {
      const { pairs, counts } = await run(async (kind, settings) => {
        const game = await newSquare(kind, { settings });
        const { renderer, camera } = game;
        const [ball, coarse] = [new THREE.IcosahedronGeometry(0.08, 2), new THREE.OctahedronGeometry(0.08)];
        const material = new THREE.MeshLambertMaterial();
        const random = randomFrom(1);
        // The second has too few in each set for the GPU to cull them.
        const [field, sets] = [new THREE.Group(), new THREE.Group()];
        for (const [group, size] of [
          [field, 2000],
          [sets, 500],
        ]) {
          for (let made = 0; made < 2000; made += size)
            group.add(game.effects.createInstancedMesh(ball, material).addLevel(11, coarse));
        }
        for (let id = 0; id < 2000; id++) {
          const place = [40 * random() - 20, 0.1 + random(), -6 * random()];
          const matrix = matrixOf(
            id % 4 === 0 ? place : [place[0] / 8, place[1], place[2]],
            [0, id, 0],
            [id % 7 ? 1 : -1, 1, 1],
          );
          for (const instances of [field.children[0], sets.children[id % 4]])
            instances.setColorAt(instances.addInstance(matrix), new THREE.Color().setHSL(id / 50, 1, 0.5));
        }
        for (const each of [field, sets]) each.traverse((object) => (object.castShadow = true));
        const wall = game.effects.createInstancedMesh(new THREE.BoxGeometry(4, 8, 0.2), material);
        wall.addInstance(matrixOf([0, 0, 2]));
        game.scene.add(wall);

        const counts = {};
        const pairs = {};
        const shoot = async (label) => {
          const drawn = watchIndirectDraws(renderer, camera);
          pairs[label] = await game.shootEach([field, sets]);
          counts[label] = await drawn();
        };
        for (let frame = 0; frame < 5; frame++) await game.shootEach([field]);
        await shoot('walled');
        wall.setVisibleAt(0, false);
        await shoot('opened');
        camera.position.x += 3;
        await shoot('moved');
        field.children[0].occlusionCulled = false;
        wall.setVisibleAt(0, true);
        await shoot('unoccluded');
        return { pairs, counts };
      }, settings);
      assertAlike(`occlusion-${label}`, pairs);
      const { walled, opened, unoccluded } = counts;
      assert(walled.early > 0 && walled.early < 400 && walled.late === 0, JSON.stringify(counts));
      assert(opened.early === walled.early && opened.late > 1200 && opened.late < 1800, JSON.stringify(counts));
      assert(unoccluded.early > 1500 && unoccluded.early < 1900 && unoccluded.late === 0, JSON.stringify(counts));
    });
  }
}

// A play on an object behaves as its child would, and takes what three.js's users have in hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { picture } from '../pictures.js';
import { assertNear, colorAt } from './probes.js';

export function testFollowing({ run }) {
  test('a play follows its object, costs nothing while that rests, and lives out its life when that leaves', async () => {
    const result = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const [arm, hand] = [new THREE.Group(), new THREE.Group().translateX(1)];
      scene.add(arm.add(hand));
      const play = effects.playOn(hand, await effects.load('fire'), { position: [0, 1, 0] });
      arm.rotateZ(Math.PI / 2).scale.setScalar(2);
      effects.update(0.1);
      const { position, scale } = play.inspect().transform;
      let moves = 0;
      play.move = () => ++moves;
      effects.update(0.1);
      arm.removeFromParent();
      effects.update(0.1);
      const lingers = !play.finished;
      effects.update(5);
      return { pose: [position.x, position.y, scale].map(Math.round), moves, lingers, finished: play.finished };
    });
    assert.deepEqual(result, { pose: [-2, 2, 2], moves: 0, lingers: true, finished: true });
  });

  test('a loop that would show nothing is told of once, and a good one is not', async () => {
    const [good, still, outside, hasty] = await run(async (kind) => {
      const logOf = async (frame) => {
        const game = await newGame(kind);
        await game.play(square(), { position: [0, 0, 99] });
        for (let count = 0; count < 250; count++)
          frame(game.effects, () => game.renderer.render(game.scene, game.camera), count);
        return game.logged.join('\n');
      };
      return [
        await logOf((effects, draw, count) => [effects.update(count % 100 === 0 ? 0.02 : 60), count > 200 && draw()]),
        await logOf((effects, draw) => draw()),
        await logOf((effects, draw, count) => (count < 3 ? draw() : effects.removeFromParent().update(0.02))),
        await logOf((effects) => effects.update(16)),
      ];
    });
    assert.equal(good, '');
    assert.match(still, /^time stands still[^\n]*$/);
    assert.match(outside, /^[^\n]*scene.add\(brazier\)$/);
    assert.match(hasty, /^[^\n]*not milliseconds[^\n]*$/);
  });

  test('a parameter that is given as an option is sent to its place', async () => {
    const refusals = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const effect = await effects.load({ ...square(), parameters: { length: 1, tint: '#fff' } });
      const calls = [
        () => effect.play({ length: 2 }),
        () => effects.playOn(scene, effect, { tint: 'red' }),
        () => effect.play({ width: 2 }),
      ];
      return Promise.all(calls.map(refusal));
    });
    assert.match(refusals[0], /"length" is a parameter/);
    assert.match(refusals[1], /"tint" is a parameter/);
    assert.match(refusals[2], /options has no "width"/);
  });

  test('births on a model follow its bones and its rigid parts, wherever the play is', async () => {
    const result = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const speck = () => new THREE.PlaneGeometry(0.002, 0.002);
      const [hip, knee, hero] = [new THREE.Bone(), new THREE.Bone().translateY(1), new THREE.Group()];
      const skin = new THREE.SkinnedMesh(speck().translate(0, 2, 0));
      const each = (values) => [...values, ...values, ...values, ...values];
      skin.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(each([1, 0, 0, 0]), 4));
      skin.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(each([0.75, 0.25, 0, 0]), 4));
      const [hat, spare] = [new THREE.Mesh(speck()).translateX(0.5), new THREE.Mesh(speck())];
      spare.visible = false;
      scene.add(hero.add(skin, spare, hip.add(knee.add(hat))).translateZ(3)).updateMatrixWorld();
      skin.bind(new THREE.Skeleton([hip, knee]));
      const shape = {
        type: 'mesh',
        positions: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
        ],
      };
      const effect = await effects.load(square({}, { emit: { rate: 2000 }, life: 0.02, space: 'world', shape }));
      effects.playOn(hero, effect, { surface: hero, position: [0, 1, 0], scale: 2, inheritRotation: false });

      knee.rotateZ(1);
      hero.rotateY(0.5).translateX(2).scale.setScalar(1.5);
      for (let frame = 0; frame < 2; frame++) effects.update(0.1);
      scene.updateMatrixWorld();
      const wanted = [
        skin.localToWorld(skin.getVertexPosition(0, new THREE.Vector3())),
        hat.getWorldPosition(new THREE.Vector3()),
      ];
      const particles = effects.world.readParticles();
      const near = wanted.map((place) => particles.filter(({ position }) => place.distanceTo(position) < 0.01).length);
      return { near, all: particles.length };
    });
    assert.equal(result.near[0] + result.near[1], result.all);
    assert(Math.min(...result.near) > 8, String(result.near));
  });

  test('births on a model are even and outward, in metres, and only where its parts now are', async () => {
    const result = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const shape = {
        type: 'mesh',
        positions: [
          [0, 0, 0],
          [1, 0, 0],
          [0, 1, 0],
        ],
      };
      const load = (more) =>
        effects.load(square({}, { emit: { rate: 8000 }, life: 0.1, space: 'world', shape, ...more }));
      const [still, outward] = [await load(), await load({ motion: { speed: 1 } })];
      const cube = new THREE.BoxGeometry();
      const part = (x, ...scale) => {
        const mesh = new THREE.Mesh(cube).translateX(x);
        mesh.scale.set(...scale);
        return mesh;
      };
      /** The share of the particles that pass a test, after a change to a model of these parts. */
      const share = (parts, holds, { effect = still, change, on } = {}) => {
        const model = new THREE.Group().add(...parts);
        scene.add(model);
        const play = effects.playOn(on ?? model, effect, { surface: model, seed: 1 });
        effects.update(0.1);
        change?.(model);
        effects.update(0.1);
        if (!on) effects.update(0.1);
        const particles = effects.world.readParticles();
        play.stop('now');
        return Math.round((10 * particles.filter(({ position }) => holds(position)).length) / particles.length) / 10;
      };
      const isFar = ({ x }) => x > 5;
      const pair = () => [part(0, 1, 1, 1), part(10, 1, 1, 1)];
      const jump = (model) => effects.jumped(model.translateX(100));
      const shares = {
        small: share([part(0, 2, 2, 2), part(10, 0.1, 0.1, 0.1)], isFar),
        large: share([part(0, 0.1, 0.1, 0.1), part(10, 2, 2, 2)], isFar),
        ends: share([part(0, 4, 0.1, 0.1)], ({ x }) => Math.abs(x) > 1.999),
        mirrored: share([part(0, -1, 1, 1)], ({ x, y, z }) => Math.max(...[x, y, z].map(Math.abs)) < 0.499, {
          effect: outward,
        }),
        pair: share(pair(), isFar),
        hidden: share(pair(), isFar, { change: (model) => (model.children[1].visible = false) }),
        removed: share(pair(), isFar, { change: (model) => model.children[1].removeFromParent() }),
        streak: share([part(0, 1, 1, 1)], ({ x }) => x > 1 && x < 99, { change: jump, on: scene }),
      };
      cube.translate(10, 0, 0);
      shares.edited = share([part(0, 1, 1, 1)], isFar);

      const inCentimetres = part(0, 0.01, 0.01, 0.01);
      scene.add(inCentimetres);
      const play = effects.playOn(inCentimetres, still, { surface: inCentimetres });
      const { scale } = play.inspect().transform;
      play.stop('now');
      const refuse = (model) => refusal(() => effects.playOn(scene, still, { surface: model }));
      const lost = await refuse(part(NaN, 1, 1, 1));
      const crowd = Object.assign(new THREE.Group(), { name: 'crowd' });
      const many = await refuse(crowd.add(...Array.from({ length: 1025 }, () => part(0, 1, 1, 1))));
      effects.update(0);
      return { shares, scale, lost, many, plays: effects.world.activity().plays };
    });
    assert.deepEqual(result.shares, {
      small: 0,
      large: 1,
      ends: 0,
      mirrored: 0,
      pair: 0.5,
      hidden: 0,
      removed: 0,
      streak: 0,
      edited: 1,
    });
    assert.deepEqual([result.scale, result.plays], [1, 0]);
    assert.match(result.lost, /not finite/);
    assert.match(result.many, /^overLimit: the surface "crowd" has 1025 joints/);
  });

  test('it shows only while its object is visible and in this scene, and comes back with it from a pool', async () => {
    const counts = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const [hero, hand] = [new THREE.Group(), new THREE.Group()];
      const play = effects.playOn(hand, await effects.load('fire'));
      const after = (change, seconds = 0.01) => {
        change();
        for (const step of [seconds, 0, 0]) effects.update(step);
        return effects.world.readParticles().length;
      };
      return {
        beforeItIsAdded: after(() => hero.add(hand)),
        added: after(() => scene.add(hero)),
        hidden: after(() => (hero.visible = false)),
        hiddenByTheGameToo: after(() => play.hide() && (hero.visible = true)),
        shown: after(() => play.hide(false)),
        elsewhere: after(() => new THREE.Scene().add(hero)),
        back: after(() => scene.add(hero)),
        pooled: after(() => hero.removeFromParent() && effects.update(0), 9),
        reused: after(() => scene.add(hero)),
        stoppedInThePool: after(
          () => hero.removeFromParent() && !effects.update(0) && play.stop('gently') && scene.add(hero),
          9,
        ),
        plays: effects.world.activity().plays,
      };
    });
    const [none, all] = [0, 28];
    assert.deepEqual(counts, {
      ...{ beforeItIsAdded: none, added: all, hidden: none, hiddenByTheGameToo: none, shown: all, elsewhere: none },
      ...{ back: all, pooled: none, reused: all, stoppedInThePool: none, plays: 0 },
    });
  });

  test('the play of an object that has been thrown away is freed', async () => {
    const plays = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const fire = await effects.load('fire');
      (() => {
        const missile = new THREE.Group();
        scene.add(missile);
        effects.playOn(missile, fire);
        missile.removeFromParent();
        effects.playOn(new THREE.Group(), fire);
      })();
      effects.update(0);
      effects.update(9);
      const before = effects.world.activity().plays;
      await gc({ type: 'major', execution: 'async' });
      await gc({ type: 'major', execution: 'async' });
      await settle();
      effects.update(0);
      return [before, effects.world.activity().plays];
    });
    assert.deepEqual(plays, [2, 0]);
  });

  test('a mirrored object’s jet is mirrored, and a torch on a tiny bone can rise at its own size', async () => {
    const places = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const jet = await effects.load(effectFile({ emit: { count: 1 }, size: 1, position: [1, 2, 0] }));
      const on = (object, options) => {
        scene.add(object);
        const play = effects.playOn(object, jet, options);
        const [{ position, size }] = effects.world.readParticles();
        play.stop();
        return [position.x, position.y, size.x].map((value) => Math.round(100 * value) / 100 + 0);
      };
      const mirrored = new THREE.Group();
      mirrored.scale.x = -1;
      const bone = new THREE.Bone().rotateZ(Math.PI / 2);
      bone.scale.setScalar(0.01);
      return [
        on(mirrored),
        on(mirrored, { inheritScale: false }),
        on(bone),
        on(bone, { inheritScale: false }),
        on(bone, { inheritRotation: false, position: [100, 0, 0] }),
        on(bone, { inheritRotation: false, inheritScale: false, position: [3, 0, 0] }),
      ];
    });
    assert.deepEqual(places, [
      [-1, 2, 1],
      [-1, 2, 1],
      [-0.02, 0.01, 0.01],
      [-2, 1, 1],
      [0.01, 1.02, 0.01],
      [1, 5, 1],
    ]);
  });

  test('a follower takes each axis of its object’s scale, and the adapter outlasts the end of all plays', async () => {
    const result = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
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

  test('a jump takes an object’s children along, and an object that is nowhere stops no other', async () => {
    const result = await run(async (kind) => {
      const { effects, scene, logged } = await newGame(kind);
      const [lost, player, hand] = [new THREE.Group(), new THREE.Group(), new THREE.Group()];
      scene.add(lost, player.add(hand));
      const fire = await effects.load('fire');
      effects.playOn(lost, fire);
      const trail = effects.playOn(hand, await effects.load(effectFile({ emit: { perMetre: 10 }, life: 9 })));
      effects.update(0.5);
      effects.jumped(player.translateX(50));
      lost.position.x = NaN;
      for (const step of [1, 2]) effects.update(player.translateX(step) && 0.5);
      const places = trail.readParticles().map(({ position }) => position.x);
      return {
        count: places.length,
        ends: [Math.min(...places), Math.max(...places)].map(Math.round),
        warnings: logged.length,
      };
    });
    assert(Math.abs(result.count - 30) <= 1, `${result.count} were born on the way`);
    assert.deepEqual([result.ends, result.warnings], [[50, 53], 1]);
  });

  test('thousands of followers all arrive, past any that have ended', async () => {
    const misplaced = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const effect = await effects.load(square());
      const groups = [scene, new THREE.Group().translateY(3).rotateZ(1)];
      scene.add(groups[1]);
      const pairs = Array.from({ length: 2500 }, (_, number) => {
        const object = new THREE.Object3D();
        groups[Number(number % 7 === 0)].add(object);
        return [object, effects.playOn(object, effect)];
      });
      for (const number of [0, 1023, 1024, 2499]) pairs[number][1].stop();
      pairs.forEach(([object], number) => object.translateX(number / 100));
      effects.update(0.1);
      const place = new THREE.Vector3();
      return pairs.flatMap(([object, play], number) =>
        object.getWorldPosition(place).distanceTo(play.inspect()?.transform.position ?? { x: NaN }) < 1e-4
          ? []
          : number,
      );
    });
    assert.deepEqual(misplaced, [0, 1023, 1024, 2499]);
  });

  test('a play takes an Euler, a Matrix4, a direction and a colour’s name', async () => {
    const { errors, color, refusals } = await run(async (kind) => {
      const { effects, scene } = await newGame(kind);
      const point = new THREE.Vector3(1, 2, 3);
      const effect = await effects.load({
        ...effectFile({ emit: { count: 1 }, position: point.toArray(), color: 'tint' }),
        parameters: { tint: '#ffffff' },
      });
      const only = (play) => [effects.world.readParticles()[0], play.stop()][0];
      const errors = [];
      const expect = (play, matrix) => errors.push(point.clone().applyMatrix4(matrix).distanceTo(only(play).position));
      for (let trial = 0; trial < 48; trial++) {
        const order = ['XYZ', 'YXZ', 'ZXY', 'ZYX', 'YZX', 'XZY'][trial % 6];
        const rotation = new THREE.Euler(trial, 2.3 * trial, -0.7 * trial, order);
        const turn = new THREE.Matrix4().makeRotationFromEuler(rotation);
        const matrix = turn
          .clone()
          .scale(new THREE.Vector3(2, trial % 2 ? -1 : 1, 0.5))
          .setPosition(4, 5, 6);
        const direction = new THREE.Vector3(0, trial === 0 ? -3 : 3, 0).applyEuler(rotation);
        const aimed = new THREE.Quaternion().setFromUnitVectors(
          new THREE.Vector3(0, 1, 0),
          direction.clone().normalize(),
        );
        expect(effect.play({ rotation }), turn);
        expect(effect.play({ matrix }), matrix);
        expect(effects.playOn(scene, effect, { matrix }), matrix);
        const moved = effect.play();
        moved.teleport(matrix);
        moved.seek(0);
        expect(moved, matrix);
        if (trial > 0) expect(effect.play({ direction }), new THREE.Matrix4().makeRotationFromQuaternion(aimed));
        else errors.push(only(effect.play({ direction })).position.y + 2);
      }
      return {
        errors,
        color: only(effect.play({ parameters: { tint: 'darkorange' } })).color,
        refusals: [
          await refusal(() => effect.play({ parameters: { tint: 'ornage' } })),
          await refusal(() => effect.play({ direction: [0, 0, 0] })),
          await refusal(() => effect.play({ matrix: new THREE.Matrix4(), position: point })),
        ],
      };
    });
    assert(
      errors.every((error) => Math.abs(error) < 1e-3),
      `${errors}`,
    );
    assert.deepEqual(
      [color.r, color.g, color.b].map((part) => Math.round(255 * part)),
      [255, 140, 0],
    );
    [
      /must be a colour such as .*, not "ornage"/,
      /direction must be a vector with some length/,
      /matrix must be given without/,
    ].forEach((pattern, at) => assert.match(refusals[at], pattern));
  });

  test('a game that measures, copies, exports or clears its scene meets nothing of Brazier’s', async () => {
    const { png, ...result } = await run(async (kind) => {
      const { effects, scene, play, shoot } = await newGame(kind);
      const [{ clone }, { GLTFExporter }] = await Promise.all([
        import('three/addons/utils/SkeletonUtils.js'),
        import('three/addons/exporters/GLTFExporter.js'),
      ]);
      scene.add(slab([50, 0, 0], [2, 2], {}));
      await play(square());
      await shoot();
      const { meshes, extensions } = await new GLTFExporter().parseAsync(scene);
      const walked = [
        new THREE.Box3().setFromObject(scene, true).min.x,
        clone(scene).children.length,
        meshes.length,
        extensions ?? null,
      ];
      effects.clear();
      return { walked, png: await shoot() };
    });
    assert.deepEqual(result, { walked: [49, 2, 1, null] });
    assertNear(colorAt(picture('three-cleared', png), 0, 0), [255, 0, 0]);
  });

  test('instanced glass is sorted by its instances from its first frame', async () => {
    const png = await run(async (kind) => {
      const { scene, play, shoot } = await newGame(kind);
      const { geometry, material } = slab([0, 0, 0], [1, 1], {
        color: 0x0000ff,
        transparent: true,
        opacity: 0.5,
        depthWrite: false,
      });
      const glass = new THREE.InstancedMesh(geometry, material, 1).translateZ(-1);
      glass.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 0, 1.3));
      scene.add(glass);
      await play(square());
      return shoot();
    });
    assertNear(colorAt(picture('three-instanced-glass', png), 0, 0), [128, 0, 128]);
  });

  test('a wrong argument is named', async () => {
    const refusals = await run(async (kind) => {
      const [{ effects, scene, play, shoot }, other] = [await newGame(kind), await newGame(kind)];
      const [fire, foreign] = [await effects.load('fire'), await other.effects.load('fire')];
      await play('fire');
      effects.drawOptions = { colorSpace: 'srgb' };
      const actions = [
        () => effects.playOn(null, fire),
        () => effects.playOn(scene, 'fire'),
        () => effects.playOn(scene, foreign),
        () => effects.addGeometry(scene),
        shoot,
      ];
      return Promise.all(actions.map(refusal));
    });
    assert.deepEqual(
      refusals.map((text) => /^badArgument: (.*) must be/.exec(text)?.[1]),
      ['the object', 'the effect', 'the effect', 'the geometry', 'colorSpace'],
    );
  });
}

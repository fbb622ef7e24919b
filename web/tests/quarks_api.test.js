// brazier/quarks in Node.js: its calls beside those of three.quarks, what it loads, and what it refuses.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { memoryInUse } from 'brazier/cpu';
import * as ours from 'brazier/quarks';
import * as THREE from 'three';
import * as theirs from 'three.quarks';
import { manualPage, withCoverage } from '../scripts/quarks_coverage.ts';
import { root } from './browser.js';
import { dotTexture, glow } from './quarks/kit.js';

function newGame(Q = ours) {
  const scene = new THREE.Scene();
  const renderer = new Q.BatchedRenderer();
  scene.add(renderer);
  const game = {
    Q,
    scene,
    renderer,
    add(parameters) {
      const system = new Q.ParticleSystem({
        material: glow(),
        startLife: new Q.ConstantValue(0.51),
        emissionOverTime: new Q.ConstantValue(61),
        ...parameters,
      });
      scene.add(system.emitter);
      renderer.addSystem(system);
      return system;
    },
    step(frames = 1, seconds = 1 / 60) {
      for (let frame = 0; frame < frames; frame++) renderer.update(seconds);
    },
    burst: (count) => ({
      emissionOverTime: new Q.ConstantValue(0),
      emissionBursts: [{ time: 0, count: new Q.ConstantValue(count), cycle: 1, interval: 0.1, probability: 1 }],
    }),
    /** How many effects the engine has been asked to load, and has unloaded. */
    loads: 0,
    unloads: 0,
  };
  const link = renderer.company?.world.link;
  if (!link) return game;
  const call = link.call.bind(link);
  link.call = (name, ...values) => {
    game.loads += Number(name === 'world_load_source');
    game.unloads += Number(name === 'world_unload');
    return call(name, ...values);
  };
  return game;
}

/** Both libraries must give the same result, which is returned. */
function onBoth(program) {
  const [there, here] = [theirs, ours].map((Q) => program(newGame(Q)));
  assert.deepEqual(here, there);
  return here;
}

const sizesOf = (system) => system.particles.map(({ size }) => Number(size.x.toFixed(3)));

describe('coverage', () => {
  test("the manual's table has every export of three.quarks", () => {
    const page = readFileSync(manualPage, 'utf8');
    assert(withCoverage(page) === page, 'it is stale; run node web/scripts/quarks_coverage.ts');
  });

  test('each class has the methods and accessors that three.quarks has', () => {
    const membersOf = (Kind) =>
      Kind.prototype ? [...Object.getOwnPropertyNames(Kind.prototype), ...membersOf(Object.getPrototypeOf(Kind))] : [];
    const classes = Object.keys(theirs).filter((name) =>
      [theirs, ours].every((Q) => String(Q[name]).startsWith('class')),
    );
    const missing = classes.flatMap((name) =>
      membersOf(theirs[name])
        .filter((member) => !(member in ours[name].prototype))
        .map((member) => `${name}.${member}`),
    );
    // Its types call these private, but for a field of ours and three methods that three.js has long dropped.
    assert.deepEqual(missing.sort(), [
      'EmitSubParticleSystem.emit',
      'EmitSubParticleSystem.setMatrixFromParticle',
      'Matrix4.extractPosition',
      'Matrix4.multiplyToArray',
      'Matrix4.setRotationFromQuaternion',
      'MeshSurfaceEmitter.geometry',
      'ParticleSystem.fire',
      'ParticleSystem.spawn',
      'QuarksPrefab.getOrCreateMixer',
      'QuarksPrefab.registerBatchedRenderer',
      'QuarksPrefab.updateDuration',
    ]);
  });
});

describe('as in three.quarks', () => {
  test('counts and the clock, frame by frame, through each control', () => {
    const log = onBoth(({ add, step, burst, Q }) => {
      const system = add({ ...burst(100), emissionOverTime: new Q.ConstantValue(61), duration: 5 });
      const controls = { 10: 'pause', 14: 'play', 40: 'restart', 50: 'stop', 53: 'play' };
      return Array.from({ length: 60 }, (_, frame) => {
        system[controls[frame]]?.();
        step();
        return [system.particleNum, system.time.toFixed(4), system.paused];
      });
    });
    assert(log.some(([count]) => count > 120));
  });

  test('a long step counts as a tenth of a second, and a first step of zero shows a burst', () => {
    onBoth(({ add, step, burst }) => {
      const system = add(burst(7));
      step(1, 0);
      const first = system.particleNum;
      step(1, 3);
      return [first, system.time, system.particleNum];
    });
  });

  test('events, and what autoDestroy and leaving the scene do', () => {
    const log = onBoth(({ add, step, burst, scene, renderer }) => {
      const systems = [true, false, false].map((autoDestroy) =>
        add({ ...burst(3), looping: false, duration: 0.2, autoDestroy }),
      );
      const heard = systems.map(() => []);
      systems.forEach((system, at) => {
        for (const type of ['emitEnd', 'destroy', 'particleDied'])
          system.addEventListener(type, (event) => heard[at].push(event.particleSystem === system && event.type));
      });
      step(2);
      scene.remove(systems[2].emitter);
      step(45);
      return [heard, systems.map(({ emitter }) => emitter.parent === scene), renderer.systemToBatchIndex.size];
    });
    assert.deepEqual(log[0][0], ['emitEnd', 'particleDied', 'particleDied', 'particleDied', 'destroy']);
  });

  test('when the last death is told, none is counted', () => {
    for (const seconds of [1 / 144, 1 / 60, 1 / 20]) {
      const counts = onBoth(({ add, step, burst, Q }) => {
        const system = add({ ...burst(20), looping: false, startLife: new Q.IntervalValue(0.2, 0.6) });
        const counts = [];
        system.addEventListener('particleDied', () => counts.push(system.particleNum));
        step(1 / seconds, seconds);
        return [counts.length, counts.at(-1)];
      });
      assert.deepEqual(counts, [20, 0]);
    }
  });

  test('a listener that restarts its system hears of no more deaths', () => {
    const heard = onBoth(({ add, step, burst }) => {
      const system = add({ ...burst(20), looping: false });
      let heard = 0;
      system.addEventListener('particleDied', () => (heard++, system.restart()));
      step(40);
      return heard;
    });
    assert.equal(heard, 1);
  });

  test('births by distance go on through changes that are no parameters', () => {
    for (const [metres, every] of [
      [0.1, 1],
      [0.1, 4],
      [1.1, 1],
    ]) {
      const { add, step } = newGame();
      const system = add({
        worldSpace: true,
        startLife: new ours.ConstantValue(100),
        emissionOverTime: new ours.ConstantValue(0),
        emissionOverDistance: new ours.ConstantValue(2),
      });
      step(2);
      for (let frame = 0; frame < 100; frame++) {
        system.emitter.position.x += metres;
        if (frame % every === 0) system.emitter.scale.y = 1 + frame / 100;
        step();
      }
      assert(Math.abs(system.particleNum - 200 * metres) <= 3, `${system.particleNum} in ${100 * metres} metres`);
    }
  });

  test('markForDestroy disposes of a system that has ended', () => {
    const isGone = onBoth(({ add, step }) => {
      const system = add({});
      step(5);
      system.endEmit();
      system.markForDestroy = true;
      step(60);
      return system.emitter.parent === null;
    });
    assert(isGone);
  });

  test("a system's own update is refused, and so is the state of its bursts", () => {
    class Mine extends ours.ParticleSystem {
      update() {
        this.time = 0;
      }
    }
    assert.throws(() => new Mine({ material: glow() }), /its own update/);
    assert.throws(
      () =>
        newGame()
          .add({})
          .update(1 / 60),
      /ParticleSystem.update.*BatchedRenderer/,
    );
    assert.throws(() => newGame().add({}).emissionState.burstIndex, /emissionState.burstIndex/);
  });

  test('a particle that dies says where', () => {
    onBoth(({ add, step, burst, Q }) => {
      const system = add({
        ...burst(1),
        worldSpace: true,
        startSpeed: new Q.ConstantValue(1),
        shape: new Q.ConeEmitter({ radius: 0, angle: 0 }),
        duration: 9,
      });
      const places = [];
      system.emitter.position.x = 5;
      step(3);
      system.addEventListener('particleDied', ({ particle }) =>
        places.push([...particle.position, particle.velocity.z].map((part) => Math.round(10 * part) + 0)),
      );
      step(40);
      assert.equal(places.length, 1);
      return places;
    });
  });

  test('toJSON, of each behaviour and shape in the sample files', () => {
    const nothing = () => undefined;
    globalThis.document ??= { createElementNS: () => ({ addEventListener: nothing, removeEventListener: nothing }) };
    const rounded = (json) =>
      JSON.parse(
        JSON.stringify(json, (key, value) => (typeof value === 'number' ? Number(value.toPrecision(9)) : value)),
      );
    let compared = 0;
    for (const path of globSync(join(root, 'tests/data/quarks/{shapes,behaviours,sub-emitters,timing}.json'))) {
      compared += onBoth(({ Q }) => {
        const saved = [];
        new Q.QuarksLoader().parse(JSON.parse(readFileSync(path, 'utf8'))).traverse(({ system }) => {
          // Each library makes its own default geometry and material.
          if (system)
            saved.push(
              rounded({
                ...system.toJSON(),
                instancingGeometry: 0,
                material: 0,
                shape: { ...system.emitterShape.toJSON(), geometry: 0 },
              }),
            );
        });
        return saved;
      }).length;
    }
    assert(compared > 10, `only ${compared} systems`);
  });

  test('curves and gradients that a game samples itself', () => {
    onBoth(({ Q }) => {
      const curve = new Q.PiecewiseBezier([
        [new Q.Bezier(0, 3, -1, 2), 0.1],
        [new Q.Bezier(2, 2, 5, 1), 0.6],
      ]);
      const gradient = new Q.Gradient(
        [
          [new Q.Vector3(1, 0, 0), 0.2],
          [new Q.Vector3(0, 1, 2), 0.9],
        ],
        [
          [0, 0],
          [1, 0.5],
        ],
      );
      const piece = curve.getFunction(0);
      const samples = [0, 0.3, 0.7, 1, 1.2].flatMap((t) => [
        curve.genValue([], t),
        piece.getSlope(t),
        ...gradient.genColor([], new Q.Vector4(), t),
      ]);
      return [...samples, ...piece.split(0.5).right.p, ...piece.derivativeCoefficients(piece.p).flat()].map((value) =>
        (value + 0).toFixed(6).replace('-0.000000', '0.000000'),
      );
    });
  });
});

describe('fields that are assigned as it runs', () => {
  const changes = {
    "a generator's value": (system) => (system.startSize.value = 2),
    'a new generator': (system) => (system.startSize = new ours.IntervalValue(2, 2)),
    'a curve': (system) => (system.startSize = new ours.PiecewiseBezier([[new ours.Bezier(2, 2, 2, 2), 0]])),
    'a behaviour that is pushed': (system) => system.behaviors.push(new ours.SizeOverLife(new ours.ConstantValue(2))),
    'the scale of one in the world': (system) => system.emitter.scale.setScalar(2),
  };
  for (const [name, change] of Object.entries(changes)) {
    test(`${name} reaches only later births, among many systems`, () => {
      const { add, step } = newGame();
      const [system] = Array.from({ length: 200 }, () => add({ worldSpace: true }));
      step(10);
      change(system);
      step(10);
      assert.deepEqual(sizesOf(system), [...Array(11).fill(1), ...Array(10).fill(2)]);
    });
  }

  test('a generator that systems share reaches them all, and one that has been replaced reaches none', () => {
    const { add, step, Q } = newGame();
    const [shared, replaced] = [new Q.ConstantValue(1), new Q.ConstantValue(1)];
    const systems = Array.from({ length: 100 }, () => add({ startSize: shared }));
    const other = add({ startSize: replaced });
    step(2);
    other.startSize = new Q.ConstantValue(1);
    step();
    shared.value = replaced.value = 3;
    step();
    assert.deepEqual(new Set(systems.map((system) => sizesOf(system).at(-1))), new Set([3]));
    assert.equal(sizesOf(other).at(-1), 1);
  });

  test('a vector that the game has kept is seen at once among few systems, and in its turn among many', () => {
    for (const [count, frames] of [
      [32, 1],
      [96, 3],
    ]) {
      const { add, step, Q } = newGame();
      const color = new THREE.Vector4(1, 1, 1, 1);
      const systems = Array.from({ length: count }, () => add({ startColor: new Q.ConstantColor(color) }));
      step(5);
      color.y = 0;
      step(frames);
      assert(systems.every(({ particles }) => particles.at(-1).color.y === 0 && particles[0].color.y === 1));
    }
  });

  test('emission goes on after emitEnded is cleared, and from a time that is set', () => {
    const { add, step, burst } = newGame();
    const [ended, sought] = [add(), add({ ...burst(5), duration: 9 })];
    step(5);
    ended.endEmit();
    step(60);
    ended.emitEnded = false;
    sought.time = 8.95;
    step(6);
    assert.deepEqual([ended.particleNum, sought.particleNum], [6, 5]);
  });

  test('a texture that arrives late shows on the particles that are alive', () => {
    const { add, step, renderer } = newGame();
    const map = new THREE.Texture();
    const system = add({ material: glow({ map }) });
    const { world } = renderer.company;
    const widest = () =>
      Math.max(
        ...world
          .drawList({ camera: world.camera({ position: [0, 0, 30] }, 1), viewport: { width: 64, height: 64 } })
          .atlas.patches.map(({ width }) => width),
      );
    step(10);
    const before = system.particles.map(({ position }) => position.x);
    assert(widest() < 32);
    Object.assign(map, { image: dotTexture().image, needsUpdate: true });
    step(1, 0);
    assert(widest() >= 32);
    assert.deepEqual(
      system.particles.map(({ position }) => position.x),
      before,
    );
  });
});

describe('what it loads', () => {
  const hit = ({ add, burst }, more) =>
    add({
      ...burst(5),
      looping: false,
      duration: 0.05,
      startLife: new ours.ConstantValue(0.05),
      autoDestroy: true,
      ...more,
    });

  test('equal systems share one effect, though each has its own material, texture and geometry', async () => {
    const game = newGame();
    const bytes = [];
    for (let frame = 0; frame < 1500; frame++) {
      hit(game, { instancingGeometry: new THREE.PlaneGeometry() });
      game.step();
      if (frame % 700 === 99) bytes.push(await memoryInUse());
    }
    game.step(30);
    assert.deepEqual(
      [game.loads, game.renderer.company.world.statistics().plays, game.scene.children.length],
      [1, 0, 1],
    );
    assert(bytes[2] <= bytes[1] + 1000, `it held ${bytes.join(', ')} bytes`);
  });

  test('so do those that differ in their colours, sizes, speeds, forces and scales', () => {
    const game = newGame();
    for (let frame = 0; frame < 300; frame++) {
      const share = 1 + Math.sin(frame * frame) ** 2;
      const system = hit(game, {
        ...game.burst(Math.round(20 * share)),
        worldSpace: true,
        startSize: new ours.ConstantValue(share),
        startSpeed: new ours.IntervalValue(share, 3 * share),
        startColor: new ours.ConstantColor(new ours.Vector4(share, 0, 0, 1)),
        shape: new ours.SphereEmitter({ radius: share }),
        behaviors: [new ours.ApplyForce(new ours.Vector3(Math.sin(frame), 1, 0), new ours.ConstantValue(5))],
      });
      system.emitter.scale.setScalar(share);
      game.step();
      assert.equal(system.particleNum, Math.round(20 * share));
      assert(Math.abs(system.particles[0].size.x - share ** 2) + Math.abs(system.particles[0].color.x - share) < 1e-3);
    }
    assert(game.loads <= 6, `it loaded ${game.loads}`);
  });

  test('a rate that changes in every frame keeps to one play', () => {
    const game = newGame();
    const system = game.add();
    for (let frame = 0; frame < 200; frame++) {
      system.emissionOverTime.value = 60 + 60 * Math.sin(frame);
      game.step();
    }
    assert.deepEqual([game.loads, game.renderer.company.world.statistics().plays], [2, 1]);
    assert(Math.abs(system.particleNum - 30) <= 3);
  });

  test('effects that nothing uses are unloaded', () => {
    const game = newGame();
    for (let frame = 0; frame < 150; frame++) {
      hit(game, { duration: 0.05 + frame / 1e4 });
      game.step();
    }
    game.step(30);
    assert.equal(game.loads - game.unloads, 64);
  });
});

describe('older spellings', () => {
  test('a renderer first, a texture and blending, a number for a count, and ranges in a gradient', () => {
    const { scene, Q } = newGame();
    const renderer = new Q.BatchedParticleRenderer();
    const [red, blue] = [new THREE.Vector4(1, 0, 0, 1), new THREE.Vector4(0, 0, 1, 0.5)];
    const system = new Q.ParticleSystem(renderer, {
      texture: dotTexture(),
      blending: THREE.AdditiveBlending,
      maxParticle: 100,
      startLife: new Q.ConstantValue(1),
      emissionOverTime: new Q.ConstantValue(0),
      emissionBursts: [{ time: 0, count: 9, cycle: 1, interval: 0.01, probability: 1 }],
      renderMode: Q.RenderMode.StretchedBillBoard,
      speedFactor: 2,
      behaviors: [
        new Q.ColorOverLife(new Q.Gradient([[new Q.ColorRange(red, blue), 0]])),
        new Q.RotationOverLife(new Q.ConstantValue(1), true),
        new Q.Noise(new THREE.Vector3(1, 1, 1), new THREE.Vector3(2, 2, 2)),
      ],
    });
    scene.add(renderer, system.emitter);
    for (let frame = 0; frame < 30; frame++) renderer.update(1 / 60);
    assert.deepEqual(
      [system.particleNum, system.material.blending, system.rendererEmitterSettings.speedFactor],
      [9, THREE.AdditiveBlending, 2],
    );
    assert(
      system.particles[0].color
        .clone()
        .sub(new THREE.Vector4(0.5, 0, 0.5, 0.75))
        .length() < 0.02,
    );
  });
});

describe('what cannot be carried over throws, and names its replacement', () => {
  class Wobble {
    type = 'Wobble';
    initialize() {}
    update() {}
  }
  class Fading extends ours.SizeOverLife {
    update() {}
  }
  const cases = {
    'the behavior Wobble.*built-in behaviours': ({ add }) => add({ behaviors: [new Wobble()] }),
    'the behavior Fading, which has its own update': ({ add }) =>
      add().addBehavior(new Fading(new ours.ConstantValue(1))),
    'the behavior Swirl': ({ add, step }) => (add().behaviors.push({ type: 'Swirl' }), step()),
    'the generator ConstantValue as startLife.*alias that too': ({ add }) =>
      (add().startLife = new theirs.ConstantValue(1)),
    'the shape .* as shape.*MeshSurfaceEmitter': ({ add }) => add({ shape: { type: 'heart', initialize() {} } }),
    'writing to particles\\[0\\].position.x; set the system': ({ add, step }) => {
      const system = add();
      step();
      system.particles[0].position.set(1, 2, 3);
    },
    'writing to particles\\[0\\];': ({ add }) => (add().particles[0] = {}),
    'reading particles\\[0\\].velocity': ({ add, step }) => [add(), step()][0].particles[0].velocity,
    'ApplyCollision; use the "collision"': () => new ours.ApplyCollision({}, 0.5),
    'emit\\(\\); add a burst': ({ add }) => add().emit(),
    'emissionState.waitEmiting': ({ add }) => (add().emissionState.waitEmiting = 5),
    'the behaviour Mine of the plug-in mine': () =>
      ours.loadPlugin({ id: 'mine', emitterShapes: [], behaviors: [{ type: 'Mine', constructor: Wobble }] }),
    'a compressed texture': ({ add }) => add({ material: glow({ map: new THREE.CompressedTexture([], 4, 4) }) }),
    'needs a generator as startSize.* not 2': ({ add }) => add({ startSize: 2 }),
  };
  for (const [pattern, action] of Object.entries(cases)) {
    test(pattern, () => assert.throws(() => action(newGame()), new RegExp(pattern)));
  }

  test('a number that is none throws once, the other systems go on, and it plays again when it is mended', () => {
    const { add, step } = newGame();
    const [broken, sound] = [add(), add()];
    step(2);
    broken.startSpeed.value = NaN;
    assert.throws(step, /startSpeed.value must be a number, and has NaN/);
    step(5);
    broken.startSpeed.value = 1;
    step(2);
    assert.deepEqual([broken.particleNum, sound.particleNum], [5, 11]);
  });
});

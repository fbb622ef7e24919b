// A page bundles this, with three.quarks as an alias of `brazier/quarks`. `run` resolves if all is as in release 0.2.
import * as THREE from 'three';
import * as QUARKS from 'three.quarks';
import { expect, newView } from './kit.js';

const constant = (value) => new QUARKS.ConstantValue(value);

export async function run() {
  const { scene, colorsAt } = newView();
  const batchRenderer = new QUARKS.BatchedRenderer();
  const advance = (frames) => {
    for (let frame = 0; frame < frames; frame++) batchRenderer.update(1 / 60);
  };
  const system = new QUARKS.ParticleSystem({
    duration: 5,
    looping: false,
    emissionOverTime: constant(0),
    emissionBursts: [0, 1].map((time) => ({ time, count: constant(3), cycle: 1, interval: 0.01, probability: 1 })),
    shape: new QUARKS.ConeEmitter({ radius: 0.01, angle: 0 }),
    startLife: new QUARKS.IntervalValue(2, 2.1),
    startSpeed: constant(2),
    startSize: constant(1),
    startColor: new QUARKS.ConstantColor(new QUARKS.Vector4(1, 0, 0, 1)),
    behaviors: [new QUARKS.ApplyForce(new QUARKS.Vector3(1, 0, 0), constant(2))],
    worldSpace: true,
    renderMode: QUARKS.RenderMode.BillBoard,
    material: new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true }),
  });
  system.emitter.rotation.x = -Math.PI / 2;
  batchRenderer.addSystem(system);
  scene.add(batchRenderer, system.emitter);
  const deaths = [];
  system.addEventListener('particleDied', ({ particle }) => deaths.push(Math.round(particle.position.y)));
  advance(29);
  const { age, position } = system.particles[0];
  expect([system.particleNum, age, position.y], [3, 0.5, 1]);
  system.startColor.color.set(0, 1, 0, 1);
  advance(45);
  expect(colorsAt([1.6, 2.5], [0, 0.5], [-2, 0]), ['r', 'g', '']);
  system.pause();
  advance(120);
  system.play();
  advance(60);
  expect([system.particleNum, deaths], [3, [4, 4, 4]]);
  system.stop();

  const loaded = new QUARKS.QuarksLoader().parse(system.emitter.toJSON());
  const copy = loaded.clone();
  copy.position.x = -2;
  scene.add(copy);
  QUARKS.QuarksUtil.addToBatchRenderer(copy, batchRenderer);
  QUARKS.QuarksUtil.setAutoDestroy(copy, true);
  advance(15);
  expect(colorsAt([-2, 0.5], [0, 0.5]), ['g', '']);
  advance(360);
  expect([copy.parent, batchRenderer.batches], [null, []]);
}

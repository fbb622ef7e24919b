// Programs that change their systems as they run. Each returns what to do before a frame, of which there are 72.
import * as THREE from 'three';
import {
  ApplyForce,
  BatchedParticleRenderer,
  Bezier,
  ConeEmitter,
  ConstantColor,
  ConstantValue,
  ForceOverLife,
  IntervalValue,
  ParticleEmitter,
  ParticleSystem,
  PiecewiseBezier,
  PiecewiseFunction,
  PointEmitter,
  QuarksLoader,
  QuarksPrefab,
  QuarksUtil,
  SizeOverLife,
  SphereEmitter,
  Vector3,
  Vector4,
} from 'three.quarks';
import { glow } from './kit.js';

const jet = (parameters) =>
  new ParticleSystem({
    duration: 1,
    startLife: new ConstantValue(0.8),
    startSpeed: new IntervalValue(1, 3),
    startSize: new ConstantValue(0.3),
    startColor: new ConstantColor(new Vector4(0.3, 0.7, 1, 0.3)),
    emissionOverTime: new ConstantValue(1000),
    shape: new SphereEmitter({ radius: 0.3 }),
    material: glow(),
    worldSpace: true,
    ...parameters,
  });
const burstOf = (count, time = 0) => ({
  emissionOverTime: new ConstantValue(0),
  emissionBursts: [{ time, count: new ConstantValue(count), cycle: 1, interval: 0.01, probability: 1 }],
});

function add(scene, batchRenderer, system) {
  scene.add(system.emitter);
  batchRenderer.addSystem(system);
  return system;
}

export function throttle(scene, batchRenderer) {
  const [rate, speed] = [new ConstantValue(0), new ConstantValue(1)];
  add(scene, batchRenderer, jet({ emissionOverTime: rate, startSpeed: speed }));
  return (frame) => {
    rate.value = 1200 + 1100 * Math.sin(frame / 9);
    speed.value = 1 + frame / 15;
  };
}

export function recolouring(scene, batchRenderer) {
  const system = add(scene, batchRenderer, jet());
  return (frame) => {
    if (frame === 40) system.startColor = new ConstantColor(new Vector4(1, 0.2, 0, 0.4));
    if (frame === 50) system.startSize = new IntervalValue(0.4, 0.8);
    if (frame > 55) system.startColor.color.y += 0.04;
  };
}

export function reshaping(scene, batchRenderer) {
  const system = add(scene, batchRenderer, jet({ startLife: new ConstantValue(0.5) }));
  return (frame) => {
    if (frame === 10) system.addBehavior(new ApplyForce(new Vector3(1, 0, 0), new ConstantValue(6)));
    if (frame === 35) system.emitterShape = new ConeEmitter({ radius: 0.1, angle: 0.2 });
    if (frame > 35) system.emitterShape.radius += 0.05;
  };
}

export function missile(scene, batchRenderer) {
  const ship = new THREE.Group();
  const system = jet({
    emissionOverTime: new ConstantValue(0),
    emissionOverDistance: new ConstantValue(250),
    startSpeed: new ConstantValue(0.4),
  });
  scene.add(ship.add(system.emitter));
  batchRenderer.addSystem(system);
  return (frame) => {
    ship.position.set(2 * Math.cos(frame / 25), 2 * Math.sin(frame / 25), 0);
    ship.updateMatrixWorld();
  };
}

export function scaled(scene, batchRenderer) {
  const gravity = () => [new ForceOverLife(new ConstantValue(0), new ConstantValue(-5), new ConstantValue(0))];
  const inWorld = add(scene, batchRenderer, jet({ behaviors: gravity() }));
  const local = add(scene, batchRenderer, jet({ behaviors: gravity(), worldSpace: false }));
  inWorld.emitter.position.x = -2;
  local.emitter.position.x = 2;
  local.emitter.scale.setScalar(0.5);
  return (frame) => inWorld.emitter.scale.setScalar(1 + frame / 50);
}

export function hits(scene, batchRenderer) {
  return (frame) => {
    if (frame % 3 !== 0) return;
    const color = new Vector4(1, frame / 72, 0.2, 0.5);
    const system = jet({
      ...burstOf(60 + frame),
      startColor: new ConstantColor(color),
      startLife: new ConstantValue(0.3),
      duration: 0.2,
      looping: false,
      autoDestroy: true,
    });
    system.emitter.position.set(2 * Math.sin(frame), Math.cos(frame), 0);
    add(scene, batchRenderer, system);
  };
}

export function controls(scene, batchRenderer) {
  const systems = [-3, -1.5, 0, 1.5, 3].map((x) => {
    const system = add(scene, batchRenderer, jet({ startSpeed: new ConstantValue(0.8) }));
    system.emitter.position.x = x;
    return system;
  });
  const [paused, restarted, ended, stopped, finished] = systems;
  return (frame) => {
    if (frame === 10) stopped.stop();
    if (frame === 20) paused.pause();
    if (frame === 30) finished.looping = false;
    if (frame === 40) ended.endEmit();
    if (frame === 45) restarted.restart();
    if (frame === 50) stopped.play();
    if (frame === 60) paused.play();
  };
}

export function hiding(scene, batchRenderer) {
  const [hidden, layered, deleted, over, under] = [-3, 3, -1.5, 0, 0].map((x) => {
    const material = glow({ blending: THREE.NormalBlending });
    const system = add(scene, batchRenderer, jet({ startSpeed: new ConstantValue(1), material }));
    system.emitter.position.x = x;
    return system;
  });
  over.startColor = new ConstantColor(new Vector4(1, 0, 0, 1));
  under.startColor = new ConstantColor(new Vector4(0, 1, 0, 1));
  under.emitter.position.z = 1;
  return (frame) => {
    if (frame !== 60) return;
    hidden.emitter.visible = false;
    layered.layers.set(2);
    layered.neededToUpdateRender = true;
    over.renderOrder = 5;
    deleted.dispose();
  };
}

export function prewarmed(scene, batchRenderer) {
  const shrink = new PiecewiseBezier([[new Bezier(1, 0.9, 0.5, 0), 0]]);
  if (shrink instanceof PiecewiseFunction) shrink.insertFunction(0.9, new Bezier(0, 0, 0, 0));
  return (frame) => {
    if (frame === 65) add(scene, batchRenderer, jet({ prewarm: true, behaviors: [new SizeOverLife(shrink)] }));
  };
}

export function savedAndCloned(scene, batchRenderer) {
  const group = new THREE.Group();
  group.add(
    jet({ ...burstOf(300, 0.1), looping: false, shape: new PointEmitter() }).emitter,
    jet({ emissionOverTime: new ConstantValue(400) }).emitter,
  );
  const effect = new QuarksLoader().parse(JSON.parse(JSON.stringify(group.toJSON())));
  return (frame) => {
    if (frame % 20 !== 10) return;
    const copy = effect.clone();
    copy.position.x = frame / 15 - 2;
    if (copy.children[0] instanceof ParticleEmitter) scene.add(copy);
    QuarksUtil.addToBatchRenderer(copy, batchRenderer);
    QuarksUtil.setAutoDestroy(copy, true);
    QuarksUtil.play(copy);
  };
}

export function timeline(scene) {
  const batchRenderer = new BatchedParticleRenderer();
  const prefab = new QuarksPrefab();
  const [early, late] = [jet(), jet({ startColor: new ConstantColor(new Vector4(1, 1, 0, 0.3)) })];
  const slide = new THREE.AnimationClip('slide', 2, [
    new THREE.VectorKeyframeTrack('.position', [0, 2], [-2, 0, 0, 2, 0, 0]),
  ]);
  scene.add(batchRenderer, prefab.add(early.emitter, late.emitter));
  prefab.addParticleSystemAnimation(early.emitter, 0, 0.7);
  prefab.addParticleSystemAnimation(late.emitter, 0.605, 1);
  prefab.addThreeAnimation(late.emitter, slide);
  QuarksUtil.addToBatchRenderer(prefab, batchRenderer);
  prefab.stop();
  prefab.play();
  return () => {
    prefab.update(1 / 60);
    batchRenderer.update(1 / 60);
  };
}

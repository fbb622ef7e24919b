// Programs for the behaviours, the generators and the render modes.
import * as THREE from 'three';
import {
  ApplyForce,
  AxisAngleGenerator,
  Bezier,
  ChangeEmitDirection,
  ColorBySpeed,
  ColorOverLife,
  ConeEmitter,
  ConstantColor,
  ConstantValue,
  EmitSubParticleSystem,
  Euler,
  EulerGenerator,
  ForceOverLife,
  FrameOverLife,
  Gradient,
  GravityForce,
  IntervalValue,
  LimitSpeedOverLife,
  Matrix3,
  Matrix4,
  Noise,
  OrbitOverLife,
  ParticleMeshPhysicsMaterial,
  ParticleMeshStandardMaterial,
  ParticleSystem,
  PiecewiseBezier,
  PointEmitter,
  Quaternion,
  RandomColorBetweenGradient,
  RandomQuatGenerator,
  RenderMode,
  Rotation3DOverLife,
  RotationBySpeed,
  RotationOverLife,
  SizeBySpeed,
  SizeOverLife,
  SpeedOverLife,
  SphereEmitter,
  SubParticleEmitMode,
  TurbulenceField,
  Vector2,
  Vector3,
  Vector3Function,
  Vector4,
  WidthOverLength,
} from 'three.quarks';
import { dotTexture, glow, smoke } from './kit.js';

const curve = (...heights) => new PiecewiseBezier([[new Bezier(...heights), 0]]);
const fade = (from, to) =>
  new Gradient(
    [
      [new Vector3(...from), 0],
      [new Vector3(...to), 1],
    ],
    [
      [1, 0],
      [0.8, 0.5],
      [0, 1],
    ],
  );

function fountain(scene, batchRenderer, parameters, behaviors = []) {
  const system = new ParticleSystem({
    duration: 2,
    startLife: new IntervalValue(0.6, 1),
    startSpeed: new IntervalValue(2, 4),
    startSize: new IntervalValue(0.2, 0.4),
    startColor: new ConstantColor(new Vector4(1, 0.8, 0.5, 0.4)),
    emissionOverTime: new ConstantValue(1200),
    shape: new ConeEmitter({ radius: 0.5, angle: 0.5 }),
    material: glow(),
    worldSpace: true,
    ...parameters,
  });
  for (const behavior of behaviors) system.addBehavior(behavior);
  system.emitter.position.y = -1.5;
  system.emitter.rotation.x = -Math.PI / 2;
  batchRenderer.addSystem(system);
  scene.add(system.emitter);
  return system;
}

export function fire(scene, batchRenderer) {
  fountain(scene, batchRenderer, {}, [
    new ColorOverLife(fade([1, 1, 0.4], [1, 0.1, 0])),
    new SizeOverLife(
      new PiecewiseBezier([
        [new Bezier(0.5, 1, 2, 2), 0],
        [new Bezier(2, 1.5, 0.5, 0), 0.4],
      ]),
    ),
  ]);
}

export function smokeInFog(scene, batchRenderer) {
  scene.fog = new THREE.Fog(0x0000ff, 1, 10);
  fountain(
    scene,
    batchRenderer,
    { material: smoke(), startRotation: new IntervalValue(0, 6), startSize: curve(0.3, 0.5, 0.8, 1) },
    [
      new ColorOverLife(
        new RandomColorBetweenGradient(fade([0.6, 0.6, 0.6], [0.3, 0.3, 0.3]), fade([0.8, 0.7, 0.6], [0.5, 0.4, 0.3])),
      ),
      new RotationOverLife(new IntervalValue(-2, 3)),
      new SpeedOverLife(curve(1, 0.8, 0.4, 0.2)),
    ],
  );
}

export function bySpeed(scene, batchRenderer) {
  const range = new IntervalValue(2, 4);
  fountain(scene, batchRenderer, {}, [
    new ColorBySpeed(fade([0, 0.3, 1], [1, 1, 1]), range),
    new SizeBySpeed(curve(2, 1.5, 1, 0.5), range),
    new RotationBySpeed(curve(0, 1, 2, 3), range),
  ]);
}

export function sparks(scene, batchRenderer) {
  const settings = {
    renderMode: RenderMode.StretchedBillBoard,
    rendererEmitterSettings: { speedFactor: 1, lengthFactor: 2 },
  };
  fountain(
    scene,
    batchRenderer,
    { ...settings, startSize: new ConstantValue(0.08), startSpeed: new IntervalValue(4, 7) },
    [new ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.8))],
  );
}

export function wind(scene, batchRenderer) {
  fountain(scene, batchRenderer, { worldSpace: false }, [
    new ForceOverLife(curve(0, 4, 8, 8), new ConstantValue(0), new IntervalValue(-2, 2)),
    new LimitSpeedOverLife(new ConstantValue(1.5), 0.1),
  ]);
}

export function attractor(scene, batchRenderer) {
  fountain(scene, batchRenderer, {}, [
    new GravityForce(new Vector3(3, 1, 2), 40),
    new ChangeEmitDirection(new ConstantValue(0.3)),
  ]);
}

export function whirl(scene, batchRenderer) {
  const system = fountain(scene, batchRenderer, {}, [new OrbitOverLife(new ConstantValue(3), new Vector3(0, 1, 0))]);
  system.emitter.position.x = 1.5;
}

export function embers(scene, batchRenderer) {
  fountain(scene, batchRenderer, {}, [new Noise(new ConstantValue(1), new ConstantValue(0.5))]);
}

export function turbulence(scene, batchRenderer) {
  fountain(scene, batchRenderer, {}, [
    new TurbulenceField(new Vector3(0.2, 0.2, 0.2), 2, new Vector3(8, 8, 8), new Vector3(1, 1, 1)),
  ]);
}

export function flipbook(scene, batchRenderer) {
  const map = Object.assign(dotTexture(2), { colorSpace: THREE.SRGBColorSpace });
  const settings = {
    material: glow({ map }),
    uTileCount: 2,
    vTileCount: 2,
    startColor: new ConstantColor(new Vector4(1, 1, 1, 0.5)),
  };
  fountain(scene, batchRenderer, settings, [new FrameOverLife(curve(0, 1.3, 2.6, 3.9))]);
}

export function billboards(scene, batchRenderer) {
  const startSize = new Vector3Function(new ConstantValue(0.6), new IntervalValue(0.1, 0.3), new ConstantValue(1));
  const offset = new Vector2(-2, 2);
  fountain(scene, batchRenderer, { renderMode: RenderMode.HorizontalBillBoard, startSize }).emitter.position.x =
    offset.x;
  fountain(scene, batchRenderer, { renderMode: RenderMode.VerticalBillBoard, startSize }).emitter.position.x = offset.y;
}

const cubesOf = (firstMaterial, secondMaterial) => (scene, batchRenderer) => {
  scene.add(new THREE.AmbientLight(0xffffff, 1), new THREE.DirectionalLight(0xffffff, 2));
  const cubes = (material, startRotation) => ({
    renderMode: RenderMode.Mesh,
    instancingGeometry: new THREE.BoxGeometry(),
    startSize: new IntervalValue(0.1, 0.2),
    startColor: new ConstantColor(new Vector4(1, 0.6, 0.3, 1)),
    emissionOverTime: new ConstantValue(500),
    material,
    startRotation,
  });
  const axis = new Vector3(1, 0, 0).applyMatrix3(new Matrix3().setFromMatrix4(new Matrix4().makeRotationZ(1)));
  const first = fountain(scene, batchRenderer, cubes(firstMaterial(), new RandomQuatGenerator()), [
    new Rotation3DOverLife(new AxisAngleGenerator(axis, new IntervalValue(2, 5))),
  ]);
  const angles = new EulerGenerator(new IntervalValue(0, 3), new IntervalValue(0, 3), new ConstantValue(0));
  const second = fountain(scene, batchRenderer, cubes(secondMaterial(), angles));
  first.emitter.position.x = -2;
  second.emitter.position.x = 2;
  second.emitter.quaternion.fromArray(new Quaternion().setFromEuler(new Euler(-1.2, 0.2, 0)).toArray());
};

export const shards = cubesOf(smoke, () => new THREE.MeshBasicMaterial());
export const litDebris = cubesOf(
  () => new ParticleMeshStandardMaterial({}),
  () => new ParticleMeshPhysicsMaterial({}),
);

export function trails(scene, batchRenderer) {
  const settings = {
    renderMode: RenderMode.Trail,
    rendererEmitterSettings: { startLength: new ConstantValue(12) },
    startLife: new ConstantValue(3),
    emissionOverTime: new ConstantValue(0),
    emissionBursts: [{ time: 0.4, count: new ConstantValue(600), cycle: 1, interval: 0.01, probability: 1 }],
    startColor: new ConstantColor(new Vector4(0.4, 0.7, 1, 0.15)),
    material: glow({ map: null }),
  };
  fountain(scene, batchRenderer, settings, [new WidthOverLength(curve(0.1, 0.08, 0.04, 0))]);
}

export function fireworks(scene, batchRenderer) {
  const stars = fountain(scene, batchRenderer, {
    looping: false,
    duration: 0.1,
    onlyUsedByOther: true,
    shape: new PointEmitter(),
    startLife: new ConstantValue(1),
    startSpeed: new ConstantValue(1),
    emissionOverTime: new ConstantValue(0),
    emissionBursts: [{ time: 0, count: new ConstantValue(4), cycle: 1, interval: 0.01, probability: 1 }],
  });
  const rockets = fountain(scene, batchRenderer, {
    duration: 5,
    startLife: new IntervalValue(0.5, 0.7),
    shape: new SphereEmitter({ radius: 0.1 }),
    emissionOverTime: new ConstantValue(0),
    emissionBursts: [{ time: 0, count: new ConstantValue(400), cycle: 1, interval: 0.01, probability: 1 }],
  });
  rockets.emitter.position.y = 0;
  rockets.addBehavior(new EmitSubParticleSystem(rockets, false, stars.emitter, SubParticleEmitMode.Death));
}

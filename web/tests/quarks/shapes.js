// A program for each shape. Each adds its systems to a scene and a renderer, and may return what to do before each frame.
import * as THREE from 'three';
import {
  CircleEmitter,
  ColorRange,
  ConeEmitter,
  ConstantColor,
  ConstantValue,
  DonutEmitter,
  EmitterMode,
  GridEmitter,
  HemisphereEmitter,
  IntervalValue,
  MeshSurfaceEmitter,
  ParticleSystem,
  PointEmitter,
  RandomColor,
  RectangleEmitter,
  SphereEmitter,
  Vector4,
} from 'three.quarks';
import { glow } from './kit.js';

const spray =
  (shapeOf, more = {}) =>
  (scene, batchRenderer) => {
    const system = new ParticleSystem({
      duration: 1,
      looping: true,
      startLife: new IntervalValue(0.5, 0.9),
      startSpeed: new IntervalValue(0.5, 2),
      startSize: new IntervalValue(0.15, 0.4),
      startColor: new ColorRange(new Vector4(1, 0.3, 0.1, 0.3), new Vector4(0.2, 0.5, 1, 0.5)),
      emissionOverTime: new ConstantValue(1500),
      shape: shapeOf(),
      material: glow(),
      ...more,
    });
    system.emitter.position.set(0.5, -0.5, 0);
    system.emitter.rotation.set(-1, 0.3, 0);
    batchRenderer.addSystem(system);
    scene.add(system.emitter);
  };

export const point = spray(() => new PointEmitter(), { worldSpace: true });
export const sphere = spray(() => new SphereEmitter({ radius: 1.5, thickness: 0.4, arc: Math.PI }));
export const hemisphere = spray(() => new HemisphereEmitter({ radius: 1 }), { worldSpace: true });
export const cone = spray(() => new ConeEmitter({ radius: 0.4, angle: 0.6 }), { worldSpace: true });
export const donut = spray(() => new DonutEmitter({ radius: 2, donutRadius: 0.3 }));
export const rectangle = spray(() => new RectangleEmitter({ width: 4, height: 2, thickness: 0.2 }));
export const grid = spray(() => new GridEmitter({ width: 4, height: 3, column: 5, row: 4 }), {
  startColor: new RandomColor(new Vector4(0, 1, 0, 0.3), new Vector4(1, 1, 0, 0.3)),
});
export const meshSurface = spray(() => new MeshSurfaceEmitter(new THREE.TorusGeometry(1.5, 0.3).rotateY(0.5)));
export const loopingCircle = spray(
  () => new CircleEmitter({ radius: 1.5, thickness: 0, mode: EmitterMode.Loop, speed: new ConstantValue(0.5) }),
  { startColor: new ConstantColor(new Vector4(1, 0.6, 0.2, 0.2)) },
);

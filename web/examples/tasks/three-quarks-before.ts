import * as THREE from 'three';
import * as QUARKS from 'three.quarks';
import { onFrame, scene } from './game.ts';

const fountain = new QUARKS.ParticleSystem({
  emissionOverTime: new QUARKS.ConstantValue(300),
  startLife: new QUARKS.IntervalValue(0.8, 1.2),
  shape: new QUARKS.ConeEmitter({ radius: 0.1, angle: Math.PI / 12 }),
  startSpeed: new QUARKS.IntervalValue(5, 6),
  startSize: new QUARKS.ConstantValue(0.05),
  startColor: new QUARKS.ConstantColor(new QUARKS.Vector4(0.2, 0.6, 1, 1)),
  behaviors: [
    new QUARKS.ApplyForce(new QUARKS.Vector3(0, -1, 0), new QUARKS.ConstantValue(9.8)),
  ],
  worldSpace: true,
  material: new THREE.MeshBasicMaterial({
    blending: THREE.AdditiveBlending,
    transparent: true,
  }),
});
fountain.emitter.rotation.x = -Math.PI / 2;

const batchRenderer = new QUARKS.BatchedRenderer();
batchRenderer.addSystem(fountain);
scene.add(batchRenderer, fountain.emitter);
onFrame((seconds) => batchRenderer.update(seconds));

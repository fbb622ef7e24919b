import * as THREE from 'three';
import {
  BatchedRenderer,
  ConeEmitter,
  ConstantColor,
  ConstantValue,
  IntervalValue,
  ParticleSystem,
  Vector4,
} from 'three.quarks';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(0, 0.5, 3);

const batchRenderer = new BatchedRenderer();
const flame = new ParticleSystem({
  startLife: new IntervalValue(0.5, 0.9),
  startSpeed: new IntervalValue(0.8, 1.4),
  startSize: new ConstantValue(0.15),
  startColor: new ConstantColor(new Vector4(1, 0.4, 0.1, 0.6)),
  emissionOverTime: new ConstantValue(150),
  shape: new ConeEmitter({ radius: 0.1, angle: 0.3 }),
  material: new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true }),
});
flame.emitter.rotation.x = -Math.PI / 2;
batchRenderer.addSystem(flame);
scene.add(batchRenderer, flame.emitter);

let before = performance.now();
renderer.setAnimationLoop((now) => {
  batchRenderer.update((now - before) / 1000);
  renderer.render(scene, camera);
  before = now;
});

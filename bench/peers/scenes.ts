// What three.js draws. tools/cli/bench_cases.cpp and bench_scenery.cpp build the same scenes.
/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- TSL's nodes are proxies, typed as classes. */
import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';
import { crowd } from './crowd.ts';
import type { Scenes, Setting, Work } from './on_dawn.ts';
import { frameSeconds } from './sampling.ts';

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

const life = 2;
const gravity = 9.8;
type Id = THREE.Node<'uint'>;
const draw = (id: Id, salt: number) => TSL.hash(id.mul(4).add(salt));

function launch(id: Id) {
  const [angle, radius] = [draw(id, 1).mul(2 * Math.PI), draw(id, 2).sqrt().mul(5)];
  return TSL.vec3(angle.cos().mul(radius), draw(id, 3).mul(4).add(9), angle.sin().mul(radius));
}

/** Position and age. */
const flight = (id: Id, age: THREE.Node<'float'>) =>
  TSL.vec4(
    launch(id)
      .mul(age)
      .sub(TSL.vec3(0, age.mul(age).mul(gravity / 2), 0)),
    age,
  );

function steppedFlight({ renderer, count }: Setting) {
  const { Fn, If, instanceIndex: id, vec3, vec4 } = TSL;
  const states = TSL.instancedArray(count, 'vec4');
  const [state, velocity] = [states.element(id), TSL.instancedArray(count, 'vec3').element(id)];
  const begin = Fn(() => {
    const age = draw(id, 0).mul(life);
    state.assign(flight(id, age));
    velocity.assign(launch(id).sub(vec3(0, age.mul(gravity), 0)));
  });
  const step = Fn(() => {
    const faster = velocity.sub(vec3(0, gravity * frameSeconds, 0)).toVar();
    const next = state.add(vec4(faster, 1).mul(frameSeconds)).toVar();
    If(next.w.greaterThanEqual(life), () => {
      const age = next.w.sub(life).toVar();
      faster.assign(launch(id));
      next.assign(vec4(faster.mul(age), age));
    });
    state.assign(next);
    velocity.assign(faster);
  })().compute(count);
  const update = (time: number) => void renderer.compute(time === 0 ? begin().compute(count) : step);
  return { state: TSL.vec4(states.toAttribute()), update };
}

function closedFlight(id: Id) {
  const clock = TSL.uniform(0);
  const state = flight(id, draw(id, 0).add(clock.div(life)).fract().mul(life));
  return { state, update: (time: number) => void (clock.value = time) };
}

/**
 * Soft quads, 4 pixels wide. `compute` steps them in storage buffers, `vertex` works them out in an instanced draw, and
 * `pulled` in one that is only indexed. None is sorted.
 */
function fountain(setting: Setting, blending: THREE.Blending): Work {
  const { scene, camera, size, count, variant } = setting;
  const { float, vec2, vec3, vec4, vertexIndex } = TSL;
  const { state, update } =
    variant === 'compute'
      ? steppedFlight(setting)
      : closedFlight(variant === 'pulled' ? vertexIndex.shiftRight(2) : TSL.instanceIndex);

  const corner = vec2(float(vertexIndex.bitAnd(1)), float(vertexIndex.shiftRight(1).bitAnd(1)))
    .mul(2)
    .sub(1);
  const clip = TSL.cameraProjectionMatrix.mul(TSL.cameraViewMatrix.mul(vec4(state.xyz, 1)));
  const gain = Math.min(1, (size.x * size.y) / count / 16);
  const tint = TSL.varying(TSL.mix(vec3(1, 0.7, 0.25), vec3(0.2, 0.3, 1), state.w.div(life)));
  const point = TSL.varying(corner);
  const material = Object.assign(new THREE.NodeMaterial(), {
    transparent: true,
    blending,
    depthTest: false,
    depthWrite: false,
  });
  material.vertexNode = clip.add(vec4(corner.mul(vec2(4 / size.x, 4 / size.y)).mul(clip.w), 0, 0));
  material.fragmentNode = vec4(tint, point.dot(point).oneMinus().max(0).mul(gain));

  const quads = variant === 'pulled' ? count : 1;
  const corners = [0, 1, 2, 2, 1, 3];
  const indices = new Uint32Array(6 * quads).map((_, at) => 4 * Math.floor(at / 6) + (corners[at % 6] ?? 0));
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 20);
  scene.add(Object.assign(new THREE.Mesh(geometry, material), { count: count / quads, frustumCulled: false }));
  camera.position.set(0, 5, 18);
  camera.lookAt(0, 3, 0);
  return { update, depth: false };
}

/** Box tiles, of which 400 move. `whole` uploads every matrix, and `ranges` only those. */
function floor({ scene, camera, count: side, variant }: Setting): Work {
  const mesh = new THREE.InstancedMesh(
    new THREE.BoxGeometry(0.92, 0.3, 0.92),
    new THREE.MeshStandardMaterial(),
    side * side,
  );
  const [matrix, color] = [new THREE.Matrix4(), new THREE.Color()];
  const place = (tile: number, y: number) =>
    mesh.setMatrixAt(tile, matrix.makeTranslation((tile % side) - side / 2, y, Math.floor(tile / side) - side / 2));
  const chosen = new Set<number>();
  while (chosen.size < Math.min(400, side * side)) chosen.add(Math.floor(random() * side * side));
  for (let tile = 0; tile < side * side; tile++) {
    place(tile, 0);
    mesh.setColorAt(
      tile,
      chosen.has(tile) ? color.setRGB(1, 0.3, 0.05) : color.setHSL(0.55, 0.3, 0.15 + 0.15 * random()),
    );
  }
  mesh.frustumCulled = false;
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 3, 2);
  scene.add(mesh, sun, new THREE.AmbientLight(0xffffff, 0.3));
  camera.position.set(0, 0.85 * side, 0.9 * side);
  camera.lookAt(0, 0, 0.12 * side);
  Object.assign(camera, { near: side / 10, far: 3 * side });

  const moving = [...chosen].sort((a, b) => a - b);
  const update = (time: number): void => {
    for (const tile of moving) {
      place(tile, 1 + Math.sin(4 * time + tile));
      if (variant === 'ranges') mesh.instanceMatrix.addUpdateRange(16 * tile, 16);
    }
    mesh.instanceMatrix.needsUpdate = true;
  };
  return { update, depth: true };
}

/** 850 boxes on a floor, under moving point lights with no shadows. */
function lights({ scene, camera, renderer, count }: Setting): Work {
  renderer.lighting = new ClusteredLighting();
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(40, 40),
    new THREE.MeshStandardMaterial({ color: 0x999999, roughness: 0.8 }),
  );
  ground.rotation.x = -Math.PI / 2;
  scene.add(ground, new THREE.AmbientLight(0xffffff, 0.25));
  const [box, matrix] = [new THREE.BoxGeometry(0.4, 0.6, 0.4), new THREE.Matrix4()];
  const spread = () => 36 * random() - 18;
  for (let kind = 0; kind < 5; kind++) {
    const material = new THREE.MeshStandardMaterial({
      color: new THREE.Color().setHSL(kind / 5, 0.4, 0.6),
      roughness: 0.6,
    });
    const mesh = new THREE.InstancedMesh(box, material, 170);
    for (let copy = 0; copy < mesh.count; copy++)
      mesh.setMatrixAt(copy, matrix.makeRotationY(6 * random()).setPosition(spread(), 0.3, spread()));
    scene.add(mesh);
  }
  const lamps = Array.from({ length: count }, () => {
    const light = new THREE.PointLight(new THREE.Color().setHSL(random(), 0.9, 0.6), 6, 4);
    scene.add(light);
    return { light, x: spread(), z: spread() };
  });
  camera.position.set(0, 22, 22);
  camera.lookAt(0, 0, 3);
  const update = (time: number): void => {
    lamps.forEach(({ light, x, z }, phase) => {
      light.position.set(x + Math.cos(time + phase), 1.2, z + Math.sin(time + phase));
      light.intensity = 6 + Math.sin(9 * time + phase);
    });
  };
  return { update, depth: true };
}

export const scenes: Scenes = {
  fountain: (setting) => fountain(setting, THREE.AdditiveBlending),
  smoke: (setting) => fountain(setting, THREE.NormalBlending),
  floor,
  lights,
  crowd,
};

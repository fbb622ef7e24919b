// In the page: a lit square in which instances are compared with plain meshes, and a small character.
import * as THREE from 'three';
import { newCanvas } from '../in_page.js';
import { newGame } from './kit.js';

/** Seeded, from 0 to 1. */
export function randomFrom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function matrixOf(position, turn = [0, 0, 0], scale = [1, 1, 1]) {
  const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn));
  return new THREE.Matrix4().compose(new THREE.Vector3(...position), rotation, new THREE.Vector3(...scale));
}

/** A child of `parent` with this matrix. */
export function placed(parent, object, matrix) {
  const holder = new THREE.Group();
  holder.matrixAutoUpdate = false;
  holder.matrix.copy(matrix);
  parent.add(holder.add(object));
  return object;
}

export function withShadows(object) {
  object.traverse((each) => (each.castShadow = each.receiveShadow = true));
  return object;
}

function sky() {
  const texels = Uint8Array.from(
    { length: 4 * 64 * 32 },
    (_, at) => [(at >> 2) % 64 < 20 ? 255 : 30, at >> 6, 90, 255][at % 4],
  );
  const texture = new THREE.DataTexture(texels, 64, 32);
  return Object.assign(texture, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
}

/** Ground, fog, a sun with shadows and, if asked, an environment map. The camera sees about 10 m of it. */
export async function newSquare(kind, { environment = false, settings } = {}) {
  const game = await newGame(kind, { canvas: newCanvas(240, 180), ...settings }, { lights: 0 });
  const { renderer, scene, camera } = game;
  renderer.shadowMap.enabled = true;
  camera.position.set(0, 4, 7);
  camera.lookAt(0, 0.5, 0);
  const sun = new THREE.DirectionalLight(0xffffff, THREE.REVISION < 155 ? 0.7 : 2);
  sun.position.set(6, 5, 2);
  Object.assign(sun, { castShadow: true }).shadow.mapSize.set(256, 256);
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  ground.receiveShadow = true;
  scene.add(sun, ground, new THREE.AmbientLight(0xffffff, 0.2));
  Object.assign(scene, { fog: new THREE.Fog(0x203040, 6, 16), environment: environment ? sky() : null });
  renderer.render(scene, camera); // In some releases, a light's first shadow map is askew.
  /** A picture of each object alone in the square, all at one time. */
  game.shootEach = async (objects, render) => {
    const shots = [];
    for (const object of objects) {
      scene.add(object);
      await new Promise(requestAnimationFrame);
      (render ?? (() => renderer.render(scene, camera)))();
      shots.push(renderer.domElement.toDataURL());
      scene.remove(object);
    }
    return shots;
  };
  return game;
}

/** Turned, stretched and mirrored. The last stands outside the view, into which its shadow falls. */
export const places = [
  matrixOf([-2.5, 0.8, 0], [0.4, 0.2, 0]),
  matrixOf([0, 1, 1], [0, 1, 0.5], [0.5, 1.6, 1]),
  matrixOf([2.2, 0.9, 0.5], [1, 0, 2], [-1, 1, 1.2]),
  matrixOf([-1, 0.7, -4]),
  matrixOf([4.9, 2.4, 3.4]),
];

/** A column on three joints, with a hat on the last and a flag that a node turns. It has a clip for each interpolation. */
export function newCharacter() {
  const geometry = new THREE.CylinderGeometry(0.25, 0.4, 2, 8, 8).translate(0, 1, 0);
  const heights = Array.from({ length: geometry.attributes.position.count }, (_, at) =>
    geometry.attributes.position.getY(at),
  );
  const lower = (y) => Math.min(Math.floor(y), 1);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      heights.flatMap((y) => [lower(y), lower(y) + 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      heights.flatMap((y) => [1 - y + lower(y), y - lower(y), 0, 0]),
      4,
    ),
  );
  const named = (object, name, parent, y) => {
    parent?.add(object.translateY(y));
    return Object.assign(object, { name });
  };
  const paint = (color) => new THREE.MeshLambertMaterial({ color });
  const scene = new THREE.Group();
  const hips = named(new THREE.Bone(), 'hips', scene, 0);
  const chest = named(new THREE.Bone(), 'chest', hips, 1);
  const head = named(new THREE.Bone(), 'head', chest, 1);
  named(new THREE.Mesh(new THREE.ConeGeometry(0.4, 0.5, 6), paint(0xff4020)), 'hat', head, 0.25);
  named(
    new THREE.Mesh(new THREE.BoxGeometry(0.9, 0.3, 0.1).translate(0.8, 0, 0), paint(0x2060ff)),
    'flag',
    scene,
    0.6,
  ).scale.x = -1;
  const body = named(new THREE.SkinnedMesh(geometry, paint(0x60c040)), 'body', scene, 0);
  scene.updateMatrixWorld(true);
  body.bind(new THREE.Skeleton([hips, chest, head]));
  body.frustumCulled = false;

  const turns = (name, times, axis, angles) =>
    new THREE.QuaternionKeyframeTrack(
      `${name}.quaternion`,
      times,
      angles.flatMap((angle) => new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(...axis), angle).toArray()),
    );
  const moves = (name, times, values, interpolation) =>
    new THREE.VectorKeyframeTrack(name, times, values.flat(), interpolation);
  const animations = [
    new THREE.AnimationClip('sway', 1, [
      turns('chest', [0, 0.3, 1], [0, 0, 1], [-1, 1.1, -1]),
      turns('flag', [0, 0.5, 1], [0, 1, 0], [0, 3, 6]),
    ]),
    new THREE.AnimationClip('leap', 2, [
      moves(
        'hips.position',
        [0, 0.7, 1.4, 2],
        [
          [0, 0, 0],
          [1, 1, 0],
          [3, 0.5, 0],
          [0, 0, 0],
        ],
        THREE.InterpolateSmooth,
      ),
      moves(
        'head.scale',
        [0, 2],
        [
          [1, 1, 1],
          [2, 0.5, 2],
        ],
      ),
    ]),
    new THREE.AnimationClip('jerk', 1.5, [
      moves(
        'chest.position',
        [0, 0.5, 1],
        [
          [0, 1, 0],
          [0.6, 1, 0],
          [0, 1.3, 0.5],
        ],
        THREE.InterpolateDiscrete,
      ),
    ]),
  ];
  return { scene: withShadows(scene), animations };
}

/** A character that three.js's own mixer holds at a time of a clip. */
export function posedCharacter(name, time, { scene, animations } = newCharacter()) {
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(THREE.AnimationClip.findByName(animations, name)).play();
  mixer.update(time);
  scene.updateMatrixWorld(true);
  return scene;
}

/**
 * A flat banner with 14 whole shapes and no normals to morph, as older models have, and a character whose skinned body
 * has two relative targets with normals.
 */
export function newMorpher() {
  const { scene, animations } = newCharacter();
  const cloth = new THREE.PlaneGeometry(1.6, 1, 16, 2);
  const frames = Array.from({ length: 14 }, (_, frame) => {
    const position = cloth.attributes.position.clone();
    for (let at = 0; at < position.count; at++)
      position.setY(at, position.getY(at) + 0.4 * Math.sin(4 * position.getX(at) + frame));
    return Object.assign(position, { name: `wave${frame}` });
  });
  cloth.morphAttributes.position = frames;
  const banner = new THREE.Mesh(cloth, new THREE.MeshLambertMaterial({ color: 0xffd020, side: THREE.DoubleSide }));
  scene.add(withShadows(Object.assign(banner, { name: 'banner' })).translateY(3.2));

  const body = scene.getObjectByName('body');
  const { attributes, morphAttributes } = Object.assign(body.geometry, { morphTargetsRelative: true });
  const shapes = [body.geometry.clone().scale(2.5, 1, 1), body.geometry.clone().rotateX(0.7)];
  for (const name of ['position', 'normal']) {
    const less = (shape) => shape.attributes[name].array.map((value, at) => value - attributes[name].array[at]);
    morphAttributes[name] = shapes.map((shape) => new THREE.BufferAttribute(less(shape), 3));
  }
  body.updateMorphTargets();
  body.morphTargetInfluences[1] = 0.4;

  const wave = THREE.AnimationClip.CreateFromMorphTargetSequence('wave', frames, 10, false);
  for (const track of wave.tracks) track.name = `banner${track.name}`;
  const weights = new THREE.NumberKeyframeTrack('body.morphTargetInfluences', [0, 0.43, 1], [0, 1, 3, -0.5, 0, 1]);
  return {
    scene,
    animations: [wave, new THREE.AnimationClip('puff', 1, [weights, ...animations[0].tracks]), animations[0]],
  };
}

/** How many instances of each geometry `render` has WebGL draw, and the bytes that it uploads into textures. */
export function tally({ renderer }, render) {
  const [gl, seen] = [renderer.getContext(), { drawn: [], bytes: 0 }];
  gl.drawElementsInstanced = (...values) => {
    seen.drawn.push([values[1] / 3, values[4]]);
    WebGL2RenderingContext.prototype.drawElementsInstanced.apply(gl, values);
  };
  gl.texSubImage2D = (...values) => {
    seen.bytes += values[4] * values[5] * (values[6] === gl.RED_INTEGER ? 4 : 16);
    WebGL2RenderingContext.prototype.texSubImage2D.apply(gl, values);
  };
  render();
  delete gl.drawElementsInstanced;
  delete gl.texSubImage2D;
  return seen;
}

/** Instances with two values, one given as three.js's instanced attribute, and meshes that have them as plain attributes. */
export function withValues({ effects }, geometry, material) {
  const swells = new THREE.InstancedBufferAttribute(
    Float32Array.from(places, (_, id) => 0.7 + id / 6),
    1,
  );
  const instances = effects.createInstancedMesh(geometry.clone().setAttribute('swell', swells), material);
  const plain = new THREE.Group();
  places.forEach((matrix, id) => {
    const [own, glow] = [geometry.clone(), new THREE.Color().setHSL(id / 5, 1, 0.5)];
    const each = (value) =>
      new THREE.Float32BufferAttribute(Array(own.attributes.position.count).fill(value).flat(), value.length);
    own.setAttribute('glow', each(glow.toArray())).setAttribute('swell', each([swells.getX(id)]));
    placed(plain, new THREE.Mesh(own, material), matrix);
    instances.setValueAt(instances.addInstance(matrix), 'glow', glow);
  });
  return { instances, plain };
}

/** Returns a function that gives how many instances the next view's indirect draws had, before and after occlusion. */
export function watchIndirectDraws({ backend }, camera) {
  const { device, draw } = backend;
  const seen = [];
  backend.draw = function (object, info) {
    const { indirect } = object.geometry;
    if (indirect && object.camera === camera) seen.push([backend.get(indirect).buffer, object.geometry.indirectOffset]);
    draw.call(this, object, info);
  };
  return async () => {
    delete backend.draw;
    const counts = { early: 0, late: 0 };
    for (const [buffer, offset] of seen) {
      const copy = device.createBuffer({ size: 32, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, offset, copy, 0, 32);
      device.queue.submit([encoder.finish()]);
      await copy.mapAsync(GPUMapMode.READ);
      const [, count, , , , run] = new Uint32Array(copy.getMappedRange());
      counts[run < 16 ? 'early' : 'late'] += count;
    }
    return counts;
  };
}

// What Brazier draws inside three.js. tools/cli/bench_cases.cpp builds the same scenes natively.
import { setTimeout } from 'node:timers/promises';
import { type Brazier, createBrazier } from 'brazier/three';
import { Object3D } from 'three/webgpu';
import type { Scenes, Setting, Work } from './on_dawn.ts';
import { frameSeconds } from './sampling.ts';

/** It may return what the game does in each frame. */
type Build = (brazier: Brazier, setting: Setting) => Promise<((time: number) => void) | undefined>;

const withBrazier =
  (depth: boolean, build: Build) =>
  async (setting: Setting): Promise<Work> => {
    const { renderer, scene, samples } = setting;
    renderer.depth = depth;
    const brazier = await createBrazier(renderer, {
      target: { color: 'rgba16float', samples }, // That of the texture which stands in for a canvas.
      log(warning) {
        throw new Error(warning); // A view without its effects would look fast.
      },
    });
    scene.add(brazier);
    const play = await build(brazier, setting);
    // Until its pipelines are built, the CPU stands in.
    while (brazier.world.statistics().isCompiling) {
      brazier.update(0);
      await setTimeout(10);
    }
    const update = (time: number): void => {
      play?.(time);
      brazier.update(frameSeconds);
    };
    return { update, depth };
  };

const effectOf = (emitter: object) => ({
  format: 'brazier-effect',
  version: 1,
  colorSpace: 'linear',
  emitters: [emitter],
});

const fountain =
  (blend: string, more = {}): Build =>
  async (brazier, { camera, count, size }) => {
    const emitter = {
      emit: { count },
      life: 2,
      shape: { type: 'circle', radius: 0 },
      motion: { speed: '5 * sqrt(random)', velocity: [0, [9, 13], 0], gravity: 9.8 },
      size: 4,
      color: {
        gradient: [
          [0, [1, 0.7, 0.25]],
          [1, [0.2, 0.3, 1]],
        ],
      },
      [blend === 'normal' ? 'opacity' : 'brightness']: Math.min(1, (size.x * size.y) / count / 16),
      sprite: { units: 'pixels', depthTest: false, plateau: 2, falloff: 1, blend },
      ...more,
    };
    (await brazier.load(effectOf(emitter))).play();
    camera.position.set(0, 5, 18);
    camera.lookAt(0, 3, 0);
    return undefined;
  };

const colliders = [
  { type: 'plane', position: [0, -0.1, 0] },
  { type: 'sphere', position: [2, 6, 0], radius: 1.5 },
];

/** Places a metre apart in a square. It points the camera at them. */
function gridFor({ camera, count }: Setting): [number, number, number][] {
  const side = Math.ceil(Math.sqrt(count));
  camera.position.set(0, 0.65 * (side + 1), 0.9 * (side + 1));
  camera.lookAt(0, 0, 0.12 * (side + 1));
  camera.far = 10_000;
  const metres = (step: number) => step - (side - 1) / 2;
  return Array.from({ length: count }, (_, number) => [metres(number % side), 0, metres(Math.floor(number / side))]);
}

const fires: Build = async (brazier, setting) => {
  const fire = await brazier.load('fire');
  for (const position of gridFor(setting)) fire.play({ position });
  return undefined;
};

/** As `--with teleport` adds one. */
const mixed: Build = async (brazier, setting) => {
  await fires(brazier, setting);
  const { camera, count } = setting;
  const position = { x: 0, y: 0, z: 0.12 * (Math.ceil(Math.sqrt(count)) + 1) };
  const scale = (2 * camera.position.distanceTo(position) * Math.tan((camera.fov * Math.PI) / 360)) / 10;
  (await brazier.load('teleport')).play({ position, scale, time: 1, keep: true }).pause();
  return undefined;
};

/** Fires on objects that all move. */
const followers: Build = async (brazier, setting) => {
  const fire = await brazier.load('fire');
  const objects = gridFor(setting).map((place) => {
    const object = new Object3D();
    setting.scene.add(object);
    object.position.set(...place);
    brazier.playOn(object, fire);
    return object;
  });
  return (time) => {
    const height = 0.3 * Math.sin(3 * time);
    for (const object of objects) object.position.y = height;
  };
};

/** So many one-shots in every frame. */
const starts: Build = async (brazier, setting) => {
  const emitter = { emit: { bursts: [{ count: 28 }] }, life: [0.2, 0.4], size: 0.05, motion: { speed: 1 } };
  const spark = await brazier.load(effectOf(emitter));
  const places = gridFor(setting);
  return () => {
    for (const position of places) spark.play({ position });
  };
};

export const scenes: Scenes = {
  fountain: withBrazier(false, fountain('additive')),
  swarm: withBrazier(false, fountain('additive', { collision: { with: colliders } })),
  smoke: withBrazier(false, fountain('normal')),
  fires: withBrazier(true, fires),
  mixed: withBrazier(true, mixed),
  followers: withBrazier(true, followers),
  starts: withBrazier(true, starts),
};

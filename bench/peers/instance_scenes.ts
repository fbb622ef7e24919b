// Instances in a game's own materials, under WebGPU.
import { type Brazier, createBrazier } from 'brazier/three';
import * as THREE from 'three/webgpu';
import type { Scenes, Setting, Work } from './on_dawn.ts';
import { layOutCrowd, makeWalker } from './walker.ts';

type Build = (brazier: Brazier, setting: Setting) => ((time: number) => void) | undefined;

/** Counts what is written to the GPU, three.js's own uniforms included. Returns a function that takes the count. */
function countUploads({ queue }: GPUDevice): () => number {
  let bytes = 0;
  const [buffer, texture] = [queue.writeBuffer.bind(queue), queue.writeTexture.bind(queue)];
  queue.writeBuffer = (...values) => {
    const [, , data, first = 0, count] = values;
    const unit = (data as Partial<Float32Array>).BYTES_PER_ELEMENT ?? 1;
    bytes += count === undefined ? data.byteLength - first * unit : count * unit;
    buffer(...values);
    return undefined;
  };
  queue.writeTexture = (...values) => {
    bytes += values[1].byteLength;
    Reflect.apply(texture, queue, values);
    return undefined;
  };
  return () => bytes - (bytes = 0);
}

const withInstances =
  (build: Build) =>
  async (setting: Setting): Promise<Work> => {
    const brazier = await createBrazier(setting.renderer, { lights: 0 });
    const play = build(brazier, setting);
    const takeUploads = countUploads(brazier.world.device);
    let [before, upload_bytes] = [0, 0];
    const update = (time: number): void => {
      upload_bytes = takeUploads();
      play?.(time);
      // The picture is of an earlier time, at which every walk is as it is a whole number of seconds later.
      brazier.update(time >= before ? time - before : 1 - ((before - time) % 1));
      before = time;
    };
    return { update, depth: true, report: () => ({ upload_bytes }) };
  };

const crowd: Build = (brazier, { scene, camera, count }) => {
  const { walker, walk } = makeWalker();
  const instances = brazier.instance(walker);
  for (const { position, time } of layOutCrowd(scene, camera, count))
    instances.playClip(instances.addInstance(new THREE.Matrix4().setPosition(position)), walk, { time });
  scene.add(instances);
  return undefined;
};

/** The camera moves, so that every frame is culled anew. */
const survey: Build = (brazier, setting) => {
  crowd(brazier, setting);
  return (time) => void (setting.camera.position.x = Math.sin(time));
};

/**
 * Blocks of houses, with so many ornaments along their streets. The camera walks down one of those, which has enough
 * more that the houses hide only nine tenths of the ornaments in view.
 */
const town =
  (occlusionCulled: boolean): Build =>
  (brazier, { scene, camera, count }) => {
    const [blocks, pitch] = [30, 20];
    const houses = brazier.createInstancedMesh(new THREE.BoxGeometry(14, 12, 14), new THREE.MeshStandardMaterial());
    const gold = new THREE.MeshStandardMaterial({ color: 0xddaa33 });
    const ornaments = brazier.createInstancedMesh(new THREE.TorusKnotGeometry(0.3, 0.1, 64, 8), gold);
    const matrix = new THREE.Matrix4();
    const corner = (block: number) =>
      [pitch * ((block % blocks) - blocks / 2), -pitch * Math.floor(block / blocks)] as const;
    for (let block = 0; block < blocks ** 2; block++) {
      const [x, z] = corner(block);
      houses.addInstance(matrix.setPosition(x + pitch / 2, 6, z - pitch / 2));
    }
    for (let number = 0; number < count; number++) {
      const [anyX, z] = corner(number % blocks ** 2);
      const isInOurStreet = number % 19 === 0;
      const x = isInOurStreet ? 0 : anyX;
      const [along, across] = [pitch * ((0.618034 * number) % 1), 5 * ((0.754878 * number) % 1) - 2.5];
      const isAhead = isInOurStreet || (0.56984 * number) % 1 < 0.5;
      ornaments.addInstance(matrix.setPosition(x + (isAhead ? across : along), 0.5, z - (isAhead ? along : across)));
    }
    ornaments.occlusionCulled = occlusionCulled;
    const sun = new THREE.DirectionalLight(0xffffff, 2.5);
    sun.position.set(1, 3, 2);
    scene.add(houses, ornaments, sun, new THREE.AmbientLight(0xffffff, 0.3));
    camera.far = 1000;
    return (time) => void camera.position.set(0, 2.5, -Math.sin(time));
  };

export const scenes: Scenes = {
  crowd: withInstances(crowd),
  survey: withInstances(survey),
  town: withInstances(town(true)),
  open_town: withInstances(town(false)),
};

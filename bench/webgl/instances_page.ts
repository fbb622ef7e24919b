// In the page: a crowd or a field of props in a WebGLRenderer, as either library's instances.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { createBrazier } from 'brazier/three';
import * as THREE from 'three';
import { frameSeconds, median, sample } from '../peers/sampling.ts';
import { layOutCrowd, makeWalker } from '../peers/walker.ts';
import { rendererWithIdleGpu } from './idle_gpu.ts';

export interface Work {
  scene: keyof typeof scenes;
  isPeer: boolean;
  count: number;
  size: number[];
  seconds: number;
}

interface Setting extends Pick<Work, 'count' | 'isPeer'> {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
}

const [moving, spacing] = [400, 3];
const matrix = new THREE.Matrix4();

/** Each returns what a game would do in a frame. The peer is used as its manual says for such work. */
const scenes = {
  async crowd({ renderer, scene, camera, count, isPeer }: Setting) {
    const { walker, walk } = makeWalker();
    const walkers = layOutCrowd(scene, camera, count);
    const sway = (time: number) => (camera.position.x = Math.sin(time));
    if (!isPeer) {
      const brazier = await createBrazier(renderer, { lights: 0 });
      const crowd = brazier.instance(walker);
      for (const { position, time } of walkers)
        crowd.playClip(crowd.addInstance(matrix.setPosition(position)), walk, { time });
      scene.add(crowd);
      return (time: number) => {
        sway(time);
        brazier.update(frameSeconds);
      };
    }
    const crowd = new InstancedMesh2(walker.geometry, walker.material, { capacity: count, renderer });
    crowd.initSkeleton(walker.skeleton);
    crowd.addInstances(count, (each, id) => each.position.copy(walkers[id]?.position ?? each.position));
    crowd.computeBVH();
    scene.add(crowd);
    const mixer = new THREE.AnimationMixer(walker);
    mixer.clipAction(walk).play();
    return (now: number) => {
      sway(now);
      walkers.forEach(({ time }, id) => {
        mixer.setTime(now + time);
        crowd.setBonesAt(id);
      });
    };
  },

  async props({ renderer, scene, camera, count, isPeer }: Setting) {
    const side = Math.ceil(Math.sqrt(count));
    const placeOf = (id: number) => [spacing * ((id % side) - side / 2), 0, spacing * (id / side - side / 2)] as const;
    const made = [new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()] as const;
    const brazier = isPeer ? undefined : await createBrazier(renderer, { lights: 0 });
    const props =
      brazier?.createInstancedMesh(...made, count) ?? new InstancedMesh2(...made, { capacity: count, renderer });
    if (props instanceof InstancedMesh2) props.addInstances(count);
    for (let id = 0; id < count; id++) props.setMatrixAt(id, matrix.setPosition(...placeOf(id)));
    if (props instanceof InstancedMesh2) props.computeBVH({ margin: 1 });
    scene.add(props);
    Object.assign(camera, { far: 1000 }).updateProjectionMatrix();
    return (time: number) => {
      camera.position.set(10 * Math.sin(time / 4), 30, 0);
      camera.rotation.set(-0.3, time / 4, 0, 'YXZ');
      for (let number = 0; number < moving; number++) {
        const id = Math.floor(((0.618034 * number) % 1) * count);
        const [x, , z] = placeOf(id);
        props.setMatrixAt(id, matrix.setPosition(x + 5 * Math.sin(time + number), 0, z + 5 * Math.cos(time + number)));
      }
      brazier?.update(frameSeconds);
    };
  },
};

/** The median frame, and the triangles of one at a fixed time. */
export async function measure(work: Work): Promise<{ cpu_ms: number; triangles: number }> {
  const [width = 1, height = 1] = work.size;
  const { renderer, drain } = rendererWithIdleGpu(width, height);
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(50, width / height)];
  const update = await scenes[work.scene]({ ...work, renderer, scene, camera });
  let frames = 0;
  const frame = () => {
    drain();
    const began = performance.now();
    update(frames++ * frameSeconds);
    renderer.render(scene, camera);
    return performance.now() - began;
  };
  frame();
  frame();
  const { triangles } = renderer.info.render;
  return { cpu_ms: median(await sample(work.seconds, frame)), triangles };
}

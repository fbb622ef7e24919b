// Clones of a SkinnedMesh, each with its own skeleton and mixer. tools/cli/bench_crowd.cpp builds the same scene.
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { AnimationMixer } from 'three/webgpu';
import type { Setting, Work } from './on_dawn.ts';
import { layOutCrowd, makeWalker } from './walker.ts';

export function crowd({ scene, camera, count }: Setting): Work {
  const { walker, walk } = makeWalker();
  const mixers = layOutCrowd(scene, camera, count).map(({ position, time }) => {
    const copy = clone(walker);
    copy.position.copy(position);
    scene.add(copy);
    const mixer = new AnimationMixer(copy);
    mixer.clipAction(walk).play().time = time;
    return mixer;
  });
  const update = (time: number): void => {
    for (const mixer of mixers) mixer.update(time - mixer.time);
  };
  return { update, depth: true };
}

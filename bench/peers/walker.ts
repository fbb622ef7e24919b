// The character of the crowds. tools/cli/bench_crowd.cpp builds the same one.
import * as THREE from 'three';

const [jointsPerLimb, ringsPerJoint, sides, keys, spacing] = [8, 2, 12, 31, 1.5];
const limbs = [
  { x: 0, y: 0.8, length: 1, radius: 0.2, swing: 0.02 },
  { x: -0.12, y: 0.9, length: -0.9, radius: 0.1, swing: 0.12 },
  { x: 0.12, y: 0.9, length: -0.9, radius: 0.1, swing: -0.12 },
  { x: -0.28, y: 1.5, length: -0.7, radius: 0.07, swing: -0.15 },
  { x: 0.28, y: 1.5, length: -0.7, radius: 0.07, swing: 0.15 },
];

function walkerGeometry(): THREE.BufferGeometry {
  const rings = jointsPerLimb * ringsPerJoint;
  const arrays: Record<'position' | 'normal' | 'joints' | 'weights' | 'index', number[]> = {
    position: [],
    normal: [],
    joints: [],
    weights: [],
    index: [],
  };
  limbs.forEach((limb, number) => {
    for (let ring = 0; ring <= rings; ring++) {
      const along = ring / rings;
      const radius = limb.radius * (0.1 + 3.6 * along * (1 - along));
      const joint = 1 + number * jointsPerLimb + Math.floor(Math.min(ring, rings - 1) / ringsPerJoint);
      const shared = ring % ringsPerJoint === 0 && ring > 0 && ring < rings ? 0.5 : 0;
      const first = arrays.position.length / 3;
      for (let side = 0; side < sides; side++) {
        const angle = (Math.sign(limb.length) * 2 * Math.PI * side) / sides;
        const [x, z, a, b] = [Math.sin(angle), Math.cos(angle), first + side, first + ((side + 1) % sides)];
        arrays.position.push(limb.x + radius * x, limb.y + limb.length * along, radius * z);
        arrays.normal.push(x, 0, z);
        arrays.joints.push(joint, joint - 1, 0, 0);
        arrays.weights.push(1 - shared, shared, 0, 0);
        if (ring < rings) arrays.index.push(a, b, b + sides, a, b + sides, a + sides);
      }
    }
  });
  return new THREE.BufferGeometry()
    .setIndex(arrays.index)
    .setAttribute('position', new THREE.Float32BufferAttribute(arrays.position, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(arrays.normal, 3))
    .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(arrays.joints, 4))
    .setAttribute('skinWeight', new THREE.Float32BufferAttribute(arrays.weights, 4));
}

/** It has 41 joints and 1,920 triangles, and a clip of one second. */
export function makeWalker(): { walker: THREE.SkinnedMesh; walk: THREE.AnimationClip } {
  const root = new THREE.Bone();
  const bones = [root];
  const tracks: THREE.KeyframeTrack[] = [];
  const times = Array.from({ length: keys }, (_, key) => key / (keys - 1));
  for (const { x, y, length, swing } of limbs) {
    const halves = times.map((time) => (swing * Math.sin(2 * Math.PI * time)) / 2);
    const turns = halves.flatMap((half) => [Math.sin(half), 0, 0, Math.cos(half)]);
    for (let joint = 0, parent = root; joint < jointsPerLimb; joint++) {
      const bone = Object.assign(new THREE.Bone(), { name: `joint${bones.length}` });
      bone.position.set(joint === 0 ? x : 0, joint === 0 ? y : length / jointsPerLimb, 0);
      parent.add(bone);
      bones.push((parent = bone));
      tracks.push(new THREE.QuaternionKeyframeTrack(`${bone.name}.quaternion`, times, turns));
    }
  }
  const walker = new THREE.SkinnedMesh(walkerGeometry(), new THREE.MeshStandardMaterial({ color: 0xcc8855 }));
  walker.add(root).updateMatrixWorld();
  walker.bind(new THREE.Skeleton(bones));
  walker.frustumCulled = false;
  return { walker, walk: new THREE.AnimationClip('walk', 1, tracks) };
}

/** Lights and frames a square of so many, and returns where each stands and how far into its walk it is. */
export function layOutCrowd(scene: THREE.Scene, camera: THREE.PerspectiveCamera, count: number) {
  const side = Math.ceil(Math.sqrt(count));
  const width = spacing * side;
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 3, 2);
  scene.add(sun, new THREE.AmbientLight(0xffffff, 0.3));
  camera.position.set(0, 0.85 * width, 0.9 * width);
  camera.lookAt(0, 0, 0.12 * width);
  Object.assign(camera, { near: width / 10, far: 3 * width }).updateProjectionMatrix();
  return Array.from({ length: count }, (_, number) => ({
    position: new THREE.Vector3(
      spacing * (number % side) - width / 2,
      0,
      spacing * Math.floor(number / side) - width / 2,
    ),
    time: (0.618034 * number) % 1,
  }));
}

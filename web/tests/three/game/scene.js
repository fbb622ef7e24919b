// One scene for every renderer and release: a box hides half a fire, glass stands in front of one fire and behind
// another, and there are fog, lit smoke, a teleport and a row of instances.
import { createBrazier } from 'brazier/three';

const smoke = {
  format: 'brazier-effect',
  version: 1,
  emitters: [
    {
      emit: { count: 24 },
      life: 3,
      shape: { type: 'sphere', radius: 0.25 },
      motion: { velocity: [0, 0.3, 0] },
      size: 0.7,
      color: '#cccccc',
      opacity: 0.7,
      sprite: { look: 'puff', blend: 'normal', lit: true, soft: 0.2 },
    },
  ],
};

/** Returns a picture with the smoke and one without, which WebGPU draws with compute shaders. */
export async function drawScene(THREE, renderer) {
  renderer.setSize(320, 200);
  const camera = new THREE.PerspectiveCamera(40, 1.6, 0.1, 50);
  camera.position.set(0, 1.2, 4.5);
  camera.lookAt(0, 0.6, 0);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x101820);
  scene.fog = new THREE.Fog(0x101820, 4, 9);
  const add = (geometry, material, ...position) => {
    const mesh = new THREE.Mesh(geometry, material);
    scene.add(mesh);
    mesh.position.set(...position);
    return mesh;
  };
  add(new THREE.BoxGeometry(20, 0.1, 20), new THREE.MeshLambertMaterial({ color: 0x606060 }), 0, -0.05, 0);
  add(new THREE.BoxGeometry(0.5, 1, 0.2), new THREE.MeshLambertMaterial({ color: 0x306030 }), -1.95, 0.5, 0.3);
  const glass = new THREE.MeshBasicMaterial({ color: 0x0040ff, transparent: true, opacity: 0.7, depthWrite: false });
  add(new THREE.PlaneGeometry(1.5, 1), glass, -0.5, 0.5, 0);
  const sun = new THREE.DirectionalLight(0xffe0c0, 1.5);
  sun.position.set(3, 4, 1);
  scene.add(sun, new THREE.HemisphereLight(0x6080ff, 0x202020, 0.6));

  const brazier = await createBrazier(renderer);
  scene.add(brazier);
  const stones = brazier.createInstancedMesh(new THREE.OctahedronGeometry(0.15), new THREE.MeshBasicMaterial());
  for (let id = 0; id < 6; id++) {
    stones.setMatrixAt(id, new THREE.Matrix4().setPosition(0.35 * id - 0.875, 0.1, 1.5));
    stones.setColorAt(id, 0x0000ff);
  }
  stones.tween(5, { scale: 1.5, duration: 0 });
  scene.add(stones);
  const fire = await brazier.load('fire');
  const still = { seed: 1, time: 1, speed: 0 };
  for (const position of [
    [-1.82, 0.1, 0],
    [-0.95, 0.1, -0.5],
    [-0.15, 0.1, 0.5],
    [0.6, 0.1, -3.5],
  ])
    fire.play({ ...still, position });
  (await brazier.load('teleport')).play({ ...still, time: 0.45, position: [1.7, 0, 0], scale: 0.6 });
  const lit = (await brazier.load(smoke)).play({ ...still, position: [0.7, 0.8, 0] });

  const shoot = async () => {
    await new Promise(requestAnimationFrame);
    brazier.update(1 / 60);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  };
  const shots = [await shoot()];
  lit.stop();
  return { backend: brazier.backend, revision: THREE.REVISION, shots: [...shots, await shoot()] };
}

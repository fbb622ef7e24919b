// The knight: a skinned model made of simple shapes. It faces -Z, and is about 1.9 metres tall.
// A game with an artist would take the same thing from `GLTFLoader`.
import { Bone, BoxGeometry, type BufferGeometry, CapsuleGeometry, Color, ConeGeometry, CylinderGeometry } from 'three';
import { DoubleSide, Float32BufferAttribute, Group, type Material, MathUtils, MeshBasicMaterial } from 'three';
import { MeshStandardMaterial, Skeleton, SkinnedMesh, SphereGeometry, Uint16BufferAttribute } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Each joint's parent, and its place in the model at rest. */
export const joints = {
  hips: [undefined, 0, 0.7, 0],
  chest: ['hips', 0, 0.88, 0],
  head: ['chest', 0, 1.34, 0],
  cape: ['chest', 0, 1.3, 0.22],
  hem: ['cape', 0, 0.92, 0.32],
  leftArm: ['chest', -0.44, 1.22, 0],
  leftForearm: ['leftArm', -0.44, 0.98, 0],
  rightArm: ['chest', 0.44, 1.22, 0],
  rightForearm: ['rightArm', 0.44, 0.98, 0],
  hammer: ['rightForearm', 0.44, 0.7, 0],
  leftThigh: ['hips', -0.17, 0.66, 0],
  leftShin: ['leftThigh', -0.17, 0.38, 0],
  rightThigh: ['hips', 0.17, 0.66, 0],
  rightShin: ['rightThigh', 0.17, 0.38, 0],
} as const;
export type Joint = keyof typeof joints;
export const jointNames = Object.keys(joints) as Joint[];

const [white, shaded, steel, gold, leather, wood] = ['#ffffff', '#b8b8b8', '#dfe4f2', '#ffd05a', '#2c2640', '#7a4a2c'];
const sides = [
  ['left', -1],
  ['right', 1],
] as const;

const ball = (radius: number) => new SphereGeometry(radius, 12, 8);
const dome = (radius: number) => new SphereGeometry(radius, 12, 5, 0, 2 * Math.PI, 0, 1.75);
const drum = (top: number, bottom: number, height: number) => new CylinderGeometry(top, bottom, height, 12);
const limb = (radius: number, length: number) => new CapsuleGeometry(radius, length, 2, 8, 4);

/** Colours a shape, and binds it to a joint. With `lower`, it bends over to that joint where it passes its height. */
function piece(shape: BufferGeometry, color: string, joint: Joint, lower = joint, bend = 0.09): BufferGeometry {
  const position = shape.getAttribute('position');
  const each = (values: (height: number) => number[]) =>
    Array.from({ length: position.count }, (_, at) => values(position.getY(at))).flat();
  const [rgb, knee] = [new Color(color).toArray(), joints[lower][2]];
  const weights = each((height) => {
    const upper = MathUtils.smoothstep(height, knee - bend, knee + bend);
    return [upper, 1 - upper, 0, 0];
  });
  const [colors, indices] = [each(() => rgb), each(() => [jointNames.indexOf(joint), jointNames.indexOf(lower), 0, 0])];
  return shape
    .setAttribute('color', new Float32BufferAttribute(colors, 3))
    .setAttribute('skinIndex', new Uint16BufferAttribute(indices, 4))
    .setAttribute('skinWeight', new Float32BufferAttribute(weights, 4));
}

function modelOf(...meshes: [name: string, material: Material, pieces: BufferGeometry[]][]): Group {
  const model = new Group();
  const bones = jointNames.map((name) => {
    const [parent, x, y, z] = joints[name];
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(x, y, z);
    ((parent && model.getObjectByName(parent)) ?? model).attach(bone);
    return bone;
  });
  model.updateMatrixWorld(true);
  const skeleton = new Skeleton(bones);
  for (const [name, material, pieces] of meshes) {
    const mesh = Object.assign(new SkinnedMesh(mergeGeometries(pieces), material), { name, castShadow: true });
    mesh.bind(skeleton);
    model.add(mesh);
  }
  return model;
}

/** The parts that take the player's colour. Only people show the mesh named "plume". */
export function createLivery(): Group {
  const paint = new MeshStandardMaterial({ vertexColors: true, roughness: 0.4, side: DoubleSide });
  const cape = new CylinderGeometry(0.27, 0.44, 0.72, 8, 5, true, -0.8, 1.6).translate(0, 0.97, 0.04);
  const body = [
    piece(ball(0.37).scale(1, 0.95, 0.74).translate(0, 1.07, 0), white, 'chest'),
    piece(drum(0.27, 0.37, 0.26).scale(1, 1, 0.82).translate(0, 0.64, 0), shaded, 'hips'),
    piece(cape, shaded, 'cape', 'hem', 0.3),
    piece(dome(0.335).translate(0, 1.68, 0), white, 'head'),
    ...sides.flatMap(([side, x]) => [
      piece(dome(0.21).translate(0.45 * x, 1.23, 0), white, `${side}Arm`),
      piece(drum(0.15, 0.125, 0.24).translate(0.17 * x, 0.27, 0), white, `${side}Shin`),
    ]),
  ];
  const plume = [0, 1, 2, 3, 4].map((tuft) => {
    const feather = ball(0.13).scale(0.6, 2 - 0.12 * tuft, 1);
    return piece(
      feather
        .translate(0, 0.5, 0)
        .rotateX(0.34 * tuft - 0.15)
        .translate(0, 1.66, 0),
      white,
      'head',
    );
  });
  return modelOf(['body', paint, body], ['plume', paint, plume]);
}

/** The parts that are the same for every player. */
export function createGear(): Group {
  const hammerHead = (shape: BufferGeometry, y: number) => shape.translate(0.44, 0.7 + y, -0.95);
  const horn = (x: number) => new ConeGeometry(0.085, 0.36, 8).translate(0, 0.44, 0).rotateZ(-0.85 * x);
  const gear = [
    piece(drum(0.315, 0.28, 0.3).translate(0, 1.5, 0), steel, 'head'),
    piece(drum(0.345, 0.345, 0.06).translate(0, 1.65, 0), gold, 'head'),
    piece(new CylinderGeometry(0.325, 0.312, 0.15, 8, 1, true, 2.14, 2).translate(0, 1.545, 0), leather, 'head'),
    piece(drum(0.3, 0.3, 0.1).scale(1, 1, 0.82).translate(0, 0.79, 0), leather, 'hips'),
    piece(new BoxGeometry(0.15, 0.13, 0.05).translate(0, 0.79, -0.25), gold, 'hips'),
    piece(new BoxGeometry(0.15, 0.15, 0.06).rotateZ(Math.PI / 4).translate(0, 1.1, -0.26), gold, 'chest'),
    piece(
      drum(0.035, 0.035, 1.2)
        .rotateX(Math.PI / 2)
        .translate(0.44, 0.7, -0.36),
      wood,
      'hammer',
    ),
    piece(hammerHead(drum(0.18, 0.18, 0.44), 0), steel, 'hammer'),
    ...sides.flatMap(([side, x]) => [
      piece(hammerHead(drum(0.215, 0.215, 0.1), 0.24 * x), gold, 'hammer'),
      piece(horn(x).translate(0, 1.66, 0), '#fff3d8', 'head'),
      piece(limb(0.09, 0.42).translate(0.44 * x, 1, 0), leather, `${side}Arm`, `${side}Forearm`),
      piece(ball(0.145).translate(0.44 * x, 0.72, 0), steel, `${side}Forearm`),
      piece(limb(0.11, 0.4).translate(0.17 * x, 0.44, 0), leather, `${side}Thigh`, `${side}Shin`),
      piece(
        ball(0.15)
          .scale(1, 0.7, 1.5)
          .translate(0.17 * x, 0.09, -0.06),
        steel,
        `${side}Shin`,
      ),
    ]),
  ];
  const eyes = sides.map(([, x]) =>
    piece(
      ball(0.05)
        .scale(1.3, 1, 0.6)
        .translate(0.11 * x, 1.545, -0.3),
      white,
      'head',
    ),
  );
  return modelOf(
    ['gear', new MeshStandardMaterial({ vertexColors: true, roughness: 0.35, metalness: 0.1 }), gear],
    ['eyes', new MeshBasicMaterial({ color: new Color('#b8f4ff').multiplyScalar(2) }), eyes],
  );
}

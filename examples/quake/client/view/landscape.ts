// What lies round the arena: a lake of lava, towers of fire, and mountains. None of it is in play.
import campfire from 'brazier/effects/campfire';
import type { Brazier } from 'brazier/three';
import { CircleGeometry, ConeGeometry, Group, LatheGeometry, Matrix4, Mesh, MeshBasicMaterial } from 'three';
import { MeshLambertMaterial, MirroredRepeatWrapping, type Object3D, Vector2 } from 'three';
import { arena } from './floor.js';
import { gradient, noise, paint } from './paint.js';

/** Metres. A falling player is out just above the lava. */
const [lavaLevel, lakeRadius, towerTop] = [-21, 1100, 20];
const mountains = 44;

const lava = gradient([0, '#ffe070'], [0.08, '#ff9020'], [0.25, '#e03c0c'], [0.55, '#701410']);

function createLake(): Mesh {
  const map = paint(256, 256, (u, v, into) => lava(Math.abs(noise(7 * u, 7 * v, 3)), into));
  map.wrapS = map.wrapT = MirroredRepeatWrapping;
  map.repeat.setScalar(36);
  const lake = new Mesh(new CircleGeometry(lakeRadius, 24).rotateX(-Math.PI / 2), new MeshBasicMaterial({ map }));
  lake.position.y = lavaLevel;
  lake.renderOrder = 1; // After the floor, which hides most of it.
  return lake;
}

function createMountains(brazier: Brazier, rock: MeshLambertMaterial): Object3D {
  const peak = new ConeGeometry(1, 1, 11, 6, true).translate(0, 0.5, 0);
  const position = peak.getAttribute('position');
  for (let at = 0; at < position.count; at++) {
    const [x, y, z] = [position.getX(at), position.getY(at), position.getZ(at)];
    const spread = (1 - 0.45 * y) * (1 + 0.7 * noise(3 * x + 5 * y, 3 * z, 3));
    position.setXYZ(at, x * spread, y, z * spread);
  }
  const range = brazier.createInstancedMesh(peak, rock);
  for (let number = 0; number < mountains; number++) {
    const bearing = (2 * Math.PI * number) / mountains;
    const distance = number % 2 === 0 ? 470 : 680;
    const height = distance * (0.145 + 0.08 * noise(1.7 * number, 0.3, 2));
    const matrix = new Matrix4().makeScale(1.5 * height, height, 1.5 * height);
    matrix.premultiply(new Matrix4().makeRotationY(2.4 * number));
    range.addInstance(matrix.setPosition(distance * Math.cos(bearing), lavaLevel, distance * Math.sin(bearing)));
  }
  return range;
}

/** One at each corner of the arena, and two along each side. */
async function createTowers(brazier: Brazier, rock: MeshLambertMaterial): Promise<Object3D> {
  // Radii, from the lava up to the bowl.
  const outline = [
    [9, lavaLevel],
    [7, 2],
    [4.4, 4],
    [3.4, towerTop - 8],
    [5, towerTop - 7],
    [3.6, towerTop - 5.5],
    [8.5, towerTop - 2],
    [9.5, towerTop + 1],
  ].map(([radius, height]) => new Vector2(radius, height));
  const towers = brazier.createInstancedMesh(new LatheGeometry(outline, 8), rock);
  // An effect is plain data. From so far off, only the flames of a campfire are worth drawing.
  const fire = await brazier.load({ ...campfire, emitters: campfire.emitters.filter(({ name }) => name === 'flames') });
  const reach = (arena.columns * arena.size) / 2 + 12;
  const steps = [-reach, -reach / 3, reach / 3, reach];
  for (const x of steps) {
    for (const z of steps.filter((each) => Math.max(Math.abs(x), Math.abs(each)) === reach)) {
      towers.addInstance(new Matrix4().setPosition(x, 0, z));
      fire.play({ position: [x, towerTop - 1, z], scale: 21, speed: 0.6, time: 2, parameters: { color: '#ff9410' } });
    }
  }
  return towers;
}

export async function createLandscape(brazier: Brazier): Promise<Group> {
  const rock = new MeshLambertMaterial({ color: '#4a3c68', flatShading: true });
  return new Group().add(createLake(), createMountains(brazier, rock), await createTowers(brazier, rock));
}

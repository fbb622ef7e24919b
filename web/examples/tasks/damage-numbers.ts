import damageNumber from 'brazier/effects/damage-number';
import * as THREE from 'three';
import { brazier, onFrame, scene } from './game.ts';

const enemy = new THREE.Mesh(
  new THREE.CapsuleGeometry(0.35, 0.7),
  new THREE.MeshLambertMaterial({ color: '#7a9a58' }),
);
enemy.position.y = 0.7;
scene.add(enemy);

const numbers = await brazier.load(damageNumber);
let side = 1;

function showDamage(target: THREE.Object3D, amount: number, isCritical: boolean) {
  const position = target.getWorldPosition(new THREE.Vector3());
  // Above its head, and to the left and the right in turn, so that quick hits do not
  // cover each other.
  position.y += 0.5;
  position.x += 0.7 * side;
  side = -side;
  numbers.play({
    position,
    scale: isCritical ? 1.5 : 1,
    parameters: { amount, color: isCritical ? '#ff3020' : '#ffc020' },
  });
}

// Your combat code would call showDamage. Here the enemy is hit twice a second, and
// each third hit is critical.
let [time, hits] = [0, 0];
onFrame((seconds) => {
  time += seconds;
  if (time < hits / 2) return;
  hits++;
  const isCritical = hits % 3 === 0;
  showDamage(
    enemy,
    THREE.MathUtils.randInt(20, 90) * (isCritical ? 10 : 1),
    isCritical,
  );
});

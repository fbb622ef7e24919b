import type { Effect, EffectDefinition } from 'brazier';
import campfire from 'brazier/effects/campfire';
import portal from 'brazier/effects/portal';
import * as THREE from 'three';
import { brazier, scene } from './game.ts';

// Every level uses these, so they are made once and kept.
const dust = await brazier.load('dust');
const rock = new THREE.DodecahedronGeometry(0.25);
const stone = new THREE.MeshLambertMaterial({ color: '#8a8580' });

/** Builds a level around an effect, and returns the function that takes it down. */
function buildLevel(centrepiece: Effect) {
  const rocks = brazier.createInstancedMesh(rock, stone, 12);
  for (let id = 0; id < 12; id++) {
    const place = new THREE.Vector3().setFromCylindricalCoords(
      1.5,
      (id * Math.PI) / 6,
      0.1,
    );
    rocks.setMatrixAt(id, new THREE.Matrix4().setPosition(place));
    dust.play({ position: place });
  }
  scene.add(rocks);
  // With a time, it begins as if it had been playing for so many seconds.
  centrepiece.play({ time: 3 });

  return () => {
    brazier.world.stopAll();
    centrepiece.dispose();
    rocks.removeFromParent();
    rocks.dispose();
  };
}

let leaveLevel: (() => void) | undefined;

async function enterLevel(definition: EffectDefinition) {
  // The old level goes on playing while the new one loads.
  const centrepiece = await brazier.load(definition);
  leaveLevel?.();
  leaveLevel = buildLevel(centrepiece);
}

await enterLevel(campfire);

let changes = 0;
addEventListener(
  'pointerdown',
  () => void enterLevel(++changes % 2 === 1 ? portal : campfire),
);

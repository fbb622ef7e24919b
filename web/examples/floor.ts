import type { Stage } from 'brazier';

/** A floor with three crates on it, and a quake. Returns the id of what is in the middle of the canvas. */
export async function buildFloor(stage: Stage): Promise<number | undefined> {
  const { world } = stage;
  const scenery = await world.scenery();
  const crates = scenery.addEach(
    { mesh: world.addMesh(world.shapes.box()), material: scenery.addMaterial({ color: '#c84' }) },
    { positions: new Float32Array([-2, 0.5, 0, 0, 0.5, 0, 2, 0.5, 0]), userIds: [1, 2, 3] },
  );
  scenery.tween(crates, { position: [0, 0.3, 0], relative: true, pulse: true });
  scenery.addLight({ position: [0, 2, 2], color: 0xff6600, intensity: 3 });
  scenery.createTileFloor({ columns: 9, rows: 9, size: 1, firstId: 100 }).quake({ inner: 4 });
  world.createRegistry().add('brazier-7', { preset: 'fire', position: [2, 1.3, 0] });

  const eye = { position: [0, 4, 8], target: [0, 0.5, 0] };
  return stage.pick(eye, [stage.canvas.width / 2, stage.canvas.height / 2])?.userId;
}

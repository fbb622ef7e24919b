// The CPU cost of three.quarks, with no drawing. Usage: node quarks.ts update|start COUNT SECONDS
import { AdditiveBlending, MeshBasicMaterial, Scene } from 'three';
import * as Q from 'three.quarks';
import { frameSeconds, median, sample } from './sampling.ts';

const [work, count, seconds] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const particles = 28;
const meanLife = 0.7;

function makeFire(looping: boolean): Q.ParticleSystem {
  const burst = { time: 0, count: new Q.ConstantValue(particles), cycle: 1, interval: 0, probability: 1 };
  return new Q.ParticleSystem({
    duration: 1,
    looping,
    worldSpace: true,
    shape: new Q.ConeEmitter({ radius: 0.15, angle: 0.25 }),
    startLife: new Q.IntervalValue(meanLife - 0.1, meanLife + 0.1),
    startSpeed: new Q.IntervalValue(0.8, 1.4),
    startSize: new Q.IntervalValue(0.2, 0.4),
    emissionOverTime: new Q.ConstantValue(looping ? particles / (meanLife - frameSeconds / 2) : 0),
    emissionBursts: looping ? [] : [burst],
    behaviors: [
      new Q.SizeOverLife(new Q.PiecewiseBezier([[new Q.Bezier(0.5, 1, 0.8, 0), 0]])),
      new Q.ColorOverLife(
        new Q.Gradient(
          [
            [new Q.Vector3(1, 0.9, 0.4), 0],
            [new Q.Vector3(1, 0.2, 0), 1],
          ],
          [
            [1, 0],
            [0, 1],
          ],
        ),
      ),
    ],
    renderMode: Q.RenderMode.BillBoard,
    material: new MeshBasicMaterial({ transparent: true, blending: AdditiveBlending }),
  });
}

const scene = new Scene();
const renderer = new Q.BatchedRenderer();
scene.add(renderer);

function start(template: Q.ParticleSystem, place: number): Q.ParticleSystem {
  const system = template.clone();
  system.emitter.position.set(place % 100, 0, Math.floor(place / 100));
  system.emitter.rotation.x = -Math.PI / 2;
  scene.add(system.emitter);
  renderer.addSystem(system);
  return system;
}

function milliseconds(action: () => void): number {
  const began = performance.now();
  action();
  return performance.now() - began;
}

const [fire, oneShot] = [makeFire(true), makeFire(false)];
for (let place = 0; place < count; place++) start(fire, place);
for (let time = 0; time < meanLife + 0.1; time += frameSeconds) renderer.update(frameSeconds);

if (work === 'start') {
  const times = await sample(seconds, () => {
    const started: Q.ParticleSystem[] = [];
    const ms = milliseconds(() => {
      for (let place = 0; place < count; place++) started.push(start(oneShot, place));
    });
    for (const system of started) system.dispose();
    return ms;
  });
  console.log(JSON.stringify({ start_us: (1000 * median(times)) / count }));
} else {
  const times = await sample(seconds, () => milliseconds(() => renderer.update(frameSeconds)));
  const alive = renderer.batches.reduce(
    (sum, batch) => sum + (batch instanceof Q.SpriteBatch ? batch.geometry.instanceCount : 0),
    0,
  );
  console.log(JSON.stringify({ cpu_ms: median(times), particles: alive }));
}

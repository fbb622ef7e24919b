// In the page: a game that is written for three.quarks. A bundler decides which library that is.
import { memoryInUse } from 'brazier/cpu';
import * as THREE from 'three';
import * as QUARKS from 'three.quarks';
import { frameSeconds } from '../peers/sampling.ts';
import { rendererWithIdleGpu } from './idle_gpu.ts';

export interface Work {
  ships: number;
  /** How many of them change their rate in every frame. */
  throttled: number;
  /** Unless zero, it makes so many hits, and measures memory in place of time. */
  hits: number;
  frames: number;
}

const hitsPerSecond = 50;
const texture = new THREE.DataTexture(new Uint8Array(4 * 64 * 64).fill(200), 64, 64);
const material = () =>
  new THREE.MeshBasicMaterial({ map: texture, blending: THREE.AdditiveBlending, transparent: true });
const fade = () =>
  new QUARKS.Gradient(
    [
      [new QUARKS.Vector3(1, 0.9, 0.5), 0],
      [new QUARKS.Vector3(1, 0.2, 0), 1],
    ],
    [
      [1, 0],
      [0, 1],
    ],
  );

class Game {
  readonly scene = new THREE.Scene();
  readonly particles = new QUARKS.BatchedRenderer();
  readonly #ships: { emitter: THREE.Object3D; rate: QUARKS.ConstantValue }[] = [];
  #time = 0;
  #hits = 0;

  constructor(ships: number) {
    texture.needsUpdate = true;
    this.scene.add(this.particles);
    for (let ship = 0; ship < ships; ship++) {
      const rate = new QUARKS.ConstantValue(50);
      const exhaust = new QUARKS.ParticleSystem({
        startLife: new QUARKS.IntervalValue(0.8, 1.2),
        startSpeed: new QUARKS.IntervalValue(1, 2),
        startSize: new QUARKS.IntervalValue(0.2, 0.4),
        emissionOverTime: rate,
        shape: new QUARKS.ConeEmitter({ radius: 0.1, angle: 0.3 }),
        material: material(),
        worldSpace: true,
      });
      exhaust.addBehavior(new QUARKS.ColorOverLife(fade()));
      exhaust.addBehavior(
        new QUARKS.SizeOverLife(new QUARKS.PiecewiseBezier([[new QUARKS.Bezier(1, 0.9, 0.5, 0), 0]])),
      );
      this.#ships.push({ emitter: this.#add(exhaust), rate });
    }
  }

  /** A new system, with a colour and a strength of its own. */
  hit(): void {
    const number = this.#hits++;
    const strength = 1 + (number % 17) / 16;
    const sparks = new QUARKS.ParticleSystem({
      duration: 0.2,
      looping: false,
      autoDestroy: true,
      startLife: new QUARKS.IntervalValue(0.3, 0.7),
      startSpeed: new QUARKS.IntervalValue(2 * strength, 5 * strength),
      startSize: new QUARKS.ConstantValue(0.1),
      startColor: new QUARKS.ConstantColor(new QUARKS.Vector4(1, (number % 101) / 100, 0.2, 1)),
      emissionOverTime: new QUARKS.ConstantValue(0),
      emissionBursts: [{ time: 0, count: new QUARKS.ConstantValue(30), cycle: 1, interval: 0.01, probability: 1 }],
      shape: new QUARKS.SphereEmitter({ radius: 0.1 }),
      material: material(),
      worldSpace: true,
      behaviors: [
        new QUARKS.ApplyForce(new QUARKS.Vector3(0, -1, 0), new QUARKS.ConstantValue(9.8)),
        new QUARKS.ColorOverLife(fade()),
      ],
    });
    this.#add(sparks).position.set(20 * Math.sin(number), 0, 20 * Math.cos(3 * number));
  }

  addHits(): void {
    while (this.#hits < hitsPerSecond * this.#time) this.hit();
  }

  move(throttled: number): void {
    const time = (this.#time += frameSeconds);
    this.#ships.forEach(({ emitter, rate }, ship) => {
      const [angle, radius] = [time + ship, 3 + (ship % 20)];
      emitter.position.set(radius * Math.sin(angle), ship % 5, radius * Math.cos(angle));
      emitter.rotation.y = angle;
      if (ship < throttled) rate.value = 50 + 30 * Math.sin(3 * angle);
    });
  }

  #add(system: QUARKS.ParticleSystem): THREE.Object3D {
    this.scene.add(system.emitter);
    this.particles.addSystem(system);
    return system.emitter;
  }
}

async function bytesInUse(): Promise<number> {
  const { gc, performance } = globalThis as unknown as {
    gc: () => void;
    performance: { memory: { usedJSHeapSize: number } };
  };
  await new Promise((resolve) => setTimeout(resolve, 50));
  gc();
  return performance.memory.usedJSHeapSize + (await memoryInUse());
}

/** Times are means over the frames, after as many that are not timed. They leave out the game's moving of its ships. */
export async function measure({ ships, throttled, hits, frames }: Work): Promise<object> {
  const { renderer, drain } = rendererWithIdleGpu(1920, 1080);
  const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 1000);
  camera.position.set(0, 40, 50);
  camera.lookAt(0, 0, 0);
  const game = new Game(ships);
  const frame = () => {
    game.particles.update(frameSeconds);
    renderer.render(game.scene, camera);
  };
  if (hits > 0) {
    const bytes: number[] = [];
    for (let made = 1; made <= hits; made++) {
      game.hit();
      if (made % 25 === 0) frame();
      if (made === hits / 5 || made === hits) bytes.push(await bytesInUse());
    }
    return { cpu_ms: 0, early_bytes: bytes[0], host_bytes: bytes[1] };
  }
  const means = { cpu_ms: 0, triangles: 0 };
  for (let number = -frames; number < frames; number++) {
    drain();
    game.move(throttled);
    const began = performance.now();
    game.addHits();
    frame();
    if (number < 0) continue;
    means.cpu_ms += (performance.now() - began) / frames;
    means.triangles += renderer.info.render.triangles / frames;
  }
  return means;
}

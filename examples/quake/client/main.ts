import { type Environment, createStage } from 'brazier';
import { ChaseCamera } from './camera.js';
import { Controls } from './controls.js';
import { element, setText } from './dom.js';
import { Effects } from './effects.js';
import { Figures } from './figures.js';
import { Game, type Sight, now } from './game.js';
import { Hud } from './hud.js';

/** Canvas pixels for each of the page's, at most. A phone's three would cost more than they show. */
const sharpest = 2;
const mostFramesInFlight = 2;
/** Dim, so that warnings and effects stand out; and with shadows, by which to judge a jump. */
const dusk: Environment = {
  sun: { direction: [-0.55, 0.7, 0.45], color: '#ffe2bc', intensity: 0.75, shadows: true, shadowDistance: 45 },
  sky: { color: '#35508f', ground: '#2a2f45', intensity: 0.75, backdrop: true },
  fog: { color: '#55608c', density: 0.012, height: -2, thickness: 6, glow: 0.5 },
};

const canvas = element('view') as HTMLCanvasElement;
const door = element('door') as HTMLFormElement;
const field = (id: string) => element(id) as HTMLInputElement;

async function start() {
  const [stage, rules] = await Promise.all([
    createStage(canvas, { samples: 4, scenery: { shadowSize: 1024 } }),
    WebAssembly.compileStreaming(fetch('quake.wasm')),
  ]);
  const { world } = stage;
  const scene = await world.loadScene('floor', { skipActions: true });
  const floor = scene.floor('tiles');
  if (!floor) throw new Error('the scene has no floor');
  const { exposure, bloom } = scene.info;
  const effects = await Effects.load(world, floor);
  const scenery = await world.scenery();
  scenery.setEnvironment(dusk);
  const figures = new Figures(world, scenery);
  const controls = new Controls(canvas);
  const camera = new ChaseCamera();
  const hud = new Hud();

  const game: Game = new Game(rules, {
    keys: () => controls.takeKeys(),
    look: () => controls,
    restoreTiles: () => effects.restoreTiles(),
    takeTiles: (tiles, warnedAt, dropsAt) => {
      effects.takeTiles(tiles, warnedAt, dropsAt);
      camera.shakeAt(dropsAt);
    },
    event: (event) => {
      effects.show(event);
      if (event.isOwn && event.kind === 'arrival') Object.assign(controls, { yaw: event.yaw, pitch: 0 });
    },
    heard: (time) => effects.keepUp(time),
    disconnected: (reason, retrying) => {
      hud.say(retrying ? `Reconnecting: ${reason}` : '');
      if (!retrying) openDoor(`Disconnected: ${reason}`);
    },
  });

  let inFlight = 0;
  const draw = (sight: Sight | undefined, time: number): void => {
    const density = Math.min(devicePixelRatio, sharpest);
    const [width, height] = [innerWidth, innerHeight].map((size) => Math.max(Math.round(size * density), 1)) as [
      number,
      number,
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const viewpoint = camera.viewpoint(sight, controls, time);
    figures.show(sight?.figures ?? []);
    stage.draw(viewpoint);
    stage.present({ exposure, bloom });
    hud.show(sight, game.names, world.camera(viewpoint, width / height), world.statistics().drawCalls);
    inFlight++;
    void world.device.queue.onSubmittedWorkDone().then(() => inFlight--);
  };
  const frame = (): void => {
    requestAnimationFrame(frame);
    const time = now();
    const sight = game.advance(time);
    effects.update(time);
    // On a slow GPU, more would only queue up as lag.
    if (inFlight < mostFramesInFlight) draw(sight, time);
  };
  frame();
  await world.device.queue.onSubmittedWorkDone();
  return { game, floor, controls };
}

function openDoor(notice: string): void {
  if (document.pointerLockElement) document.exitPointerLock();
  door.hidden = field('play').disabled = false;
  setText(element('notice'), notice);
}

field('match').value = new URLSearchParams(location.search).get('match') ?? '';
/** What is running, for the console and for tests. */
export const started = start();
started.then(
  ({ game }) => {
    openDoor('');
    door.onsubmit = (event) => {
      event.preventDefault();
      door.hidden = true;
      game.connect(field('name').value.trim(), field('match').value.trim());
    };
  },
  (error: unknown) => setText(element('notice'), error instanceof Error ? error.message : String(error)),
);

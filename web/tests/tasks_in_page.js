// Takes the place of a sample's main.ts. A frame comes only when a test asks for one.
import { memoryInUse } from 'brazier/cpu';
import { MathUtils } from 'three';

let waiting = [];
let now = 0;

function frame(seconds) {
  now += 1000 * seconds;
  const callbacks = waiting;
  waiting = [];
  for (const callback of callbacks) callback(now);
}

Math.random = () => MathUtils.seededRandom();

Object.assign(globalThis, {
  memoryInUse,
  requestAnimationFrame: (callback) => waiting.push(callback),

  async start(name) {
    globalThis.game = await import('../examples/tasks/game.ts');
    await import(`../examples/tasks/${name}.ts`);
    frame(0);
  },

  /** The canvas after one more frame, once there is one. */
  nextPicture() {
    frame(1 / 60);
    return document.querySelector('canvas')?.toDataURL();
  },

  /** The README's programs have a renderer of their own. */
  readme: {
    three: () => import('../examples/tasks/readme/three.ts'),
    async react() {
      const [{ default: App }, { default: React }, { default: ReactDom }] = await Promise.all([
        import('../examples/tasks/readme/react.tsx'),
        import('react'),
        import('react-dom/client'),
      ]);
      ReactDom.createRoot(document.body.appendChild(document.createElement('div'))).render(React.createElement(App));
    },
  },

  /** Only the last frame is drawn, since a software GPU is slow. */
  pass(seconds, step = 1 / 60) {
    const { renderer } = game;
    const { render } = renderer;
    renderer.render = () => {};
    for (let left = Math.round(seconds / step); left > 1; left--) frame(step);
    renderer.render = render;
    frame(step);
  },

  click: (clientX, clientY) => dispatchEvent(new PointerEvent('pointerdown', { clientX, clientY })),

  particles: () =>
    game.brazier.world.inspect().plays.flatMap(({ play, effect: { info } }) =>
      play.readParticles().map(({ position, emitter }) => ({
        ...position,
        effect: info.name,
        emitter: info.emitters[emitter].name,
      })),
    ),

  photograph() {
    frame(0);
    return ['image/png', 'image/webp'].map((type) => game.renderer.domElement.toDataURL(type, 0.85));
  },
});

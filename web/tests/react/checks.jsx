// Checks of brazier/react that run in a page. Each throws if it fails.
import { Canvas, useFrame } from '@react-three/fiber';
import { Brazier, Effect, defineEffect, useBrazier, useEffectPlayer } from 'brazier/react';
import { Component, StrictMode, Suspense, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function expect(found, wanted) {
  const [a, b] = [found, wanted].map((value) => JSON.stringify(value));
  if (a !== b) throw new Error(`${a} is not ${b}`);
}

async function until(holds) {
  for (let tries = 0; tries < 3000; tries++) {
    if (holds()) return;
    await sleep(10);
  }
  throw new Error(`it never came true: ${holds}`);
}

/** It is a new object each time, as one that is written in a component is. */
const dot = (emitter) =>
  defineEffect({
    parameters: { size: 1, tint: '#ffffff', speed: 0 },
    emitters: [{ emit: { count: 1 }, size: 'size + speed', color: 'tint', ...emitter }],
  });
const flash = () => dot({ emit: { bursts: [{ count: 3 }] }, life: 0.3 });

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch = (error) => this.props.onError(error);
  render = () => (this.state.error ? null : this.props.children);
}

/** Runs `check` with a game that renders its children. The world must be disposed of with it. */
const inGame = (frameloop, check) => async () => {
  const game = { frames: 0, fallbacks: 0, errors: [] };
  const Probe = () => {
    game.world = useBrazier().world;
    useFrame(() => game.frames++);
    return null;
  };
  const Fallback = () => void game.fallbacks++;
  const holder = document.body.appendChild(document.createElement('div'));
  const root = createRoot(holder);
  game.show = (children) =>
    root.render(
      <StrictMode>
        <Canvas frameloop={frameloop} style={{ width: 32, height: 32 }}>
          <Suspense fallback={<Fallback />}>
            <Brazier>
              <Probe />
              <Boundary onError={(error) => game.errors.push(error.message)}>{children}</Boundary>
            </Brazier>
          </Suspense>
        </Canvas>
      </StrictMode>,
    );
  game.particles = () => game.world?.readParticles() ?? [];
  game.rests = async () => {
    for (let seen = -1; seen !== game.frames; await sleep(250)) seen = game.frames;
  };
  try {
    await check(game);
  } finally {
    root.unmount();
    holder.remove();
  }
  await until(() => game.world.disposed);
};

globalThis.checks = {
  'it suspends, and then plays once': inGame('always', async (game) => {
    game.show(<Effect src={dot()} />);
    await until(() => game.particles().length > 0 && game.frames > 3);
    expect([game.fallbacks > 0, game.world.statistics().plays, game.particles().length], [true, 1, 1]);
  }),

  'props are parameters, and change the same play': inGame('always', async (game) => {
    const shown = () => game.particles().map(({ size, color }) => [size.x, color.g]);
    game.show(<Effect src={dot()} size={2} tint="red" />);
    await until(() => shown().length > 0);
    const { id } = game.particles()[0].play;
    expect(shown(), [[2, 0]]);
    game.show(<Effect src={dot()} size={3} parameters={{ speed: 10 }} />);
    await until(() => shown()[0][0] !== 2);
    expect([shown(), game.particles()[0].play.id === id], [[[13, 1]], true]);
  }),

  'it is where a useFrame has put its parent in that very frame': inGame('always', async (game) => {
    const seen = [];
    const Mover = () => {
      const group = useRef();
      useFrame(() => {
        if (game.particles().length > 0) seen.push(game.particles()[0].position.x - group.current.position.x);
        group.current.position.x += 1;
      });
      return (
        <group ref={group} scale={2}>
          <Effect src={dot()} position={[3, 0, 0]} />
        </group>
      );
    };
    game.show(<Effect src={dot({ emit: { bursts: [] } })} />);
    await until(() => game.frames > 1);
    game.show(<Mover />);
    await until(() => seen.length > 4);
    expect(seen.slice(1, 5), [6, 6, 6, 6]);
  }),

  'once it is unmounted, its particles live out their lives': inGame('always', async (game) => {
    game.show(<Effect src={dot({ emit: { rate: 50 }, life: 1.5 })} />);
    await until(() => game.particles().length > 5);
    game.show(null);
    const frames = game.frames;
    await until(() => game.frames > frames + 2);
    expect(game.particles().length > 0, true);
    await until(() => game.world.statistics().plays === 0);
  }),

  'on demand, it asks for frames only while something moves': inGame('demand', async (game) => {
    let [shoot, endings] = [undefined, 0];
    const Gun = () => {
      const player = useEffectPlayer(flash());
      useEffect(() => void (shoot = player), [player]);
      return null;
    };
    game.show([
      <Gun key="gun" />,
      <Effect key="still" src={dot()} paused />,
      <Effect key="once" src={flash()} onFinished={() => endings++} />,
    ]);
    await until(() => endings > 0);
    await game.rests();
    await sleep(600);

    // The time in which nothing played must not pass for it.
    const play = shoot();
    const frames = game.frames;
    await until(() => game.frames > frames);
    expect([play.finished, endings], [false, 1]);
    await until(() => play.finished);
    await game.rests();
  }),

  'a mistake reaches an error boundary': inGame('always', async (game) => {
    const { error } = console;
    const swallow = (event) => event.preventDefault();
    console.error = () => undefined;
    addEventListener('error', swallow);
    game.show(<Effect src={dot({ lfe: 1 })} />);
    await until(() => game.errors.length > 0 && game.world);
    await sleep(100);
    removeEventListener('error', swallow);
    console.error = error;
    expect(/emitters\[0\].lfe.*did you mean "life"/.test(game.errors[0]), true);
  }),
};

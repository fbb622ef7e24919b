// A page bundles this. `run` resolves if `brazier/react` is as it was in release 0.2.
import { Canvas, useThree } from '@react-three/fiber';
import { Brazier, Effect, useBrazier, useEffectPlayer, useLoadedEffect } from 'brazier/react';
import { defineEffect } from 'brazier/three';
import { Suspense, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { colorAt, expect, flatCamera } from './kit.js';

const square = defineEffect({
  name: 'square',
  parameters: { color: '#f00', speed: 1 },
  emitters: [{ emit: { bursts: [{ count: 1 }] }, life: 2, size: 'speed', color: 'color', sprite: { look: 'plain' } }],
});

export function Hooks({ onReady }) {
  const hooks = {
    three: useThree(),
    brazier: useBrazier(),
    effect: useLoadedEffect(square),
    play: useEffectPlayer(square),
  };
  useEffect(() => onReady(hooks));
  return null;
}

export async function run() {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.style = 'width: 64px; height: 64px';
  const root = createRoot(holder);
  const camera = Object.assign(flatCamera(), { manual: true });
  const show = (children) =>
    new Promise((resolve) =>
      root.render(
        <Canvas camera={camera} frameloop="never" flat gl={{ alpha: false, antialias: false }}>
          <Brazier lights={0}>
            <Suspense>
              <group position={[-2, 0, 0]}>{children}</group>
              <Hooks onReady={resolve} />
            </Suspense>
          </Brazier>
        </Canvas>,
      ),
    );
  const heard = [];
  const props = {
    src: square,
    position: [0, 2, 0],
    seed: 7,
    stop: 'now',
    onPlay: () => heard.push('play'),
    onFinished: () => heard.push('finished'),
  };
  const { three, brazier, effect, play } = await show(<Effect {...props} color="#0f0" />);
  let time = 0;
  const colorsAfter = (seconds, ...points) => {
    three.advance((time += seconds));
    return points.map(([x, y]) => colorAt(three.gl, x, y));
  };
  expect([colorsAfter(0.1, [-2, 2], [-1, 2]), effect.info.name], [['g', ''], 'square']);
  await show(<Effect {...props} color="#00f" parameters={{ speed: 3 }} paused />);
  expect([colorsAfter(5, [-2, 2], [-1, 2]), heard], [['b', 'b'], ['play']]);
  await show(<Effect {...props} speed={10} order={1} />);
  for (let frame = 0; frame < 4; frame++) colorsAfter(0.1);
  expect(heard, ['play', 'finished']);

  await show(<Effect {...props} key="again" scale={3} />);
  expect(colorsAfter(0.1, [-1, 2]), ['r']);
  await show(null);
  play({ position: [2, -2, 0] });
  play({ on: three.scene, parameters: { color: 'blue' } });
  expect(colorsAfter(0.1, [-2, 2], [2, -2], [0, 0]), ['', 'r', 'b']);
  expect(brazier.world.statistics().plays, 2);
  root.unmount();
}

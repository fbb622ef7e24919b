import { Canvas } from '@react-three/fiber';
import { Brazier, Effect, useEffectPlayer } from 'brazier/react';
import { StrictMode, Suspense } from 'react';
import { createRoot } from 'react-dom/client';

function Crate() {
  const explode = useEffectPlayer('explosion');
  return (
    <mesh position={[0.6, -0.2, 0]} onClick={(event) => explode({ position: event.point, scale: 0.2 })}>
      <boxGeometry args={[0.4, 0.4, 0.4]} />
      <meshBasicMaterial color="#234" />
    </mesh>
  );
}

function Game() {
  return (
    <Canvas camera={{ position: [0, 0, 1.2] }} frameloop="demand">
      <Brazier>
        <Suspense>
          <group position={[-0.5, -0.3, 0]}>
            <Effect src="fire" color="#ff5500" scale={1.5} />
          </group>
          <Crate />
        </Suspense>
      </Brazier>
    </Canvas>
  );
}

createRoot(document.querySelector('#root') as HTMLElement).render(
  <StrictMode>
    <Game />
  </StrictMode>,
);

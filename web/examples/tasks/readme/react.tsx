import { Canvas } from '@react-three/fiber';
import { Brazier, Effect } from 'brazier/react';

export default function App() {
  return (
    <Canvas
      camera={{ position: [0, 0, 1] }}
      style={{ height: 360, background: 'black' }}
    >
      <Brazier>
        <Effect src="fire" position={[0, -0.25, 0]} />
      </Brazier>
    </Canvas>
  );
}

// The lines that play a saved effect in a game.

export interface Subject {
  /** Its file's name, which must be safe in a string of any language. */
  file: string;
  /** It ends by itself. */
  isOneShot: boolean;
}

const three = ({ file }: Subject) => `import { createBrazier } from 'brazier/three';

const brazier = await createBrazier(renderer);
scene.add(brazier);
const effect = await brazier.load('${file}');
effect.play({ position: [0, 0, 0] });

// Each frame, before rendering:
brazier.update(seconds);
`;

const reactOneShot = (file: string) => `import { Brazier, useEffectPlayer } from 'brazier/react';

function Target() {
  const play = useEffectPlayer('${file}');
  return (
    <mesh onClick={(event) => play({ position: event.point })}>
      <boxGeometry />
    </mesh>
  );
}
`;

const react = ({ file, isOneShot }: Subject) => `import { Suspense } from 'react';
${isOneShot ? reactOneShot(file) : "import { Brazier, Effect } from 'brazier/react';\n"}
// Put this in your <Canvas>, which needs only one <Brazier>.
export function Effects() {
  return (
    <Brazier>
      <Suspense>
        ${isOneShot ? '<Target />' : `<Effect src="${file}" position={[0, 0, 0]} />`}
      </Suspense>
    </Brazier>
  );
}
`;

const cpp = ({ file }: Subject) => `// With <brazier/brazier.hpp> and a brazier::World:
const brazier::Effect effect = world.load("${file}");
world.play(effect, {.position = {0, 0, 0}});

// Each frame, before drawing:
world.update(seconds);
`;

export const codeWriters = { 'three.js': three, React: react, 'C++': cpp };

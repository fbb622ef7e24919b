import { useFrame, useThree } from '@react-three/fiber';
import {
  Fragment,
  type ReactElement,
  type ReactNode,
  createContext,
  createElement,
  useContext,
  useEffect,
} from 'react';
import { BrazierError } from '../core/errors.js';
import type { BrazierOptions } from '../three/index.js';
import { Director } from './director.js';

const DirectorContext = createContext<Director | undefined>(undefined);

export interface BrazierProps extends BrazierOptions {
  /** The part of the scene that can have effects. */
  children?: ReactNode;
}

/** Draws the effects of all the components within it. Put one in each scene. Its options are read once. */
export function Brazier({ children, ...options }: BrazierProps): ReactElement {
  const scene = useThree((state) => state.scene);
  const renderer = useThree((state) => state.gl);
  const invalidate = useThree((state) => state.invalidate);
  const director = Director.of(scene, renderer, options);
  useEffect(() => director.mount(() => invalidate()), [director, invalidate]);
  useFrame(({ frameloop }, seconds) => director.advance(seconds, frameloop === 'demand'));
  return createElement(
    Fragment,
    null,
    createElement(DirectorContext.Provider, { value: director }, children),
    createElement('primitive', { key: director.id, object: director, dispose: null }),
  );
}

/** @internal */
export function useDirector(): Director {
  const director = useContext(DirectorContext);
  if (!director) throw new BrazierError('badArgument', 'an effect must be within a <Brazier>, inside the <Canvas>');
  return director;
}

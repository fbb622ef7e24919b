import { useCallback, useEffect } from 'react';
import type { Object3D } from 'three';
import type { Effect, Play, PlayOptions, Source } from '../index.js';
import type { Brazier, PlayOnOptions } from '../three/index.js';
import { useDirector } from './provider.js';

/** The Brazier object of the nearest `<Brazier>`. It suspends until that is ready. */
export function useBrazier(): Brazier {
  return useDirector().brazier.read();
}

/** It suspends until the effect has loaded. Components that name the same one share it. */
export function useLoadedEffect(source: Source): Effect {
  const { resource, hold } = useDirector().effects.get(source);
  useEffect(hold, [hold]);
  return resource.read();
}

export interface ShotOptions extends PlayOnOptions {
  /** An object for it to follow. Its `position` is then on that object. A `surface` that is an object is the default. */
  on?: Object3D | null;
}

/** A function that plays the effect once each time that it is called, with no render. A play outlives the component. */
export function useEffectPlayer(source: Source): (options?: ShotOptions) => Play {
  const effect = useLoadedEffect(source);
  const brazier = useBrazier();
  return useCallback(
    ({ on, ...options }: ShotOptions = {}) => {
      const { surface } = options;
      const object = on ?? (surface && 'isObject3D' in surface ? surface : undefined);
      return object ? brazier.playOn(object, effect, options) : effect.play(options as PlayOptions);
    },
    [brazier, effect],
  );
}

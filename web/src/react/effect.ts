import { useThree } from '@react-three/fiber';
import {
  type ForwardedRef,
  type ReactElement,
  type ReactNode,
  type Ref,
  createElement,
  forwardRef,
  useEffect,
  useImperativeHandle,
  useRef,
} from 'react';
import type { Euler, Group, Quaternion, Vector3 } from 'three';
import type { Play, PlayOptions, Source, Stop, ValueLike } from '../index.js';
import type { AttachOptions, PlayOnOptions } from '../three/index.js';
import { useBrazier, useLoadedEffect } from './hooks.js';
import { useDirector } from './provider.js';

type Values = NonNullable<PlayOptions['parameters']>;

interface OwnProps
  extends AttachOptions, Pick<PlayOnOptions, 'seed' | 'time' | 'priority' | 'speed' | 'order' | 'surface'> {
  /** A built-in's name, a URL, an imported file or a definition. */
  src: Source;
  /** The position of the group that it plays on. */
  position?: Vector3 | readonly [number, number, number];
  /** The rotation of the group that it plays on, as Euler angles in radians. */
  rotation?: Euler | readonly [number, number, number];
  /** The rotation of the group that it plays on, as a quaternion. */
  quaternion?: Quaternion | readonly [number, number, number, number];
  /** The scale of the group that it plays on. */
  scale?: Vector3 | readonly [number, number, number] | number;
  /** With false, it is hidden. */
  visible?: boolean;
  /** With true, the play's clock stands still. */
  paused?: boolean;
  /** How it ends when it is unmounted. By default, its particles live out their lives. */
  stop?: Stop;
  /** For those whose names are taken by other props. */
  parameters?: PlayOptions['parameters'];
  /** Called with the play as it begins. */
  onPlay?: (play: Play) => void;
  /** Called once no particle is left or to come. */
  onFinished?: () => void;
  /** Children of the group that it plays on. */
  children?: ReactNode;
}

/** Any other prop is one of the effect's parameters. */
export interface EffectProps extends OwnProps {
  /** The group that it plays on. */
  ref?: Ref<Group>;
  [parameter: string]: unknown;
}

interface Playing {
  play: Play;
  /** The parameters as they were last set, in JSON. */
  texts: Map<string, string>;
}

const textsOf = (values: Values) =>
  new Map(
    Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, JSON.stringify(value)]])),
  );

function EffectOnGroup(props: OwnProps, ref: ForwardedRef<Group>): ReactElement {
  const { src, position, rotation, quaternion, scale, visible = true, children, ...playProps } = props;
  const { seed, time, priority, surface, inheritRotation, inheritScale, ...liveProps } = playProps;
  const { speed = 1, order = 0, paused = false, stop = 'gently', onPlay, onFinished, parameters, ...named } = liveProps;
  const values: Values = { ...named, ...parameters };
  const director = useDirector();
  const effect = useLoadedEffect(src);
  const brazier = useBrazier();
  const invalidate = useThree((state) => state.invalidate);
  const group = useRef<Group>(null);
  const playing = useRef<Playing>(undefined);
  const latest = useRef({ values, stop, onPlay, onFinished });
  useImperativeHandle(ref, () => group.current as Group, []);
  useEffect(() => void (latest.current = { values, stop, onPlay, onFinished }));

  useEffect(() => {
    const { values: first } = latest.current;
    const play = brazier.playOn(group.current as Group, effect, {
      seed,
      time,
      priority,
      surface,
      inheritRotation,
      inheritScale,
      parameters: first,
    });
    const began = brazier.world.time;
    playing.current = { play, texts: textsOf(first) };
    latest.current.onPlay?.(play);
    return () => {
      director.endings.delete(play);
      director.paused.delete(play);
      if (brazier.world.disposed) return;
      // One that nobody has seen leaves nothing behind, as when StrictMode mounts it twice. A paused one would never end.
      const report = play.inspect();
      play.stop(brazier.world.time === began || report?.paused ? 'now' : latest.current.stop);
      invalidate();
    };
  }, [brazier, director, effect, invalidate, seed, time, priority, surface, inheritRotation, inheritScale]);

  useEffect(() => {
    const { play, texts: before } = playing.current as Playing;
    const texts = textsOf(values);
    for (const [name, text] of texts) if (text !== before.get(name)) play.set(name, values[name] as ValueLike);
    for (const name of before.keys()) {
      const parameter = texts.has(name) ? undefined : effect.info.parameters.find((each) => each.name === name);
      if (parameter) play.set(name, parameter.initial);
    }
    playing.current = { play, texts };
    play.setSpeed(speed);
    play.setOrder(order);
    play.pause(paused);
    director.paused[paused || speed === 0 ? 'add' : 'delete'](play);
    if (onFinished && !play.finished) director.endings.set(play, () => latest.current.onFinished?.());
    invalidate();
  });

  const placing = Object.entries({ position, rotation, quaternion, scale }).filter(([, value]) => value !== undefined);
  return createElement('group', { ref: group, visible, ...Object.fromEntries(placing) }, children);
}

/** Plays an effect for as long as it is mounted, with its parent's transform. It suspends while the effect loads. */
export const Effect = forwardRef(EffectOnGroup) as (props: EffectProps) => ReactElement;

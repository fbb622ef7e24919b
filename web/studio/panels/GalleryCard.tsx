import { useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { usePlayer } from '../preview/transport.ts';

export interface Entry {
  name: string;
  description: string;
  isScene: boolean;
}

export function GalleryCard({ entry: { name, description, isScene }, onPress }: { entry: Entry; onPress: () => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const showreel = usePlayer(({ player }) => player?.showreel);
  useEffect(() => {
    if (!showreel) return undefined;
    const screen = { name, isScene, canvas: canvas.current as HTMLCanvasElement };
    const observer = new IntersectionObserver((changes) => {
      showreel[changes.at(-1)?.isIntersecting ? 'show' : 'hide'](screen);
    });
    observer.observe(screen.canvas);
    return () => {
      observer.disconnect();
      showreel.hide(screen);
    };
  }, [showreel, name, isScene]);
  return (
    <Button className="card" onPress={onPress}>
      <canvas ref={canvas} className="picture" width={8} height={5} aria-hidden />
      <b>{name}</b>
      <small title={description}>{description}</small>
    </Button>
  );
}

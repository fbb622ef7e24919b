// What the studio asks of a back end.
import type { Statistics, World } from 'brazier';
import type { Backdrop } from '../document/history.ts';
import type { Backend } from '../document/settings.ts';
import type { Orbit, viewpointOf } from './orbit.ts';
import type { Rig } from './rig.ts';

/** With `orthoHeight`, it is orthographic and sees so many metres. */
export type Viewpoint = ReturnType<typeof viewpointOf> & { orthoHeight?: number };

export interface Look {
  background: string;
  /** No backdrop, and colours add up as they are shown. */
  overdraw?: boolean;
  /** The effect was made for the display's colour space. */
  displaySpace?: boolean;
  bloom?: number;
}

/** What a back end cannot measure is absent. */
export type Figures = Pick<Statistics, 'particles' | 'dropped' | 'plays' | 'drawCalls' | 'gpuMs'> &
  Partial<Pick<Statistics, 'uploadBytes' | 'gpuBytes'>> & { cpuMs?: number };

/** A world, and the canvas that it is drawn on. It follows that canvas's size. */
export interface Preview {
  readonly backend: Backend;
  readonly world: World;
  readonly canvas: HTMLCanvasElement;
  readonly isLost: boolean;
  /** Another of its kind, which shares what it can with this one. */
  companion(): Promise<Preview>;
  /** Waits until a lost GPU has been replaced. */
  recovered(): Promise<void>;
  /** The latest call wins, and on an error the old one stays. If it cannot show this kind, it returns why. */
  showBackdrop(backdrop: Backdrop | null): Promise<string | undefined>;
  /** The backdrop's own camera, or a view of all of it. */
  overview(): Promise<Orbit | undefined>;
  /** Undefined unless the backdrop is a model. That is drawn in each stance that the rig takes. */
  rig(): Promise<Rig | undefined>;
  update(seconds: number): void;
  /** The canvas can be read until the browser's next frame. */
  draw(viewpoint: Viewpoint, look: Look): void;
  /** Waits for the GPU to do all that has been drawn. */
  finished(): Promise<void>;
  figures(): Figures;
  dispose(): void;
}

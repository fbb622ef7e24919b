// A system and its parts each say what they hold in one method, to a scribe. One scribe writes JSON, and another finds changes.
import type { BufferGeometry, Object3D } from 'three';

/** An item of a list has its place for a key. */
export type Key = string | number;

export interface Xyz {
  x: number;
  y: number;
  z: number;
}

/** Red, green and blue are X, Y and Z, and alpha is W. */
export interface Xyzw extends Xyz {
  w?: number;
}

export type Role = 'behavior' | 'generator' | 'shape';

/** Hears that the number in a slot has been assigned. */
export interface Listener {
  hear(slot: number, value: number, from: Reporter): void;
}

/** A generator whose numbers have setters. */
export interface Reporter {
  reportTo(listener: Listener, slot: number): void;
}

export interface Scribe {
  /** An `owner` tells of its own changes. */
  number(key: Key, value: number, owner?: Reporter): void;
  /** What decides the form of a system, as no number does. */
  choice(key: Key, value: string | number | boolean | undefined): void;
  color(key: Key, value: Xyzw, hasAlpha: boolean): void;
  /** A generator, a shape or a behaviour. */
  part(key: Key, value: unknown, role: Role): void;
  emitter(key: Key, value: Object3D | undefined): void;
  geometry(key: Key, value: BufferGeometry | undefined): void;
  /** Begins an object, or a list of so many. */
  open(key: Key, length?: number): void;
  close(): void;
}

/** @internal As a list. */
export function describeVector(to: Scribe, key: string, { x, y, z }: Xyz): void {
  to.open(key, 3);
  to.number(0, x);
  to.number(1, y);
  to.number(2, z);
  to.close();
}

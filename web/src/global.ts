// For a plain script tag: `Brazier.createStage` and the rest. Most return a promise, so brazier.js can come later.
import { defineEffect } from './files/definition.js';

type Api = Omit<typeof import('./index.js'), 'BrazierError' | 'defineEffect'>;
type Entry = (...values: unknown[]) => Promise<unknown>;

const names: Record<keyof Api, true> = {
  builtinEffects: true,
  builtinScenes: true,
  checkEffect: true,
  checkScene: true,
  convertEffect: true,
  createStage: true,
  createWorld: true,
  kindOf: true,
  memoryInUse: true,
};

const address = new URL('brazier.js', (document.currentScript as HTMLScriptElement).src).href;
const loading = import(address) as Promise<Record<string, Entry>>;
const entries = Object.keys(names).map((name): [string, Entry] => [
  name,
  async (...values) => (await loading)[name]?.(...values),
]);
Object.assign(globalThis, { Brazier: { ...Object.fromEntries(entries), defineEffect } });

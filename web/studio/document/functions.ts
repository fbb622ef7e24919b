// The WGSL functions that an effect names. A file never brings them: they belong to the world, as in a game.
import { type Json, isObject } from './json.ts';

export interface Wgsl {
  /** Of its file. */
  name: string;
  text: string;
}

const owners = ['motion', 'sprite'];

const nameIn = (key: string, value: Json | undefined): string | undefined =>
  owners.includes(key) && isObject(value) && typeof value.function === 'string' ? value.function : undefined;

/** Those of its trails and included effects too. */
export function functionsOf(file: Json | undefined): string[] {
  if (typeof file !== 'object' || file === null) return [];
  const names = Object.entries(file).flatMap(([key, value]) => [nameIn(key, value) ?? [], functionsOf(value)].flat());
  return [...new Set(names)].filter((name) => name !== '');
}

export function declaredIn(text: string): string[] {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');
  return Array.from(
    code.matchAll(/\bfn\s+([^\s(]+)\s*\(\s*[^\s:]+\s*:\s*(?:Motion|Look)Input\b/g),
    ([, name = '']) => name,
  );
}

export function lackingFunctions(file: Json | undefined, wgsl: Wgsl | null): string[] {
  const declared = declaredIn(wgsl?.text ?? '');
  return functionsOf(file).filter((name) => !declared.includes(name));
}

/** The text of a file that names none of these. */
export function textWithout(file: Json, names: string[]): string {
  return JSON.stringify(file, (key, value: Json | undefined) =>
    isObject(value) && names.some((name) => name === nameIn(key, value)) ? { ...value, function: undefined } : value,
  );
}

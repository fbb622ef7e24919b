import { refuse } from '../../../core/errors.js';

export const checkedNumber = (given: number, name: string, least: number, most: number): number =>
  typeof given === 'number' && given >= least && given <= most
    ? given
    : refuse(name, `a number from ${least} to ${most}`, given);

/** By its flag, since a game may have two copies of three.js. */
export function checkKind(given: unknown, kind: string, name: string): void {
  if (!(given as Record<string, unknown> | undefined)?.[`is${kind}`]) refuse(name, `a three.js ${kind}`, given);
}

/** Refuses an option that is neither among `names` nor among `flags`, and a flag that is not true or false. */
export function checkOptions(given: object, names: string[], flags: string[] = []): void {
  for (const [key, value] of Object.entries(given)) {
    if (!flags.includes(key) && !names.includes(key))
      refuse('an option', `one of ${[...names, ...flags].join(', ')}`, key);
    if (flags.includes(key) && value !== undefined && typeof value !== 'boolean') refuse(key, 'true or false', value);
  }
}

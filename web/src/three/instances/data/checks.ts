import { refuse } from '../../../core/errors.js';

export const checkedNumber = (given: number, name: string, least: number, most: number): number =>
  typeof given === 'number' && given >= least && given <= most
    ? given
    : refuse(name, `a number from ${least} to ${most}`, given);

/** By its flag, since a game may have two copies of three.js. */
export function checkKind(given: unknown, kind: string, name: string): void {
  if (!(given as Record<string, unknown> | undefined)?.[`is${kind}`]) refuse(name, `a three.js ${kind}`, given);
}

// Looks things up in the API's description.
import type { Call, Declaration, Description } from '../../web/scripts/api/description.ts';
import { read } from '../folders.ts';

export const api = JSON.parse(read('schema/api.json')) as Description;
export const cppDeclarations = api.cpp.flatMap(({ declarations }) => declarations);
export const cDeclarations = api.c.flatMap(({ declarations }) => declarations);

export const isCall = <T extends Declaration>(declaration: T): declaration is T & Call => declaration.kind === 'call';

/** What the language, or a rule of the C API, says of a call. */
function byRule({ name, parameters }: Call): string | undefined {
  const type = /^brazier_default_(.+)/.exec(name)?.[1];
  if (type) return `Returns the ${type.replaceAll('_', ' ')} with every field at its default, for you to change.`;
  if (name.endsWith('::operator=')) return 'Takes over what another holds.';
  if (parameters.length === 1 && parameters[0]?.type.endsWith('&&')) return 'Takes over what another holds.';
  return undefined;
}

/** An overload that has no comment takes that of another. */
export function describe(call: Call): string | undefined {
  const others = cppDeclarations.filter(({ name }) => name === call.name);
  return call.doc ?? byRule(call) ?? others.findLast(({ doc }) => doc)?.doc;
}

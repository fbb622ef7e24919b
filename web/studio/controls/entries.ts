// Understands what is typed into a field.
import { isHex } from '../document/colors.ts';
import { evaluate } from '../document/formula.ts';
import { tidy } from '../document/json.ts';

/** A value, or why the text is none. */
export type Reading<Value> = { value: Value } | { why: string };

export interface Bounds {
  whole?: boolean;
  least?: number;
  most?: number;
}

/** It takes a decimal comma, and arithmetic. */
export function readNumber(given: string, { whole, least = -Infinity, most = Infinity }: Bounds): Reading<number> {
  const text = given.trim().replaceAll('−', '-');
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text))
    return { why: `it may mean ${text.replace(',', '')} or ${text.replace(',', '.')}` };
  const found = evaluate(/[a-z]\(/i.test(text) ? text : text.replaceAll(',', '.'));
  if (!Number.isFinite(found)) return { why: 'it is no number' };
  const value = tidy(found, 12);
  if (whole && !Number.isInteger(value)) return { why: 'it must be a whole number' };
  if (value < least) return { why: `it must be at least ${least}` };
  return value > most ? { why: `it must be at most ${most}` } : { value };
}

/** It takes a hex code with no "#". */
export function readHex(text: string): Reading<string> {
  const value = text.trim().replace(/^#?/, '#');
  return isHex(value) ? { value } : { why: 'a colour has 3, 4, 6 or 8 hex digits' };
}

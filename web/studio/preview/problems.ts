// What the engine says of a text, as the studio shows it.
import { createScanner } from 'jsonc-parser';
import { messageOf } from '../document/settings.ts';

interface Range {
  from: number;
  to: number;
}

export interface Problem {
  message: string;
  /** From 1. */
  line?: number;
  /** The letters at fault. */
  range?: Range;
}

/** The engine counts lines and code points, from 1. */
function offsetOf(text: string, line: number, column: number): number {
  const lines = text.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return Array.from(lines[line - 1] ?? '')
    .slice(0, column - 1)
    .reduce((sum, { length }) => sum + length, start);
}

/** The token at an offset, and then the two before it. Comments are none. */
function tokensBack(text: string, offset: number): Range[] {
  const scanner = createScanner(text, true);
  let tokens: Range[] = [];
  do {
    scanner.scan();
    tokens = [{ from: scanner.getTokenOffset(), to: scanner.getPosition() }, ...tokens.slice(0, 2)];
  } while (scanner.getPosition() <= offset && scanner.getPosition() < text.length);
  return tokens;
}

/** The engine points at a wrong key's value, and at what follows a missing comma. */
function pinpointed(message: string, text: string, offset: number): { message: string; range: Range | undefined } {
  const [token, previous, key] = tokensBack(text, offset);
  if (/: (there is no such field here|this is missing, and there is ")/.test(message)) return { message, range: key };
  const next = text.slice(token?.from, token?.to);
  const isField = message.includes("missing a comma or '}'") && next.startsWith('"');
  const isItem = message.includes("missing a comma or ']'") && /^(["[{]|-?\d|true$|false$)/.test(next);
  // A number such as 01 is one mistake, and a key in a list means that the list was not closed.
  const isSplitNumber = token?.from === previous?.to && /^[-\d]/.test(next);
  const isKeyInList = isItem && /^\s*:/.test(text.slice(token?.to));
  if (isKeyInList) return { message: 'a list is not closed; a ] is missing before this', range: token };
  if (isField || (isItem && !isSplitNumber)) return { message: 'a comma is missing after this', range: previous };
  return { message, range: token };
}

/** `error` is from a load of `text` as effect.json. */
export function problemOf(error: unknown, text: string): Problem {
  const [, line, column, said] = /^effect\.json(?::(\d+):(\d+))?: (.*)/s.exec(messageOf(error)) ?? [];
  const whole = said?.replace(/^effect\.json:(\d+):\d+: /gm, 'Line $1: ') ?? messageOf(error);
  if (line === undefined) return { message: whole };
  const { message, range } = pinpointed(whole, text, offsetOf(text, Number(line), Number(column)));
  return { message, range, line: range ? text.slice(0, range.from).split('\n').length : Number(line) };
}

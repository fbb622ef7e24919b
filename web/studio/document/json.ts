// JSON that a user is in the middle of editing: anything may be missing, or of the wrong type.
import { type ParseError, parse } from 'jsonc-parser';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Path = (string | number)[];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** With comments and trailing commas. Undefined if it is broken, or no object. */
export function parseObject(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true });
    return errors.length === 0 && isObject(value) ? value : undefined;
  } catch {
    return undefined; // It is nested too deeply for the stack.
  }
}

/** Without the noise that arithmetic leaves in the last digits. */
export const tidy = (number: number, digits = 4): number => Number(number.toPrecision(digits));

/** `wanted`, or that with a number after it. */
export function unusedName(wanted: string, taken: unknown[], joint = ' '): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}${joint}${number}`;
  return name;
}

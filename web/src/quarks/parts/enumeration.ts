/** @internal As TypeScript makes of an enum: each name gives its number, and each number its name. */
export function enumeration<const Members extends Record<string, number>>(members: Members): Members {
  return { ...members, ...Object.fromEntries(Object.entries(members).map(([name, number]) => [number, name])) };
}

// Works out a formula of the effect format, for fitting one form of a value to another and for arithmetic that is typed.
// It is near enough for those: the library's own rules for edges and overflow are left out.

/** Gives an input's or a variable's value, or undefined if there is no such name. */
export type Names = (name: string) => number | undefined;

const clamp = (x: number, least: number, most: number) => Math.min(Math.max(x, least), most);
const mix = (from: number, to: number, share: number) => from + (to - from) * share;

function functionsWith(draw: number): Partial<Record<string, (...values: number[]) => number>> {
  const { sin, cos, abs, floor, sqrt, exp, log, min, max, pow } = Math;
  return {
    ...{ sin, cos, abs, floor, sqrt, exp, log, min, max, pow, clamp, mix },
    fract: (x) => x - floor(x),
    mod: (x, by) => (by === 0 ? 0 : x - by * floor(x / by)),
    step: (edge, x) => Number(x >= edge),
    smoothstep(from, to, x) {
      const share = clamp((x - from) / (to - from), 0, 1);
      return share * share * (3 - 2 * share);
    },
    range: (from, to) => mix(from, to, draw),
    noise: () => 0,
  };
}

/** NaN if it is no formula, or names something unknown. `draw` is where a `range` falls, from 0 to 1. */
export function evaluate(formula: string, names: Names = () => undefined, draw = 0.5): number {
  const tokens = formula.match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_][\w.]*|\S/gi) ?? [];
  const functions = functionsWith(draw);
  let at = 0;
  const takes = (token: string) => tokens[at] === token && ++at > 0;
  const closed = (value: number) => (takes(')') ? value : NaN);

  function atom(): number {
    if (takes('(')) return closed(sum());
    const token = tokens[at++] ?? '';
    if (!/^[a-z_]/i.test(token)) return token === '' ? NaN : Number(token);
    if (!takes('(')) return names(token) ?? (token === 'pi' ? Math.PI : NaN);
    const values = [sum()];
    while (takes(',')) values.push(sum());
    return closed(Object.hasOwn(functions, token) ? (functions[token]?.(...values) ?? NaN) : NaN);
  }
  function signed(): number {
    if (takes('-')) return -signed();
    if (takes('+')) return signed();
    const base = atom();
    return takes('^') ? base ** signed() : base;
  }
  function product(): number {
    for (let value = signed(); ;) {
      if (takes('*')) value *= signed();
      else if (takes('/')) value /= signed();
      else return value;
    }
  }
  function sum(): number {
    for (let value = product(); ;) {
      if (takes('+')) value += product();
      else if (takes('-')) value -= product();
      else return value;
    }
  }
  // A text of any length could nest deeply enough to overflow the stack.
  const value = tokens.length > 1000 ? NaN : sum();
  return at === tokens.length ? value : NaN;
}

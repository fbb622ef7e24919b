// Markdown tables of results and their targets.
export interface Target {
  text: string;
  met: boolean;
}

export const rounded = (value: number): string =>
  Number(value.toPrecision(value < 1 ? 2 : 3)).toLocaleString('en', { maximumFractionDigits: 5 });

export const atLeast = (what: string, value: number, least: number): Target => ({
  text: `${rounded(value)} ${what} (at least ${rounded(least)})`,
  met: value >= least,
});
export const atMost = (what: string, value: number, most: number): Target => ({
  text: `${rounded(value)} ${what} (at most ${rounded(most)})`,
  met: value <= most,
});
export const judged = (...targets: Target[]): string =>
  targets.map(({ text, met }) => (met ? text : `**missed:** ${text}`)).join('; ');

export const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
export const heading = (...cells: string[]) =>
  console.log(`\n| ${cells.join(' | ')} |\n|${'---|'.repeat(cells.length)}`);

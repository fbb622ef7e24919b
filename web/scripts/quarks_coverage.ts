// Writes the manual's table of what brazier/quarks covers, from the exports of three.quarks itself.
// Usage: node scripts/quarks_coverage.ts
import { readFileSync, writeFileSync } from 'node:fs';
import * as dropIn from 'brazier/quarks';
import * as three from 'three';
import * as quarks from 'three.quarks';

const [theirs, ours] = [quarks, dropIn] as Record<string, unknown>[] as [
  Record<string, unknown>,
  Record<string, unknown>,
];

export const manualPage = `${import.meta.dirname}/../../docs/three-quarks.md`;

/** What a game is told to use instead, if it throws when it is used. */
function replacementFor(name: string, value: unknown): string | undefined {
  if (typeof value !== 'function' || String(value).startsWith('class')) return undefined;
  try {
    (value as () => unknown)();
  } catch (error) {
    return new RegExp(`cannot carry over ${name}; (.*)`).exec((error as Error).message)?.[1];
  }
  return undefined;
}

function rowOf(name: string): string {
  if (!(name in ours)) throw new Error(`brazier/quarks lacks the export ${name}`);
  const replacement = replacementFor(name, ours[name]);
  if (replacement !== undefined) return `**Throws.** Instead, ${replacement}`;
  if (name in three || name in three.MathUtils) return "Maths, which are three.js's own";
  const members = Object((theirs[name] as { prototype?: object }).prototype) as object;
  if (name in quarks.BehaviorTypes) return 'Behaviours';
  if ('initialize' in members) return 'Shapes';
  if ('genValue' in members || 'genColor' in members || 'findFunction' in members) return 'Generators';
  return /FromJSON|Loader|Plugin|Types|Shapes/.test(name) ? 'Loading' : 'Systems, and what goes with them';
}

/** The page, with its table up to date. */
export function withCoverage(page: string): string {
  const rows = new Map<string, string[]>();
  for (const name of Object.keys(theirs).sort())
    rows.set(rowOf(name), [...(rows.get(rowOf(name)) ?? []), `\`${name}\``]);
  const rank = (title: string) => (title.startsWith('*') ? '~' : '') + title;
  const lines = [...rows]
    .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
    .map(([title, names]) => `| ${names.join(', ')} | ${title} |\n`);
  const heading = '| Exports | Are |\n|---|---|\n';
  if (!page.includes(heading)) throw new Error('the page has lost its table of exports');
  return page.replace(/\| Exports \| Are \|\n(\|.*\n)*/, () => heading + lines.join(''));
}

if (process.argv[1] === import.meta.filename) writeFileSync(manualPage, withCoverage(readFileSync(manualPage, 'utf8')));

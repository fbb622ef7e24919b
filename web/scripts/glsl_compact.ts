// Shortens the GLSL that naga writes, since every WebGL game downloads it.

const functionStart = /^(?=\w+ \w+\(.*\) \{$)/m;
/** The name in the declaration of a parameter or a variable. */
const declared = /(?<=\b(?!return)\w+ )\w+(?= =|[,;)])/g;

/** naga copies each variable that a statement reads into a temporary, just before that statement. */
function withoutCopies(body: string): string {
  const lines = body.split('\n');
  for (let at = lines.length - 2; at >= 0; at--) {
    const [, name, variable] = /^\w+ (_e\d+) = ([\w.]+);$/.exec(lines[at] ?? '') ?? [];
    if (name === undefined || variable === undefined) continue;
    const use = new RegExp(`\\b${name}\\b`, 'g');
    const next = lines[at + 1] ?? '';
    const isOnlyThere = next.match(use)?.length === (body.match(use)?.length ?? 0) - 1;
    if (isOnlyThere) lines.splice(at, 2, next.replace(use, variable));
  }
  return lines.join('\n');
}

/** naga gives no two variables in a module one name. Numbered afresh in each function, they repeat and compress well. */
function withNumberedVariables(body: string): string {
  const names = [...new Set(body.match(declared))];
  return body.replace(/(?<!\.)\b\w+/g, (word) => (names.includes(word) ? `_${names.indexOf(word)}` : word));
}

/** The text must have no indents and no directives. */
export function compactGlsl(glsl: string): string {
  const [globals, ...functions] = `\n${glsl}`.split(functionStart);
  return [globals, ...functions.map(withoutCopies).map(withNumberedVariables)]
    .join('')
    .trimStart()
    .replace(/ ?([=,;(){}*/<>?:|&]) ?/g, '$1')
    .replace(/(?<![+-] ?) ?([+-]) ?(?! ?[+-])/g, '$1')
    .replace(/([;{}])\n+/g, '$1');
}

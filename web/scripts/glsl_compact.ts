// Shortens the GLSL that naga writes, since every WebGL game downloads it.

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

/** The text must have no indents and no directives. */
export const compactGlsl = (glsl: string): string =>
  glsl
    .split(/^(?=\w+ \w+\(.*\) \{$)/m)
    .map(withoutCopies)
    .join('')
    .replace(/ ?([=,;(){}*/<>?:|&]) ?/g, '$1')
    .replace(/([;{}])\n+/g, '$1');

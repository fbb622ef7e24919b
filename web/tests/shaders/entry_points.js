// Each distinct entry point of a set of WGSL modules, with only the declarations that it reaches.

const stageOf = (text) => /@(compute|vertex|fragment)\b/.exec(text)?.[1];

function declarationsOf(module) {
  const declarations = new Map();
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of module.matchAll(/[{};]/g)) {
    depth += { '{': 1, '}': -1, ';': 0 }[mark];
    if (depth > 0) continue;
    const text = module.slice(start, (start = index + 1)).trim();
    declarations.set(/\b(?:fn|struct|const|alias|var(?:<.*?>)?) (\w+)/.exec(text)?.[1], text);
  }
  return declarations;
}

/** `modules` are pairs of a path and a text. */
export function entryPointsOf(modules) {
  const bySource = new Map();
  for (const [path, module] of modules) {
    const declarations = declarationsOf(module.replace(/\/\/.*/g, ''));
    for (const [name, text] of declarations) {
      if (!stageOf(text)) continue;
      const reached = new Set([text]);
      for (const each of reached) {
        for (const [word] of each.matchAll(/(?<!\.)\b\w+/g))
          if (declarations.has(word) && !stageOf(declarations.get(word))) reached.add(declarations.get(word));
      }
      let binding = 0;
      const source = [...reached].join('\n').replace(/@binding\(\d+\)/g, () => `@binding(${binding++})`);
      if (!bySource.has(source)) bySource.set(source, { label: `${path}: ${name}`, stage: stageOf(text), source });
    }
  }
  return [...bySource.values()];
}

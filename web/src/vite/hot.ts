// Hot reload. A game's loaded effects listen to the objects that they were loaded from, so those are edited in place.

interface HotContext {
  data: { brazier?: Record<string, object[]> };
}

/** It runs in the page, as text, and so can use nothing outside itself. */
function keepHot(hot: HotContext, definitions: Record<string, object>): void {
  const listeners = Symbol.for('brazier.listeners');
  const kept = (hot.data.brazier ??= {});
  for (const [name, definition] of Object.entries(definitions)) {
    for (const old of (kept[name] ??= [])) {
      for (const key of Object.keys(old)) Reflect.deleteProperty(old, key);
      Object.assign(old, definition);
      for (const listener of [...(Reflect.get(old, listeners) as Set<() => void>)]) listener();
    }
    kept[name].push(Object.defineProperty(definition, listeners, { value: new Set() }));
  }
}

/** The end of a module whose exports are the effects with these variables. */
export const hotFooter = (variables: string[]): string => `
if (import.meta.hot) {
  import.meta.hot.accept();
  (${keepHot.toString()})(import.meta.hot, { ${variables.join(', ')} });
}
`;

const ownDefault = 'defaultBrazierEffect';

/** Undefined unless all that a module exports is made by `defineEffect`. Any other must be run again by its importers. */
export function withHotFooter(code: string): string | undefined {
  const effects = [...code.matchAll(/^export (?:default|const (\w+)(?:: \w+)? =)\s+defineEffect\(/gm)];
  if (effects.length === 0 || effects.length !== code.match(/^export (?!type |interface )/gm)?.length) return undefined;
  const body = code.replace(/^export default(?=\s)/m, `const ${ownDefault} =`);
  const ending = body === code ? '' : `\nexport default ${ownDefault};`;
  return body + ending + hotFooter(effects.map(([, name]) => name ?? ownDefault));
}

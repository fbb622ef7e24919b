import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { read, root } from '../folders.ts';

export function galleryPage(): string {
  const cards = globSync('library/{,effects/}*.json', { cwd: root }).map((path) => {
    // Some files have comments, so they are not plain JSON.
    const description = JSON.parse(/"description": (".*")/.exec(read(path))?.[1] ?? '""') as string;
    return `<EffectCard name="${basename(path, '.json')}">${description}</EffectCard>`;
  });
  return `---
aside: false
sidebar: false
pageClass: wide
---

# Gallery

These ${cards.length} effects come with Brazier, and your browser is playing them now. Choose one to open it in the studio, where you can change it.
[The library of effects](docs/effects.md) says how to use them in a game.

<EffectGallery>
${cards.sort().join('\n')}
</EffectGallery>
`;
}

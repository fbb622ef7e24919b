import type { DefaultTheme } from 'vitepress';
import type { Pages } from '../folders.ts';
import { api } from './api.ts';
import { imports, javascriptPages } from './javascript.ts';
import { nativePages, pageOfHeader } from './native.ts';
import { formatPage } from './schema.ts';

const overview = `# Reference

These pages list every call and every field. They are generated from Brazier's headers, types and schemas. For explanations, see [the manual](../index.md).

| You are writing | Begin with |
|---|---|
| An effect, as a file or with \`defineEffect\` | [Fields of an effect](effect.md) |
| A three.js game | [\`createBrazier\`](js/brazier/three/functions/createBrazier.md), and the [\`Brazier\`](js/brazier/three/classes/Brazier.md) object that it gives |
| Code that plays effects in JavaScript | [\`Effect\`](js/brazier/interfaces/Effect.md), [\`PlayOptions\`](js/brazier/interfaces/PlayOptions.md), [\`Play\`](js/brazier/interfaces/Play.md) and [\`World\`](js/brazier/interfaces/World.md) |
| A React game | [\`brazier/react\`](js/brazier/react/index.md) |
| Anything else in JavaScript | [The npm package](js/index.md) |
| C++ or C | [\`world.hpp\`](cpp/world.md). Each call is shown with its C and JavaScript forms |
| A scene file | [Fields of a scene](scene.md) |
`;

export async function referencePages(): Promise<{ pages: Pages; sidebar: DefaultTheme.SidebarItem[] }> {
  const javascript = await javascriptPages();
  const pages: Pages = new Map([
    ...javascript.pages,
    ...nativePages(javascript.linksOf),
    ['reference/index.md', overview],
    ['reference/effect.md', formatPage('effect')],
    ['reference/scene.md', formatPage('scene')],
  ]);
  const sidebar = [
    { text: 'Reference', link: '/reference/' },
    {
      text: 'Files',
      items: [
        { text: 'Fields of an effect', link: '/reference/effect' },
        { text: 'Fields of a scene', link: '/reference/scene' },
      ],
    },
    { text: 'JavaScript', items: Object.values(imports).map((text) => ({ text, link: `/reference/js/${text}/` })) },
    {
      text: 'C++ and C',
      items: [
        ...api.cpp.map((header) => ({ text: header.path.replace('brazier/', ''), link: `/${pageOfHeader(header)}` })),
        { text: 'Only in C', link: '/reference/c' },
      ],
    },
  ];
  return { pages, sidebar };
}

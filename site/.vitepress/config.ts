import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { slug } from 'github-slugger';
import { type DefaultTheme, defineConfig } from 'vitepress';
import { pagesFolder, read, siteFolder } from '../folders.ts';

export default defineConfig({
  title: 'Brazier',
  description: 'Game effects and crowds for three.js and C++',
  // Every address is relative, so the folder can be served from any path.
  base: './',
  srcDir: pagesFolder,
  outDir: siteFolder,
  cacheDir: '../out/site/cache',
  // A relative address would go wrong as the reader moves from page to page.
  head: [['link', { rel: 'icon', href: `data:image/svg+xml,${encodeURIComponent(read('web/studio/icon.svg'))}` }]],
  ignoreDeadLinks: true, // The tests check them, with their anchors.
  markdown: {
    // Anchors are those of a git host, and braces are only text, as they are there.
    anchor: { slugify: slug },
    attrs: false,
    emoji: false,
  },
  vite: {
    logLevel: 'warn',
    build: { chunkSizeWarningLimit: 3000, reportCompressedSize: false },
  },
  themeConfig: {
    logo: '/icon.svg',
    nav: [
      { text: 'Manual', link: '/', activeMatch: '^/($|docs/(?!tasks))' },
      { text: 'Tasks', link: '/docs/tasks/', activeMatch: '^/docs/tasks/' },
      { text: 'Reference', link: '/reference/', activeMatch: '^/reference/' },
      { text: 'Gallery', link: '/gallery' },
      { text: 'Studio', link: '/studio/', target: '_self' },
    ],
    sidebar: JSON.parse(readFileSync(join(pagesFolder, 'sidebar.json'), 'utf8')) as DefaultTheme.Sidebar,
    outline: [2, 3],
    search: { provider: 'local' },
  },
});

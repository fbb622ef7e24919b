// Builds the manual, the reference, the gallery and the samples into dist/site, with a copy of the built studio.
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vitepress';
import { pagesFolder, root, siteFolder } from './folders.ts';
import { sidebarOf } from './pages/contents.ts';
import { galleryPage } from './pages/gallery.ts';
import { manualPages } from './pages/manual.ts';
import { referencePages } from './reference/index.ts';
import { buildSamples } from './samples.ts';

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(pagesFolder, path)), { recursive: true });
  writeFileSync(join(pagesFolder, path), content);
}

rmSync(pagesFolder, { recursive: true, force: true });
const reference = await referencePages();
for (const [path, content] of [...manualPages(), ...reference.pages]) write(path, content);
write('gallery.md', galleryPage());
write('sidebar.json', JSON.stringify({ '/': sidebarOf('README.md'), '/reference/': reference.sidebar }));
cpSync(join(root, 'web/studio/icon.svg'), join(pagesFolder, 'public/icon.svg'));
// A page is compiled as a module that imports Vue.
symlinkSync(join(root, 'site/node_modules'), join(pagesFolder, 'node_modules'));

await build(import.meta.dirname);
await buildSamples(join(siteFolder, 'samples'));
cpSync(join(root, 'dist/studio'), join(siteFolder, 'studio'), { recursive: true });

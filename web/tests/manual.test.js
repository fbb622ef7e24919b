// The code on each page that shows a way in must be code that the tests run.
import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from './browser.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const unindented = (text) => text.replace(/^ +/gm, '');
const patterns = ['examples/**/*.{c,cpp,txt,json}', 'web/examples/**/*.{html,ts,tsx,json}', 'tests/package/*'];
const tested = globSync(patterns, { cwd: root }).map((path) => unindented(read(path)));
const pages = [
  'first-effect',
  'cmake',
  'c',
  'own-renderer',
  'opengl',
  'web',
  'three-js',
  'three-instances',
  'in-code',
  'gltf',
  'react',
  'three-quarks',
].map((name) => `docs/${name}.md`);

for (const page of [...pages, 'README.md', 'web/README.md']) {
  test(page, () => {
    const blocks = [...read(page).matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
    assert(blocks.length > 0);
    const untested = blocks.filter(
      (code) => !code.startsWith('./run') && !tested.some((file) => file.includes(unindented(code))),
    );
    assert.deepEqual(untested, []);
  });
}

test('every link leads to a file, and to a heading of it', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');
  const links = globSync(['README.md', 'docs/*.md', 'tests/kept/*.md'], { cwd: root }).flatMap((page) =>
    [...proseOf(page).matchAll(/\]\(([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      file: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  assert(links.length > 100);
  const leads = ({ file, anchor }) => existsSync(join(root, file)) && (!anchor || anchorsOf(file).includes(anchor));
  assert.deepEqual(
    links.filter((link) => !leads(link)),
    [],
  );
});

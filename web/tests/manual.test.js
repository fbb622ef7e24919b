// The code on each page that shows a way in must be code that the tests run.
import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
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
const tasks = globSync('docs/tasks/*.md', { cwd: root });
const blocksOf = (page) => [...read(page).matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
const isCommand = (code) => /^(\.\/run|npm|npx) /.test(code);

for (const page of [...pages, ...tasks, 'README.md', 'web/README.md']) {
  test(page, () => {
    const blocks = blocksOf(page);
    assert(blocks.length > 0);
    const untested = blocks.filter(
      (code) => !isCommand(code) && !tested.some((file) => file.includes(unindented(code))),
    );
    assert.deepEqual(untested, []);
  });
}

test('each sample is shown whole, on the page of its task', () => {
  for (const path of globSync('web/examples/tasks/*.*', { cwd: root })) {
    const own = `docs/tasks/${basename(path).replace(/(-before)?\.\w+$/, '')}.md`;
    assert(blocksOf(tasks.includes(own) ? own : 'docs/tasks/README.md').includes(read(path)), path);
  }
  for (const path of globSync('web/examples/tasks/readme/*', { cwd: root }))
    assert(blocksOf('README.md').includes(read(path)), path);
});

test('the README lists every page, which puts it in the site’s menu', () => {
  const unlisted = (page) => !read('README.md').split('\n## The manual\n')[1].includes(`](${page})`);
  assert.deepEqual(globSync('docs/**/*.md', { cwd: root }).filter(unlisted), []);
});

test('every link leads to a file, and to a heading of it', () => {
  const anchorsOf = (page) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');
  const links = globSync(['*.md', 'docs/**/*.md', 'tests/kept/*.md'], { cwd: root }).flatMap((page) =>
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

// The code on each page that shows a way in must be code that the tests run.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from './browser.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const unindented = (text) => text.replace(/^ +/gm, '');
const patterns = ['examples/**/*.{c,cpp,txt}', 'web/examples/*', 'tests/package/*'];
const tested = globSync(patterns, { cwd: root }).map((path) => unindented(read(path)));
const pages = ['cmake', 'c', 'own-renderer', 'web', 'three-js'].map((name) => `docs/${name}.md`);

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

// A new project that has installed the packed package.
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, root, temporaryFolder } from './browser.js';

export const [tarball] = globSync(join(build, 'dist/*.tgz'));
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

const versions = readJson(join(root, 'web/package.json')).devDependencies;
export const newestThree = versions.three;

/** It has a copy of the examples, Vite and TypeScript. */
export function newProject() {
  const folder = temporaryFolder();
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, stdio: 'inherit' });
  const install = (...packages) =>
    run(
      'npm',
      'install',
      '--prefer-offline',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
      '--strict-peer-deps',
      ...packages,
    );
  cpSync(join(root, 'web/examples'), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  install(tarball, `vite@${versions.vite}`, `typescript@${versions.typescript}`);
  return {
    folder,
    install,
    checkTypes: (...args) =>
      run('node_modules/.bin/tsc', '--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', ...args),
    /** Into dist/. */
    build(input, alias = {}) {
      const settings = { resolve: { alias }, build: { rolldownOptions: { input } } };
      writeFileSync(join(folder, 'vite.config.js'), `export default ${JSON.stringify(settings)};`);
      run('node_modules/.bin/vite', 'build', '--logLevel', 'error');
    },
  };
}

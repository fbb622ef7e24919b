// A new project that has installed the packed package.
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, root, temporaryFolder } from './browser.js';

export const [tarball] = globSync(join(build, 'dist/*.tgz'));
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const versions = readJson(join(root, 'web/package.json')).devDependencies;
export const newestThree = versions.three;

/** It has Vite, TypeScript, and a copy of one folder of the examples. */
export function newProject(example = '.') {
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
  for (const name of globSync('*.*', { cwd: join(root, 'web/examples', example) }))
    cpSync(join(root, 'web/examples', example, name), join(folder, name));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  install(tarball, `vite@${versions.vite}`, `typescript@${versions.typescript}`);
  return {
    folder,
    run,
    install,
    checkTypes: (...args) =>
      run('node_modules/.bin/tsc', '--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', ...args),
    write(name, content) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    },
    /** Vite's development server. */
    async develop() {
      const vite = await import(pathToFileURL(join(folder, 'node_modules/vite/dist/node/index.js')));
      const server = await vite.createServer({
        root: folder,
        logLevel: 'error',
        server: { host: '127.0.0.1', port: 0 },
      });
      await server.listen();
      return { url: server.resolvedUrls.local[0].slice(0, -1), close: () => server.close() };
    },
    /** Into dist/, with the project's own settings. */
    buildAsItIs: (...args) => run('node_modules/.bin/vite', 'build', '--logLevel', 'error', ...args),
    /** Into dist/. */
    build(input, alias = {}) {
      const settings = { resolve: { alias }, build: { rolldownOptions: { input } } };
      writeFileSync(join(folder, 'vite.config.js'), `export default ${JSON.stringify(settings)};`);
      run('node_modules/.bin/vite', 'build', '--logLevel', 'error');
    },
  };
}

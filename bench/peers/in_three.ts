// The frame time of the npm package inside three.js, with default settings. `timeScene` says what the arguments are.
// VARIANT is the package's folder, so that another release can be timed too.
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [, variant = ''] = process.argv.slice(2);
const inPackage = pathToFileURL(join(variant, 'package.json')).href;

// The package must share this folder's copy of three.js.
registerHooks({
  resolve(name, context, next) {
    if (name.startsWith('brazier')) return next(name, { ...context, parentURL: inPackage });
    return next(name, /^three(\/|$)/.test(name) ? { ...context, parentURL: import.meta.url } : context);
  },
});

const { timeScene } = await import('./on_dawn.ts');
const [effects, instances] = await Promise.all([import('./adapter_scenes.ts'), import('./instance_scenes.ts')]);
await timeScene({ ...effects.scenes, ...instances.scenes });

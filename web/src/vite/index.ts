// "brazier/vite": keeps an effect file with its images in a build, and reloads effects as they play.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, parse, posix, relative, resolve, sep } from 'node:path';
import type { Plugin, ResolvedConfig, Rollup } from 'vite';
import { EffectFile } from './effect_file.js';
import { hotFooter, withHotFooter } from './hot.js';

/** It has no ".json" at its end, or Vite would parse the module as that. */
const [prefix, suffix] = ['\0brazier:', '.js'];
const urlOfFile = /new URL\(\s*(['"`])([^'"`$]+\.jsonc?)\1\s*,\s*import\.meta\.url\s*,?\s*\)/g;

/** As an import may name it. */
function specifierOf(file: string, { publicDir }: ResolvedConfig): string {
  const isPublic = publicDir !== '' && file.startsWith(resolve(publicDir) + sep);
  return (isPublic ? sep + relative(publicDir, file) : file).replaceAll(sep, '/');
}

/** A module that exports the file's content, with the addresses of its images. */
function moduleOf(effect: EffectFile, config: ResolvedConfig): string {
  const images = effect.images(config);
  const imports = images.map(
    ({ file }, at) => `import image${at} from ${JSON.stringify(`${specifierOf(file, config)}?url&no-inline`)};`,
  );
  const addresses = images.map(({ name }, at) => `[${JSON.stringify(name)}]: image${at}`);
  return `${imports.join('\n')}
const effect = JSON.parse(${JSON.stringify(JSON.stringify(effect.json))});
effect[Symbol.for('brazier.images')] = { ${addresses.join(', ')} };
export default effect;${hotFooter(['effect'])}`;
}

/** Writes the file and its images side by side into the build. Returns an expression for its address. */
function emit(context: Rollup.PluginContext, path: string, config: ResolvedConfig): string {
  const write = (file: string, source: string | Uint8Array) => {
    const { name, ext } = parse(file);
    const own = `${name.replace(/[^\w-]/g, '_')}-${createHash('sha256').update(source).digest('hex').slice(0, 8)}${ext}`;
    context.addWatchFile(file);
    return {
      own,
      reference: context.emitFile({ type: 'asset', fileName: posix.join(config.build.assetsDir, own), source }),
    };
  };
  const effect = EffectFile.read(path);
  for (const file of effect.included) context.addWatchFile(file);
  for (const image of effect.images(config)) image.rename(write(image.file, readFileSync(image.file)).own);
  return `import.meta.ROLLUP_FILE_URL_${write(path, JSON.stringify(effect.json)).reference}`;
}

/** Add it to the `plugins` of Vite's configuration. */
export default function brazier(): Plugin {
  let config: ResolvedConfig;
  return {
    name: 'brazier',
    enforce: 'pre',

    configResolved(resolved) {
      config = resolved;
    },

    async resolveId(source, importer, options) {
      if (!/\.jsonc?$/.test(source) || source.startsWith('\0') || importer === undefined || importer.endsWith('.html'))
        return undefined;
      const found = await this.resolve(source, importer, { ...options, skipSelf: true });
      return found && !found.external && EffectFile.isAt(found.id) ? prefix + found.id + suffix : found;
    },

    load(id) {
      if (id.startsWith(prefix)) {
        const path = id.slice(prefix.length, -suffix.length);
        this.addWatchFile(path);
        const effect = EffectFile.read(path);
        for (const file of effect.included) this.addWatchFile(file);
        return moduleOf(effect, config);
      }
      const path = config.command === 'build' ? /^(.*\.jsonc?)\?url$/.exec(id)?.[1] : undefined;
      if (path === undefined || !EffectFile.isAt(path)) return undefined;
      return { code: `export default ${emit(this, path, config)};`, moduleType: 'js' };
    },

    hotUpdate({ file, modules }) {
      const effect = this.environment.moduleGraph.getModuleById(prefix + file + suffix);
      return effect && [effect, ...modules.filter((each) => each !== effect)];
    },

    transform(code, id) {
      if (id.includes('/node_modules/') || id.startsWith('\0')) return undefined;
      const withAddress = (whole: string, _: string, name: string) => {
        const path = resolve(dirname(id), name);
        return EffectFile.isAt(path)
          ? `new URL(${emit(this, path, config)}, import.meta.url)${whole.replace(/[^\n]/g, '')}`
          : whole;
      };
      const changed = config.command === 'build' ? code.replace(urlOfFile, withAddress) : withHotFooter(code);
      // No line has moved.
      return changed === undefined || changed === code ? undefined : { code: changed, map: null };
    },
  };
}

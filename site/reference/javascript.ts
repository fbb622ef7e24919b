// TypeDoc's pages for the npm package, with the defaults that the C++ headers give its options.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Application,
  Comment,
  CommentTag,
  Converter,
  type DeclarationReflection,
  ReflectionKind,
  type TypeDocOptions,
} from 'typedoc';
import type { PluginOptions } from 'typedoc-plugin-markdown';
import { camelCase } from '../../web/scripts/wasm_api.ts';
import { type Pages, root } from '../folders.ts';
import { cppDeclarations } from './api.ts';
import { readCounterparts } from './counterparts.ts';
import { code } from './markdown.ts';
import type { LinksOf } from './native.ts';

/** By their sources in web/src. "both" has all that the three imports of the engine export. */
export const imports = { both: 'brazier', three: 'brazier/three', react: 'brazier/react', vite: 'brazier/vite' };

const folder = join(root, 'out/site/typedoc');

const options: TypeDocOptions & PluginOptions = {
  entryPoints: Object.keys(imports).map((name) =>
    join(root, 'web/src', name === 'both' ? 'both.ts' : `${name}/index.ts`),
  ),
  tsconfig: join(root, 'web/tsconfig.package.json'),
  plugin: ['typedoc-plugin-markdown'],
  out: folder,
  readme: 'none',
  sortEntryPoints: false,
  logLevel: 'Error',
  skipErrorChecking: true,
  disableSources: true,
  excludeExternals: true,
  excludeInternal: true,
  excludeProtected: true,
  entryFileName: 'index',
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandParameters: true,
  sanitizeComments: true,
  pageTitleTemplates: { member: '{name}' },
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
};

/** The types do not say what an option is if you leave it out. Only numbers and booleans are spelt alike in C++. */
function addDefault(option: DeclarationReflection, owner: string): void {
  const struct = cppDeclarations.find(({ name }) => name === owner);
  const field =
    struct?.kind === 'struct' ? struct.fields.find(({ name }) => camelCase(name) === option.name) : undefined;
  const value = /^(true|false|-?[\d.]+)[FU]?$/.exec(field?.default ?? '')?.[1];
  if (value === undefined || !option.flags.isOptional) return;
  (option.comment ??= new Comment()).blockTags.push(
    new CommentTag('@defaultValue', [{ kind: 'code', text: code(value) }]),
  );
}

/** Adds the defaults of an export's members, and returns a link for each C++ call that one of them stands for. */
function complete(item: DeclarationReflection, module: string, counterparts: Map<string, string[]>) {
  const isEngine = module === imports.both;
  const page = `../js/${module}/${ReflectionKind.pluralString(item.kind).toLowerCase()}/${item.name}.md`;
  return [item, ...(item.children ?? [])].flatMap((member) => {
    const declarer = member.inheritedFrom?.name.split('.')[0] ?? item.name;
    const name = member === item ? item.name : `${declarer}.${member.name}`;
    const cppNames = (isEngine && counterparts.get(name)) || [];
    if (isEngine) addDefault(member, item.name);
    const prefix = member.kindOf(ReflectionKind.Property) ? 'property-' : '';
    const anchor = member === item ? '' : `#${prefix}${member.name.toLowerCase()}`;
    return cppNames.map((cppName) => ({ cppName, link: `[${code(name)}](${page}${anchor})` }));
  });
}

/** Mends TypeDoc's words for a parameter that is destructured, and for a default that it does not know. */
const tidied = (page: string) => page.replaceAll('__namedParameters', 'options').replaceAll(' | `undefined` |', ' | |');

export async function javascriptPages(): Promise<{ pages: Pages; linksOf: LinksOf }> {
  const app = await Application.bootstrapWithPlugins(options, []);
  // The page of an effect's fields has these types.
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const type of project.getReflectionsByKind(ReflectionKind.TypeAlias))
      if (/.Definition$/.test(type.name)) project.removeReflection(type);
  });
  const project = await app.convert();
  if (!project) throw new Error('TypeDoc could not read web/src');
  project.name = 'The npm package';

  const counterparts = readCounterparts();
  const links = (project.children ?? []).flatMap((module) => {
    module.name = imports[module.name as keyof typeof imports];
    return (module.children ?? []).flatMap((item) => complete(item, module.name, counterparts));
  });
  await app.generateOutputs(project);

  const paths = globSync('**/*.md', { cwd: folder });
  return {
    pages: new Map(paths.map((path) => [`reference/js/${path}`, tidied(readFileSync(join(folder, path), 'utf8'))])),
    linksOf: (name) => links.filter(({ cppName }) => cppName === name).map(({ link }) => link),
  };
}

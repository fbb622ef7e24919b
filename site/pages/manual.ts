// The repository's Markdown, changed only where a site differs from a git host.
import { existsSync, globSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative } from 'node:path';
import { type Pages, read, root } from '../folders.ts';

const languages: Partial<Record<string, string>> = {
  '.c': 'c',
  '.cpp': 'cpp',
  '.json': 'jsonc',
  '.ts': 'ts',
  '.tsx': 'tsx',
  '.wgsl': 'wgsl',
  '.yml': 'yaml',
};
/** Colouring a longer file would slow the build, and its page. */
const mostColoured = 20_000;

export const pageOf = (path: string): string => path.replace(/README\.md$/, 'index.md');

/** The site cannot know where the repository is hosted, so it has a page for each file or folder that the manual names. */
function sourcePage(path: string): string {
  const head = `---\nsearch: false\naside: false\n---\n\n# \`${basename(path)}\`\n\n`;
  if (statSync(join(root, path)).isDirectory()) {
    const entries = readdirSync(join(root, path), { withFileTypes: true });
    const names = entries.map((entry) => `- \`${entry.name}${entry.isDirectory() ? '/' : ''}\`\n`);
    return `${head}This is the folder \`${path}\` of Brazier's repository. It holds:\n\n${names.join('')}`;
  }
  const text = read(path);
  const language = (text.length <= mostColoured && languages[extname(path)]) || 'text';
  return `${head}This is \`${path}\` in Brazier's repository.\n\n~~~~${language}\n${text}\n~~~~\n`;
}

const withLiveSample = (text: string): string =>
  text.replace(/^!\[.*\]\(images\/(.+)\.webp\)$/m, '<LiveSample name="$1">\n\n$&\n\n</LiveSample>');

/** With the images and source files that they link to. */
export function manualPages(): Pages {
  const pages: Pages = new Map();
  const paths = globSync(['README.md', 'CHANGELOG.md', 'docs/**/*.md'], { cwd: root });

  function placeOf(path: string): string {
    // The tests report a broken link, so it need not stop the build.
    if (paths.includes(path) || !existsSync(join(root, path))) return pageOf(path);
    const isImage = /\.(png|webp|jpg|svg)$/.test(path);
    const place = isImage ? path : `source/${path.replace(/^\./, '').replace(/\W/g, '-')}.md`;
    pages.set(place, isImage ? readFileSync(join(root, path)) : sourcePage(path));
    return place;
  }

  for (const path of paths) {
    const folder = dirname(path);
    // Code is matched first, so that nothing in it is taken for a link.
    const text = read(path).replace(/^```[^]*?^```|`[^`\n]*`|\]\(([^)#:]+)(?=[)#])/gm, (whole, target?: string) =>
      target === undefined ? whole : `](${relative(folder, placeOf(join(folder, target)))}`,
    );
    pages.set(pageOf(path), folder === 'docs/tasks' ? withLiveSample(text) : text);
  }
  return pages;
}

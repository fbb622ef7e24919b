import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');
/** The Markdown that VitePress reads. */
export const pagesFolder = join(root, 'out/site/pages');
export const siteFolder = join(root, 'dist/site');

/** `path` is from the repository's root. */
export const read = (path: string): string => readFileSync(join(root, path), 'utf8');

/** Contents by their paths in `pagesFolder`. */
export type Pages = Map<string, string | Buffer>;

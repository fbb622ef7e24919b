import type { DefaultTheme } from 'vitepress';
import { read } from '../folders.ts';
import { pageOf } from './manual.ts';

/** A group for each row of the table under a page's heading "The manual", so that the pages are listed in one place. */
export function sidebarOf(path: string): DefaultTheme.SidebarItem[] {
  const table = read(path).split('\n## The manual\n')[1];
  if (table === undefined) throw new Error(`${path} needs a section called "The manual"`);
  return [...table.matchAll(/^\| (.+?) \| (\[.*) \|$/gm)].map(([, text, links = '']) => ({
    text,
    collapsed: false,
    items: [...links.matchAll(/\[(.+?)\]\((.+?)\)/g)].map(([, title, target = '']) => ({
      text: title,
      link: `/${pageOf(target)}`,
    })),
  }));
}

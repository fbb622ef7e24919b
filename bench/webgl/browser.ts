// Times page.ts in a new Chromium. Usage: node browser.ts brazier|quarks|nothing FILE COUNT WxH CAMERA LOOK_AT
import { basename, dirname } from 'node:path';
import { measureInChromium } from './in_chromium.ts';
import type * as Page from './page.ts';

const [contender, file = '', count, size = '', camera = '', target = ''] = process.argv.slice(2);
const work: Page.Work = {
  contender: contender as Page.Work['contender'],
  url: encodeURIComponent(basename(file)),
  count: Number(count),
  size: size.split('x').map(Number),
  position: camera.split(',').map(Number),
  target: target.split(',').map(Number),
};

await measureInChromium('page.ts', work, { folder: dirname(file) });

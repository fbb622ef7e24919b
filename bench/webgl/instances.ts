// Times instances_page.ts in a new Chromium. Usage: node instances.ts crowd|props brazier|peer COUNT WxH SECONDS
import { measureInChromium } from './in_chromium.ts';
import type * as Page from './instances_page.ts';

const [scene, contender, count, size = '', seconds] = process.argv.slice(2);
const work: Page.Work = {
  scene: scene as Page.Work['scene'],
  isPeer: contender === 'peer',
  count: Number(count),
  size: size.split('x').map(Number),
  seconds: Number(seconds),
};

await measureInChromium('instances_page.ts', work, {});

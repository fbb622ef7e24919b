// Times habits_page.ts in a new Chromium. Usage: node habits.ts brazier|quarks SHIPS THROTTLED HITS FRAMES
import type { Work } from './habits_page.ts';
import { measureInChromium } from './in_chromium.ts';

const [contender, ...numbers] = process.argv.slice(2);
const [ships = 0, throttled = 0, hits = 0, frames = 0] = numbers.map(Number);
const work: Work = { ships, throttled, hits, frames };
await measureInChromium(
  'habits_page.ts',
  work,
  contender === 'brazier' ? { alias: { 'three.quarks': '../web/dist/quarks.js' } } : {},
);

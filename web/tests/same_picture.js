// Fails unless two PNG files show the same. Usage: node same_picture.js A.png B.png
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { psnr } from './pictures.js';

const likeness = psnr(...process.argv.slice(2).map((path) => PNG.sync.read(readFileSync(path))));
assert(likeness > 40, `the pictures are ${likeness} dB apart`);

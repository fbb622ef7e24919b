// `./run api`: brings the C API and schema/api.json up to date with the C++ headers.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate, root } from './api/generate.ts';

try {
  for (const [path, text] of await generate()) {
    // A file that is left alone is not compiled again.
    if (existsSync(join(root, path)) && readFileSync(join(root, path), 'utf8') === text) continue;
    writeFileSync(join(root, path), text);
    console.log(`wrote ${path}`);
  }
} catch (error) {
  console.error(`brazier: ${(error as Error).message}`);
  process.exitCode = 1;
}

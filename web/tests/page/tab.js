import * as hooks from 'node:test';
import { sharedPage } from '../browser.js';
import { compileOnFirstUse } from '../compile_on_first_use.js';

export const tab = sharedPage(hooks, compileOnFirstUse);

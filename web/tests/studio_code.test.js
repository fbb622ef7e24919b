// The code that the studio copies, against the package's types.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { codeWriters } from '../studio/document/code.ts';

const game = `declare const renderer: import('three').WebGLRenderer, scene: import('three').Scene, seconds: number;
import type {} from '@react-three/fiber';
`;

/** By the number of each text. */
function errorsOf(texts) {
  const files = new Map(texts.map((text, number) => [join(import.meta.dirname, `copied_${number}.tsx`), game + text]));
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    jsx: ts.JsxEmit.ReactJSX,
    module: ts.ModuleKind.Preserve,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);
  return [...files.keys()]
    .map((path) => program.getSourceFile(path))
    .map((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map((errors) => errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')).join('\n'));
}

test('the code for three.js and React compiles, and a planted mistake does not', () => {
  const subjects = [false, true].map((isOneShot) => ({ file: 'my fire.json', isOneShot }));
  const texts = subjects.flatMap((subject) => [codeWriters['three.js'](subject), codeWriters.React(subject)]);
  const [planted, ...errors] = errorsOf([texts[0].replace('position', 'place'), ...texts]);
  assert.match(planted, /'place' does not exist/);
  assert.deepEqual(errors, Array(texts.length).fill(''));
  for (const text of texts) assert.match(text, /["']my fire\.json["']/);
});

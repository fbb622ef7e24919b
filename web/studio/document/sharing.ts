// Ways out of the studio.
import { codeWriters } from './code.ts';
import { functionsOf } from './functions.ts';
import { linkTo } from './link.ts';
import { announce, useNotices } from './settings.ts';
import { useWork } from './work.ts';

/** Only what is safe in a file's name and in a string of any language. */
export function fileName(extension: string): string {
  return `${
    useWork
      .getState()
      .now.name.replace(/[^\p{L}\p{N} _-]+/gu, '-')
      .slice(0, 100) || 'effect'
  }.${extension}`;
}

export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  announce(`Saved ${name}`);
}

export function saveEffect(): void {
  download(fileName('json'), new Blob([useWork.getState().now.text], { type: 'application/json' }));
}

async function writeClipboard(text: Promise<string>): Promise<void> {
  try {
    // Safari lets only the click itself write, so the text has to follow.
    const blob = text.then((whole) => new Blob([whole], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  } catch (cause) {
    await text; // Its own failure is the better reason.
    throw new Error('The browser would not let the studio use the clipboard.', { cause });
  }
}

/** Chat and mail programs may cut a longer link short. */
const safeLetters = 4000;

export async function copyLink(): Promise<void> {
  const { now } = useWork.getState();
  const link = linkTo(now);
  await writeClipboard(link);
  const { length } = await link;
  if (length <= safeLetters) {
    announce('Copied a link that holds the effect');
    return;
  }
  const text = `Copied a link of ${length.toLocaleString('en')} characters. Chat and mail may cut it short, so the file is safer to send.`;
  const choices = [{ name: 'Save the file', choose: saveEffect }];
  useNotices.setState({ offer: { text, choices, revision: now.revision } });
}

const functionsNote = '// It names WGSL functions. Give their text as the option `functions` when the world is made.\n';

export async function copyCode(language: keyof typeof codeWriters, isOneShot: boolean): Promise<void> {
  const file = fileName('json');
  const note = functionsOf(useWork.getState().file).length > 0 ? functionsNote : '';
  await writeClipboard(Promise.resolve(note + codeWriters[language]({ file, isOneShot })));
  announce(`Copied the ${language} code that plays ${file}`);
}

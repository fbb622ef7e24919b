// What became of each file of a drop.
import { listed } from './file_names.ts';
import { announce, messageOf, report, useNotices } from './settings.ts';

export class Receipt {
  readonly #done: string[] = [];
  readonly #notes: string[] = [];
  readonly #refused = new Map<string, string[]>();
  readonly #settled = new Set<File>();

  /** Those that have been neither used nor refused. */
  left(files: File[]): File[] {
    return files.filter((file) => !this.#settled.has(file));
  }

  use(files: File[], done?: string): void {
    for (const file of files) this.#settled.add(file);
    if (done !== undefined) this.#done.push(done);
  }

  note(line: string): void {
    this.#notes.push(line);
  }

  warn(name: string, warnings: string[]): void {
    if (warnings.length > 0) this.note([`What was changed in ${name}:`, ...warnings].join('\n'));
  }

  refuse(file: File, cause: unknown): void {
    const reason = messageOf(cause);
    this.#settled.add(file);
    this.#refused.set(reason, [...(this.#refused.get(reason) ?? []), file.name]);
  }

  /** It fades if all went well, and otherwise stays. */
  show(): void {
    const refusals = [...this.#refused].map(([reason, names]) => {
      // The engine's messages begin with the file's name.
      const subject = names.length === 1 && reason.startsWith(`${listed(names)}:`) ? '' : `${listed(names)}: `;
      return `Not used: ${subject}${reason}${/[.?]$/.test(reason) ? '' : '.'}`;
    });
    const done = this.#done.filter((line) => line !== useNotices.getState().offer?.text);
    const lines = [...done, ...refusals, ...this.#notes];
    if (lines.length > done.length) report(lines.join('\n'));
    else if (lines.length > 0) announce(lines.join('\n'));
  }
}

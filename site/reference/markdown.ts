/** Makes a comment's text safe as Markdown. What it has in backticks stays code. */
export const prose = (text = ''): string =>
  text.replace(/`[^`]*`|[<*|[{]/g, (found) => (found.length > 1 ? found : `&#${found.charCodeAt(0)};`));

export const code = (text: string): string => `\`${text}\``;

export const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;

/** Leaves out a column that has nothing in it. */
export function table(headings: string[], rows: string[][]): string {
  const isUsed = (_: string, column: number) => rows.some((row) => row[column]);
  const line = (cells: string[]) =>
    `| ${cells
      .filter(isUsed)
      .map((cell) => cell.replaceAll('|', '\\|').replace(/\n+/g, ' '))
      .join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

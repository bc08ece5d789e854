import { t } from '@vscode/l10n';

export function onOneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The start of `text` on one line, in at most `maxLength` characters. */
export function gist(text: string, maxLength: number): string {
  const line = onOneLine(text);
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** The first `most` of `items`, and then how many more there are, if any. */
export function firstFew(items: readonly string[], most: number): string[] {
  const more = items.length - most;
  return more > 0 ? [...items.slice(0, most), t('{0} more', more)] : [...items];
}

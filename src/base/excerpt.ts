export function onOneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The start of `text` on one line, in at most `maxLength` characters. */
export function gist(text: string, maxLength: number): string {
  const line = onOneLine(text);
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** A YAML value that Claude Code reads back as exactly this text. */
export function yamlText(text: string): string {
  const safeWithoutQuotes = /^\p{L}(?:[\p{L}\p{M}\p{N} ,.()/_—、。（）]|-(?!--))*(?<! )$/u;
  if (safeWithoutQuotes.test(text) && !/^(true|false|null)$/i.test(text)) return text;
  return quotedYaml(text);
}

/** The same, also for an item of a list in brackets. */
export function quotedYaml(text: string): string {
  // Three hyphens would end the front matter, even inside quotes.
  return JSON.stringify(text).replaceAll('---', '--\\x2D');
}

/** Prose with a real dash for each `---`, which a description could hold only as an escape. */
export function withDashes(prose: string): string {
  return prose.replace(/-{3,}/g, '—');
}

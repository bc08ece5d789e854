/** Paths as people list them. A comma within quotes or a pattern's braces separates nothing. */
export function pathsIn(text: string): string[] {
  const parts = text.match(/(?:"[^"]*"|\{[^{}]*\}|[^,，、])+/g) ?? [];
  return parts.flatMap((part) => part.replaceAll('"', '').trim() || []);
}

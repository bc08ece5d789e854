/** One top-level key with its value, and the comments and blank lines up to the next key. */
export interface Entry {
  /** Up to and including the colon. Empty for what stands before the first key. */
  head: string;
  /** As written, without quotes. */
  key: string;
  text: string;
}

const keyLine = /^( *)(?:"([^"\n]*)"|'([^'\n]*)'|((?![-?] )[^\s#"'[\]{}][^:\n]*)) ?:(?=\s|$)/;

/** Cuts a mapping at its keys, whether or not it is valid YAML. The texts add up to `source`. */
export function splitEntries(source: string): Entry[] {
  let entry: Entry = { head: '', key: '', text: '' };
  const entries = [entry];
  let topIndent: string | undefined;
  for (const line of source.split(/(?<=\n)/)) {
    const [head, indent, double, single, plain = ''] = keyLine.exec(line) ?? [];
    if (head !== undefined && indent === (topIndent ??= indent)) {
      entry = { head, key: double ?? single ?? plain.trimEnd(), text: '' };
      entries.push(entry);
    }
    entry.text += line;
  }
  return entries;
}

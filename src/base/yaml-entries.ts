import { withQuotes } from './as-typed';
import { readFlatYaml } from './flat-yaml';
import { lineAt, readYaml, type YamlReading } from './yaml';

/** One top-level key with its value, and the comments and blank lines up to the next key. */
export interface Entry {
  /** Up to and including the colon. Empty for what stands before the first key. */
  head: string;
  /** As written, without quotes. */
  key: string;
  text: string;
}

const keyLine = /^( *)(?:"([^"\n]*)"|'([^'\n]*)'|((?![-?] )[^\s#"'[\]{}][^:\n]*)) ?:(?=\s|$)/;
const anchor = /^ *(?:[\w-]+:|-) +&\w/m;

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

/**
 * Reads a mapping key by key, so that leniency towards one value (`assignee: @name`) does not
 * change how its neighbours are read (`status: open # for now`).
 */
export function readEntries(source: string): YamlReading {
  const flat = readFlatYaml(source);
  if (flat) return { fields: flat };
  // An alias needs the entry that holds its anchor.
  if (anchor.test(source) && source.includes('*')) return readYaml(source);

  const pairs: [string, unknown][] = [];
  let offset = 0;
  for (const entry of splitEntries(source)) {
    const reading = readYaml(withQuotes(entry));
    if ('problem' in reading) {
      const line = lineAt(source, offset) + reading.problem.line - 1;
      const lastLine = lineAt(source, offset + entry.text.trimEnd().length);
      return { problem: { message: reading.problem.message, line: Math.min(line, lastLine) } };
    }
    pairs.push(...Object.entries(reading.fields));
    offset += entry.text.length;
  }
  return { fields: Object.fromEntries(pairs) };
}

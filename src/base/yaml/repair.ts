import type { Entry } from './entries';
import { parseYaml } from './parse';

/**
 * `claude-code` makes of invalid YAML exactly what Claude Code does. `as-typed` is for people who do
 * not know that YAML takes `#1042` for a comment, `1.10` for 1.1 and the `!` of a command for a tag.
 */
export type Leniency = 'claude-code' | 'as-typed';

const sentenceKey = /^(?:title|name|제목|タイトル|done.?when|(?:blocked.?)?reason)$/i;
const commandKey = /^check$/i;
const blockOrComment = /^(?:[|>][\d+-]*(?:\s|$)|#\s|$)/;
/** Such as `"Spring sale" banner`, where the quotes do not take in the whole value. */
const partlyQuoted = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?!'))\s*[^\s#]/;
/** Bash's `[ -s file ]`, which is also a list to YAML. */
const shellTest = /^\[\[?(?= [^"'])[^,]* (?:-[a-z]+|!?==?) /;

/** The entry with quotes around what is meant as text, and spaces for its leading tabs. */
export function repairEntry(entry: Entry, leniency: Leniency): string {
  const typed = leniency === 'as-typed' ? typedValue(entry) : undefined;
  if (typed) return withoutTabs(quoted(entry, typed));
  const listed = leniency === 'as-typed' ? withItemsQuoted(entry) : entry.text;
  const reserved = reservedValue(entry);
  const isKept = !reserved || (leniency === 'as-typed' && isValid(listed));
  return withoutTabs(isKept ? listed : quoted(entry, reserved));
}

/** `start` is the start of the value, with the space before it. */
function quoted({ head, text }: Entry, start: string): string {
  const lines = start.trim().split('\n');
  const words = lines.map((line) => line.trim()).join('\n');
  return `${head} ${JSON.stringify(words)}${text.slice(head.length + start.length)}`;
}

function withoutTabs(text: string): string {
  return text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
}

function isValid(yaml: string): boolean {
  return 'fields' in parseYaml(yaml);
}

/** The rest of the key's line, if Claude Code would quote it: it has a character that YAML reserves. */
function reservedValue({ text }: Entry): string | undefined {
  const [, spaced = ''] = /^[A-Za-z_-]+:([ \t]+\S.*)/.exec(text) ?? [];
  const value = spaced.trim();
  if (!/: |[{}[\]*&#!|>%@`]/.test(value) || /^(["']).*\1$/.test(value)) return undefined;
  return /^\[.*\]$/.test(value) && isValid(`list: ${value}`) ? undefined : spaced;
}

function withItemsQuoted({ head, key, text }: Entry): string {
  const value = text.slice(head.length);
  if (/^ +\[[^"']*$/.test(value)) {
    const quote = (item: string, before: string, word: string): string =>
      isMisreadWord(word) ? before + JSON.stringify(word) : item;
    return head + value.replace(/([[,] *)([^\s,\]]+)/g, quote);
  }
  if (!isList(value)) return text;
  const quoteItem = (line: string, dash: string, item: string): string => {
    const words = item.startsWith('@') ? item.trimEnd() : misreadStart(key, item);
    return words ? dash + JSON.stringify(words) + item.slice(words.length) : line;
  };
  return head + value.replace(/^( *- +)(\S.*)/gm, quoteItem);
}

/** A value that YAML would misread, with the space before it and without the comments after it. */
export function typedValue({ head, key, text }: Entry): string | undefined {
  const whole = text.slice(head.length);
  const lines = whole.split('\n');
  const last = lines.findLastIndex((line, at) => at === 0 || /^\s*[^\s#]/.test(line));
  // Only a command gains from keeping its lines apart.
  if (last > 0 && (!commandKey.test(key) || isList(whole))) return undefined;
  const spaced = lines.slice(0, last + 1).join('\n');
  const value = spaced.trimStart();
  const words = misreadStart(key, value);
  return words && spaced.slice(0, spaced.length - value.length + words.length);
}

function isList(value: string): boolean {
  return /^ *- /.test(value.split('\n').find((line) => /^\s*[^\s#]/.test(line)) ?? '');
}

/** A value up to its comment, if that has to be quoted. */
function misreadStart(key: string, value: string): string | undefined {
  const [isCommand, isSentence] = [commandKey.test(key), sentenceKey.test(key)];
  if (blockOrComment.test(value)) return undefined;
  const isQuoted = /^["']/.test(value) && !((isCommand || isSentence) && partlyQuoted.test(value));
  if (isQuoted || (value.startsWith('[') && !(isCommand && shellTest.test(value))))
    return undefined;
  // Bash knows a comment when it sees one.
  if (isCommand) return /^\W|\s#|: |\n/.test(value) ? value.trimEnd() : undefined;

  const [start = ''] = value.split(isSentence ? /\s#(?!\S)/ : /\s#(?!\d+(?:,|\s*$|\s+#))/, 1);
  const words = start.trimEnd();
  const isMisread = isMisreadWord(words) || /\s#/.test(words);
  return isMisread || (isSentence && /^["'!{#]|: /.test(words)) ? words : undefined;
}

/** A mention, a number with `#` before it, or one that would not come back as it is written. */
function isMisreadWord(word: string): boolean {
  return (
    /^(?:@\S+$|#\d)/.test(word) || (/^\d[\da-fx.]*$/i.test(word) && String(Number(word)) !== word)
  );
}

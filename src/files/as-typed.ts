/*
 * People who write a ticket by hand do not know YAML, which reserves `@kim`, takes `#1042` for a
 * comment, `1.10` for 1.1 and the `!` of a command for a tag. Such values are read as they were typed.
 */

/** A top-level key with its value. `head` ends with the colon, and `text` begins with `head`. */
interface Written {
  head: string;
  key: string;
  text: string;
}

const sentenceKey = /^(?:title|name|제목|タイトル|done.?when|(?:blocked.?)?reason)$/i;
const commandKey = /^check$/i;
/** A mention, a number with `#` before it, or one that would lose its zeros. */
const misreadWord = /^(?:@\S+|0\d[\d.]*|\d+\.\d*0)$|(?:^|\s)#\d/;
/** Bash's `[ -s file ]`, which is also a list to YAML. */
const shellTest = /^\[\[?(?= [^"'])[^,]* (?:-[a-z]+|!?==?) [^,]*\]$/;

/** The entry as YAML that means what was typed. */
export function withQuotes(entry: Written): string {
  const { head, key, text } = entry;
  const value = text.slice(head.length);
  const typed = typedLine(entry);
  if (typed) return `${head} ${JSON.stringify(typed.trim())}${value.slice(typed.length)}`;

  if (/^ +\[[^"']*$/.test(value)) {
    const quote = (word: string): string => (misreadWord.test(word) ? JSON.stringify(word) : word);
    return head + value.replace(/(?<=[[,] ?)[^\s,\]]+/g, quote);
  }
  if (!/^\s*\n *- /.test(value)) return text;
  const quoteItem = (line: string, dash: string, item: string): string => {
    const words = item.startsWith('@') ? item.trimEnd() : misreadStart(key, item);
    return words ? dash + JSON.stringify(words) + item.slice(words.length) : line;
  };
  return head + value.replace(/^( *- +)(\S.*)/gm, quoteItem);
}

/** A one-line value that YAML would misread, with the space before it and without its comment. */
export function typedLine({ head, key, text }: Written): string | undefined {
  const [first = '', ...below] = text.slice(head.length).split(/\r?\n/);
  if (below.some((line) => /^\s*[^\s#]/.test(line))) return undefined;
  const value = first.trimStart();
  const words = misreadStart(key, value);
  return words && first.slice(0, first.length - value.length + words.length);
}

/** The rest of a line up to its comment, if it has to be quoted. */
function misreadStart(key: string, line: string): string | undefined {
  if (/^(?:["']|[|>][\d+-]*(?:\s|$)|#\s|$)/.test(line)) return undefined;
  if (commandKey.test(key)) {
    // Bash knows a comment when it sees one.
    const isMisread = /^[!{]|^[^[#].*(?:\s#|: )/.test(line) || shellTest.test(line.trimEnd());
    return isMisread ? line.trimEnd() : undefined;
  }
  if (line.startsWith('[')) return undefined;
  const isSentence = sentenceKey.test(key);
  const [words = ''] = line.split(isSentence ? /\s#(?!\S)/ : /\s#(?!\d)/, 1);
  const value = words.trimEnd();
  return misreadWord.test(value) || (isSentence && /^[!{]|(?:^|\s)#/.test(value))
    ? value
    : undefined;
}

import { isMap, isNode, isScalar, isSeq, parseDocument, type ParsedNode, type YAMLSeq } from 'yaml';
import { typedValue } from './repair';
import { readFlatYaml } from './flat';
import { splitEntries, type Entry } from './entries';

type Scalar = string | number | boolean;
export type FieldValue = Scalar | readonly Scalar[];

/** An entry's text after its colon, cut around the value. */
interface Parts {
  gap: string;
  /** The comment on the key's line, with the space before it. */
  comment: string;
  /** From the line end after the value. */
  rest: string;
  node?: ParsedNode;
}

const controlCharacter = /[^\n -~\u00A0-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/g;
const typedToOlderParsers = /^(?:yes|no|on|off|[-+]?(?:[\d_.]+|0[bx][\da-f_]+))$/i;

/** Sets one top-level key of a mapping whose lines all end, or removes it for `undefined`. */
export function editYaml(
  source: string,
  key: string,
  value: FieldValue | undefined,
  lineEnd: string,
  /** For the first key of an empty mapping. */
  indent = '',
): string {
  const entries = splitEntries(source);
  const isTarget = (entry: Entry): boolean => entry.head !== '' && entry.key === key;
  if (value === undefined) {
    // Comments below it stay, unindented, or a block above would swallow them.
    const without = (entry: Entry): string =>
      partsOf(entry).rest.replace(/^\r?\n[ \t]*|(?<=\n)[ \t]+/g, '');
    return entries.map((entry) => (isTarget(entry) ? without(entry) : entry.text)).join('');
  }

  // Of repeated keys, the last one counts.
  const target = entries.findLast(isTarget);
  if (!target) {
    const head = `${indentOf(entries[1]?.head ?? indent)}${scalarText(key)}:`;
    return source + withValue({ head, key, text: head + lineEnd }, value, lineEnd);
  }
  return entries
    .map((entry) => (entry === target ? withValue(entry, value, lineEnd) : entry.text))
    .join('');
}

/** Sets keys of the mapping under `key`. One that is written on one line becomes a block. */
export function editYamlWithin(
  source: string,
  key: string,
  changes: readonly [string, FieldValue | undefined][],
  lineEnd: string,
): string {
  const entries = splitEntries(source);
  const target = entries.findLast((entry) => entry.head !== '' && entry.key === key);
  if (!target) {
    const head = `${indentOf(entries[1]?.head ?? '')}${scalarText(key)}:`;
    return editYamlWithin(source + head + lineEnd, key, changes, lineEnd);
  }
  const indent = `${indentOf(target.head)}  `;
  const block = asBlock(target, indent, lineEnd);
  const start = block.indexOf('\n') + 1;
  const inner = changes.reduce(
    (text, [name, value]) => editYaml(text, name, value, lineEnd, indent),
    block.slice(start),
  );
  return entries
    .map((entry) => (entry === target ? block.slice(0, start) + inner : entry.text))
    .join('');
}

function asBlock(entry: Entry, indent: string, lineEnd: string): string {
  const { head, text } = entry;
  const node = nodeOf(text);
  if (!isMap(node) || !node.flow) return text;
  const lines = node.items.map(({ key, value }) => {
    const pair = text.slice(key.range[0], (value ?? key).range[1]);
    return lineEnd + indent + pair;
  });
  const end = endOfLine(text, node.range[1]);
  return head + text.slice(node.range[1], end) + lines.join('') + text.slice(end);
}

function withValue(entry: Entry, value: FieldValue, lineEnd: string): string {
  const { gap, comment, rest, node } = partsOf(entry);
  const { head } = entry;
  if (typeof value === 'object') {
    if (isSeq(node) && !node.flow && value.length > 0) {
      return head + comment + blockItems(entry.text, node, value, lineEnd) + rest;
    }
    const style = isSeq(node) ? node.items[0] : undefined;
    const items = value.map((item) => scalarText(item, style, /[,:[\]{}]/));
    return `${head}${gap}[${items.join(', ')}]${comment}${rest}`;
  }
  // A block would swallow an indented comment below it.
  if (typeof value === 'string' && fitsBlock(value) && !/\n[ \t]/.test(rest)) {
    const lines = value.replace(/\n$/, '').split('\n');
    const block = lines.map((line) => lineEnd + (line && `${indentOf(head)}  ${line}`)).join('');
    return `${head}${gap}${value.endsWith('\n') ? '|' : '|-'}${comment}${block}${rest}`;
  }
  return head + gap + scalarText(value, node) + comment + rest;
}

function partsOf(entry: Entry): Parts {
  const { head, text } = entry;
  const typed = typedValue(entry);
  const node = typed ? undefined : nodeOf(text);
  const end = typed ? head.length + typed.length : Math.max(head.length, endOf(text, node));
  const value = text.slice(head.length, end);
  const lineEnd = endOfLine(text, end);
  const spansLines = value.includes('\n') && !(isSeq(node) && node.flow);
  const firstLine = text.slice(head.length, endOfLine(text, head.length));
  const headComment = /^(?: +[|>][\d+-]*)?([ \t]+#.*)$/.exec(firstLine)?.[1] ?? '';
  return {
    gap: /^[ \t]+(?=[^\s#])/.exec(value)?.[0] ?? ' ',
    comment: spansLines ? headComment : text.slice(end, lineEnd),
    rest: text.slice(lineEnd),
    node,
  };
}

/** The value of an entry that is valid YAML. To YAML, the items of `- #12` are empty. */
function nodeOf(text: string): ParsedNode | undefined {
  const { contents, errors } = parseDocument(text, { prettyErrors: false, logLevel: 'silent' });
  const isValid = errors.length === 0 && !/^ *- +#\d/m.test(text);
  return (isValid && isMap(contents) && contents.items[0]?.value) || undefined;
}

function endOf(text: string, node: ParsedNode | undefined): number {
  if (!node) return lenientEnd(text);
  const last = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
  return text.slice(0, (last ?? node).range[1]).trimEnd().length;
}

/** Where a value that is not valid YAML ends: before the comments and blank lines after it. */
function lenientEnd(text: string): number {
  const lines = text.split('\n');
  const last = lines.findLastIndex((line) => /^\s*[^\s#]/.test(line));
  return lines
    .slice(0, last + 1)
    .join('\n')
    .trimEnd().length;
}

/** The lines of a block list. An item that stays keeps its spelling and its comments. */
function blockItems(
  text: string,
  list: YAMLSeq.Parsed,
  values: readonly Scalar[],
  lineEnd: string,
): string {
  const written = new Map<unknown, string>();
  let start = endOfLine(text, 0);
  for (const item of list.items) {
    const end = endOfLine(text, isNode(item) ? endOf(text, item) : start);
    if (isScalar(item)) written.set(item.value, text.slice(start, end));
    start = end;
  }
  const dash = `${lineEnd}${/^ *(?=-\s)/m.exec(text)?.[0] ?? ''}- `;
  return values.map((item) => written.get(item) ?? dash + scalarText(item, list.items[0])).join('');
}

/** A value on one line, in the quotes of `previous` where they can hold it. */
function scalarText(value: Scalar, previous?: unknown, reserved?: RegExp): string {
  if (typeof value !== 'string') return String(value);
  const style = isScalar(previous) ? previous.type : undefined;
  if (style !== 'QUOTE_DOUBLE' && !value.includes('\n') && value.search(controlCharacter) < 0) {
    if (style === 'QUOTE_SINGLE') return `'${value.replaceAll("'", "''")}'`;
    const readsBack = readFlatYaml(`key: ${value}`)?.key === value && value === value.trim();
    if (readsBack && !typedToOlderParsers.test(value) && !reserved?.test(value)) return value;
  }
  return JSON.stringify(value).replace(
    controlCharacter,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function fitsBlock(value: string): boolean {
  return /^\S.*\n[\s\S]*\S\n?$/.test(value) && value.search(controlCharacter) < 0;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return text[end - 1] === '\r' ? end - 1 : end;
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

import { lineEndOf } from '../../../base/line-ends';
import { frontMatter } from '../../../core/team/definition';
import { lineSpan, replacing, type Fix, type Source, type Span } from './finding';

/** The keys of a definition that Claude Code or Desks reads. */
export const knownKeys =
  `name description tools disallowedTools model permissionMode maxTurns skills
  mcpServers hooks memory background effort isolation color initialPrompt desk`.split(/\s+/);

const keysByFoldedName = new Map([
  ...knownKeys.map((key): [string, string] => [key.toLowerCase(), key]),
  ['allowedtools', 'tools'],
  ['tool', 'tools'],
]);

/** The known key that a spelling such as `allowed-tools` or `Max_Turns` stands for. */
export function meantKey(written: string): string | undefined {
  return keysByFoldedName.get(written.replace(/[-_]/g, '').toLowerCase());
}

/** Where a key stands in the front matter. It is found by its lines, so the YAML may be invalid. */
export interface Field {
  name: string;
  key: Span;
  /** Without the space around it. */
  value: Span;
  /** Its whole lines, with the last line end. */
  lines: Span;
}

const field = /^([A-Za-z_][\w-]*)[ \t]*:(?=\s)[ \t]*(.*(?:[\r\n]+(?:[ \t]|- ).*)*)(?:\r?\n)?/gm;

/** The front matter as Claude Code cuts it. */
export function frontMatterSpan(text: string): Span {
  const match = frontMatter.exec(text);
  return match ? [match[1]?.length ?? 0, match[0].length - '---'.length] : [0, 0];
}

export function fieldsOf(text: string, [start, end] = frontMatterSpan(text)): Field[] {
  const yaml = text.slice(start, end);
  const fields: Field[] = [];
  // `matchAll` would copy the expression for each file.
  for (let match = field.exec(yaml); match; match = field.exec(yaml)) {
    const { 0: whole, 1: name = '', 2: value = '', index } = match;
    const at = start + index;
    const valueEnd = at + whole.trimEnd().length;
    fields.push({
      name,
      key: [at, at + name.length],
      value: [valueEnd - value.trim().length, valueEnd],
      lines: [at, at + whole.length],
    });
  }
  return fields;
}

/** Of a repeated key, the last counts. */
export function fieldOf(text: string, name: string): Field | undefined {
  return fieldsOf(text).findLast((one) => one.name === name);
}

/** The value of a key; or the key, if it has none; or the first line. */
export function valueSpan(text: string, name: string): Span {
  const found = fieldOf(text, name);
  if (!found) return lineSpan(text, 1);
  return found.value[0] < found.value[1] ? found.value : found.key;
}

/** Where `word` stands by itself within `span`, after the text `after` if that is given. */
export function wordSpan(text: string, span: Span, word: string, after = ''): Span | undefined {
  const part = text.slice(...span);
  const from = after ? part.indexOf(after) + after.length : 0;
  for (let at = part.indexOf(word, from); word && at >= 0; at = part.indexOf(word, at + 1)) {
    const neighbours = (part[at - 1] ?? '') + (part[at + word.length] ?? '');
    if (!/[\w/.*-]/.test(neighbours)) return [span[0] + at, span[0] + at + word.length];
  }
  return undefined;
}

/** A value under `desk:`, or else all of `desk:`. */
export function deskValueSpan(text: string, key: string, value: string): Span {
  const whole = valueSpan(text, 'desk');
  return wordSpan(text, whole, value, key) ?? whole;
}

/** Adds a line at the end of the front matter, unless a stray `---` cuts that short. */
export function addingLine(source: Source, line: string, title: string): Fix | undefined {
  const [, end] = frontMatterSpan(source.text);
  if (source.text[end - 1] !== '\n') return undefined;
  return replacing(source, [end, end], line + lineEndOf(source.text), title);
}

/** Adds a tool to the `tools` list, in the way that the list is written. */
export function addingTool(source: Source, tool: string, title: string): Fix | undefined {
  const value = fieldOf(source.text, 'tools')?.value;
  if (!value) return undefined;
  const written = source.text.slice(...value);
  const [start] = value;
  if (/^(\[\s*\]|''|""|null|~|)$/.test(written)) {
    return replacing(source, value, written ? tool : ` ${tool}`, title);
  }
  if (written.startsWith('- ')) {
    const indent = source.text.slice(source.text.lastIndexOf('\n', start) + 1, start);
    return replacing(source, [start, start], `- ${tool}${lineEndOf(source.text)}${indent}`, title);
  }
  if (!/^["'[\w]/.test(written)) return undefined;
  const inside = /^\w/.test(written) ? start : start + 1;
  return replacing(source, [inside, inside], `${tool}, `, title);
}

/** Takes an entry out of a list of several, with its quotes and its comma or its line. */
export function removingEntry(source: Source, list: Span, entry: Span, title: string): Fix {
  const { text } = source;
  const quotes = /^(["'])\1$/.test(text.charAt(entry[0] - 1) + text.charAt(entry[1])) ? 1 : 0;
  const [start, end] = [entry[0] - quotes, entry[1] + quotes];
  const lineStart = text.lastIndexOf('\n', start);
  const [restOfLine] = /^[ \t]*(?:#.*)?(?=\r?\n)/.exec(text.slice(end)) ?? [];
  if (restOfLine !== undefined && /^\s*- +$/.test(text.slice(lineStart, start))) {
    return replacing(source, [lineStart + 1, text.indexOf('\n', end) + 1], '', title);
  }
  const [after] = /^\s*,\s*|^ +(?=\w)/.exec(text.slice(end, list[1])) ?? [];
  if (after !== undefined) return replacing(source, [start, end + after.length], '', title);
  const before = text.slice(list[0], start).trimEnd().replace(/,$/, '');
  return replacing(source, [list[0] + before.length, end], '', title);
}

/*
 * Nearly all front matter is a flat list of keys with one-line values. Reading that directly is
 * some thirty times faster than a full YAML parser, which decides how quickly a board of 10,000
 * tickets opens. Anything in doubt is left to the parser; a property test holds the two equal.
 */

import { isRecord } from '../validate';

const notFlat = Symbol('not flat');
/** An empty line, a comment, `key: value` or `- item`. Only U+0020 is a space to YAML. */
const line = /(?:#.*|( *)(?:([A-Za-z][\w-]{0,99}):|-(?= ))(?: +(.*[^ \n])? *)?|)(?:\n|$)/y;
/** Most values: they start with a letter, and hold nothing that YAML gives a meaning. */
const plainText = /^(?!(?:null|true|false)$)[A-Z][^:#]*$/i;
const quoted = /^(?:"[^"\\]*"|'[^']*')$/;
const quotedAsInJson = /^"[^"\\]*(?:\\["\\nt][^"\\]*)+"$/;
const unusualCharacter = /[^\n -~\u00A1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const indicator = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
/** What YAML's core schema may take for something other than text. */
const typedScalar =
  /^(?:[-+]?[.\d]+(?:e[-+]?\d+)?|0[ox][\da-f]+|[-+]?\.(?:inf|nan)|~|null|true|false|<<)$/i;
/** The lines of a `|` block, if the first has text and none is indented less or holds only spaces. */
const literalBlock = /( +)[^ \n].*\n(?:\n|\1 *[^ \n].*\n)*(?! )/y;

/** The mapping, or `undefined` where the source needs a real parser. */
export function readFlatYaml(source: string): Record<string, unknown> | undefined {
  const text = source.replaceAll('\r\n', '\n');
  if (unusualCharacter.test(text)) return undefined;
  const fields: Record<string, unknown> = {};
  /** The key whose value is on the lines below it: a list, or one further level of keys. */
  let open: { key: string; indent?: string } | undefined;

  for (line.lastIndex = 0; line.lastIndex < text.length;) {
    const match = line.exec(text);
    if (!match) return undefined;
    const { 1: indent, 2: key, 3: written = '' } = match;
    if (indent === undefined) continue;
    if (key && typedScalar.test(key)) return undefined;
    let value: unknown;
    if (key && indent === '' && (written === '|' || written === '|-')) {
      const block = literalAt(text, line.lastIndex);
      if (!block) return undefined;
      value = written === '|' ? `${block.value}\n` : block.value;
      line.lastIndex = block.end;
    } else value = key && written.startsWith('[') ? flowList(written) : scalar(written);
    if (value === notFlat) return undefined;
    if (key && indent === '') {
      fields[key] = value;
      open = written === '' ? { key } : undefined;
      continue;
    }
    if (!open || indent !== (open.indent ??= indent)) return undefined;
    const parent = (fields[open.key] ??= key ? {} : []);
    if (key && isRecord(parent)) parent[key] = value;
    else if (!key && Array.isArray(parent)) parent.push(value);
    else return undefined;
  }
  return fields;
}

function literalAt(text: string, start: number): { value: string; end: number } | undefined {
  literalBlock.lastIndex = start;
  const [block, margin] = literalBlock.exec(text) ?? [];
  if (block === undefined || margin === undefined) return undefined;
  const lines = block.split('\n').map((one) => one.slice(margin.length));
  const value = lines.slice(0, lines.findLastIndex(Boolean) + 1).join('\n');
  return { value, end: start + block.length };
}

function flowList(raw: string): unknown[] | typeof notFlat {
  if (raw === '[]') return [];
  const inner = raw.slice(1, -1);
  if (!raw.endsWith(']') || /^ |[[\]{}:]/.test(inner)) return notFlat;
  const items = inner.split(',').map((part) => scalar(/[^ ](?:.*[^ ])?/.exec(part)?.[0] ?? ''));
  return items.includes(notFlat) || items.includes(null) ? notFlat : items;
}

function scalar(raw: string): string | number | null | typeof notFlat {
  if (raw === '') return null;
  if (plainText.test(raw)) return raw;
  if (quoted.test(raw)) return raw.slice(1, -1);
  if (quotedAsInJson.test(raw)) return JSON.parse(raw) as string;
  if (/^[1-9]\d{0,14}$/.test(raw)) return Number(raw);
  if (indicator.test(raw) || typedScalar.test(raw)) return notFlat;
  return raw;
}

/*
 * Nearly all front matter is a flat list of keys with one-line values. Reading that directly is
 * some thirty times faster than a full YAML parser, which decides how quickly a board of 10,000
 * tickets opens. Anything in doubt is left to the parser; a property test holds the two equal.
 */

import { isRecord } from './validate';

const notFlat = Symbol('not flat');
const entry = /^( *)([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const item = /^( *)()- +(.*)$/;
const quoted = /^(?:"[^"\\]*"|'[^']*')$/;
const quotedAsInJson = /^"[^"\\]*(?:\\["\\nt][^"\\]*)+"$/;
const unusualCharacter = /[^\n -~\u00A1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const indicator = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
const typedScalar = /^(?:[+.\d][\w.+-]*|~|null|true|false|<<)$/i;
const certainlyText = /^\d+-\d[\d-]*$/;

/** The mapping, or `undefined` where the source needs a real parser. */
export function readFlatYaml(source: string): Record<string, unknown> | undefined {
  const text = source.replaceAll('\r\n', '\n');
  if (unusualCharacter.test(text)) return undefined;
  const fields: Record<string, unknown> = {};
  /** The key whose value is on the lines below it: a list, or one further level of keys. */
  let open: { key: string; indent?: string } | undefined;

  for (const line of text.split('\n')) {
    if (line === '' || line.startsWith('#')) continue;
    const match = entry.exec(line) ?? item.exec(line);
    if (!match) return undefined;
    const { 1: indent, 2: key, 3: raw = '' } = match;
    if (key && typedScalar.test(key)) return undefined;
    const written = withoutEndSpaces(raw);
    const value = key && written.startsWith('[') ? flowList(written) : scalar(written);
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

/** To YAML only U+0020 is a space, where `trimEnd` would also take U+3000. */
function withoutEndSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

function flowList(raw: string): unknown[] | typeof notFlat {
  const inner = raw.slice(1, -1);
  if (!raw.endsWith(']') || /[[\]{}:]/.test(inner)) return notFlat;
  if (withoutEndSpaces(inner) === '') return [];
  const items = inner.split(',').map((part) => scalar(withoutEndSpaces(part.replace(/^ +/, ''))));
  return items.includes(notFlat) || items.includes(null) ? notFlat : items;
}

function scalar(raw: string): string | number | null | typeof notFlat {
  if (raw === '') return null;
  if (quoted.test(raw)) return raw.slice(1, -1);
  if (quotedAsInJson.test(raw)) return JSON.parse(raw) as string;
  if (/^[1-9]\d{0,14}$/.test(raw)) return Number(raw);
  if (indicator.test(raw) || (typedScalar.test(raw) && !certainlyText.test(raw))) return notFlat;
  return raw;
}

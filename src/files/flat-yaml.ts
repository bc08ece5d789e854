/*
 * Nearly all front matter is a flat list of keys with one-line values. Reading that directly is
 * some thirty times faster than a full YAML parser, which decides how quickly a board of 10,000
 * tickets opens. Anything in doubt is left to the parser; a property test holds the two equal.
 */

const notFlat = Symbol('not flat');
const entry = /^([A-Za-z][\w-]{0,99}):(?: +(.*))?$/;
const item = /^( *)- +(.*)$/;
const quoted = /^(?:"([^"\\]*)"|'([^']*)')$/;
const unusualCharacter = /[^\n -~\u00A1-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const indicator = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|:$/;
const typedScalar = /^(?:[+.\d][\w.+-]*|~|null|true|false|<<)$/i;
const certainlyText = /^\d+-\d[\d-]*$/;

/** The mapping, or `undefined` where the source needs a real parser. */
export function readFlatYaml(source: string): Record<string, unknown> | undefined {
  const text = source.replaceAll('\r\n', '\n');
  if (unusualCharacter.test(text)) return undefined;
  const fields: Record<string, unknown> = {};
  let list: { key: string; items: unknown[]; indent?: string } | undefined;

  for (const line of text.split('\n')) {
    if (line === '') continue;
    const [, key, raw = ''] = entry.exec(line) ?? [];
    if (key !== undefined) {
      const value = raw.startsWith('[') ? flowList(raw.trimEnd()) : scalar(raw.trimEnd());
      if (value === notFlat || typedScalar.test(key)) return undefined;
      fields[key] = value;
      list = raw === '' ? { key, items: [] } : undefined;
      continue;
    }
    const [, indent, rawItem] = item.exec(line) ?? [];
    if (!list || rawItem === undefined || indent !== (list.indent ??= indent)) return undefined;
    const value = scalar(rawItem.trimEnd());
    if (value === notFlat) return undefined;
    list.items.push(value);
    fields[list.key] = list.items;
  }
  return fields;
}

function flowList(raw: string): unknown[] | typeof notFlat {
  const inner = raw.slice(1, -1);
  if (!raw.endsWith(']') || /[[\]{}:]/.test(inner)) return notFlat;
  if (inner.trim() === '') return [];
  const items = inner.split(',').map((part) => scalar(part.trim()));
  return items.includes(notFlat) || items.includes(null) ? notFlat : items;
}

function scalar(raw: string): string | number | null | typeof notFlat {
  if (raw === '') return null;
  const [, double, single] = quoted.exec(raw) ?? [];
  const inQuotes = double ?? single;
  if (inQuotes !== undefined) return inQuotes;
  if (/^[1-9]\d{0,14}$/.test(raw)) return Number(raw);
  if (indicator.test(raw) || (typedScalar.test(raw) && !certainlyText.test(raw))) return notFlat;
  return raw;
}

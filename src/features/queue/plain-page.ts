import { fieldNamed, type Field } from './fields';

/* What a ticket says of itself in its text, where it has no front matter to say it. */

/** Such as `**Status:** Done`. */
interface InlineField {
  value: string;
  /** The offset of the value in the body. */
  at: number;
}

/** A check is not among them: "Check: the printer" is no command. */
const inlineable = new Set<Field>(['status', 'owner', 'priority', 'blockedBy']);
const headLength = 2000;
const separator = String.raw`[/|·・／｜]`;
/** A label begins a line, follows a separator, or is in bold. */
const label = new RegExp(
  String.raw`(?:^(?:[-*>] +)?|${separator}\s*|(?=\*\*))\**([\p{L}_][\p{L} _]{1,11})\**\s?[:：]\**\s*`,
  'gu',
);
const decoration = new RegExp(String.raw`(?:${separator}|[\s,、;*\x60])+$`, 'u');
const remark = /[(（[［【][^()（）[\]［］【】]*[)）\]］】]/g;

/** Only the lines above the first section count: further down, "Status:" is someone's prose. */
export function inlineFields(body: string, id: string): Partial<Record<Field, InlineField>> {
  const found: Partial<Record<Field, InlineField>> = {};
  for (const { 0: line, index } of body.slice(0, headLength).matchAll(/^.+/gm)) {
    if (line.startsWith('```') || (line.startsWith('##') && !namesTicket(line, id))) break;
    const labels = [...line.replace(remark, (text) => '?'.repeat(text.length)).matchAll(label)];
    if (labels[0]?.index !== 0) continue;
    for (const [at, match] of labels.entries()) {
      const field = fieldNamed(match[1] ?? '');
      const start = match.index + match[0].length;
      const written = line.slice(start, labels[at + 1]?.index).replace(decoration, '');
      const value = written.replace(/^[*`]+/, '');
      if (!field || !inlineable.has(field) || !value) continue;
      found[field] ??= { value, at: index + start + written.length - value.length };
    }
  }
  return found;
}

/** Of several headings, the one with the id; else the first. */
export function titleIn(body: string, id: string): string | undefined {
  const headings = body.match(/^#+ +.+/gm) ?? [];
  const title =
    headings.find((heading) => namesTicket(heading, id)) ??
    headings.find((heading) => heading.startsWith('# '));
  return title?.replace(/^#+ +/, '');
}

/** `done (8 January)` as `done` and ` (8 January)`. */
export function splitRemark(text: string): [value: string, remark: string] {
  const value = /[)）\]］】]$/.test(text) ? text.split(/[(（[［【]/, 1)[0]?.trimEnd() : undefined;
  return value ? [value, text.slice(value.length)] : [text, ''];
}

/** A section may well be called "1. Background", so there a bare number is no id. */
function namesTicket(heading: string, id: string): boolean {
  if (heading.startsWith('##') && !/\p{L}/u.test(id)) return false;
  const [before, after] = heading.toLowerCase().split(id.toLowerCase(), 2);
  return after !== undefined && !/[a-z\d]$/.test(before ?? '') && !/^\.?\d|^[a-z]/.test(after);
}

import { t } from '@vscode/l10n';
import { setFields, type FieldChanges } from '../../base/front-matter';
import { lineEndOf } from '../../base/line-ends';
import type { FieldValue } from '../../base/yaml/edit';
import { entryIn, partsOf } from './body';
import { keysOf, listOf, oneLine, ownKey, readPage, textOf, type Field } from './fields';
import { authorLabel } from './labels';
import { localMinute } from '../../base/day';
import { inlineFields, splitRemark } from './plain-page';
import { idFromName } from './read-ticket';
import type { Ticket } from './ticket';
import { priorityOf, spellPriority, statusOf } from './vocabulary';

/** The fields to set; `null` clears one. `status` is the very word to write. */
export type FieldEdits = Partial<Record<Field, FieldValue | null>>;

/** An entry for the log at the end of a ticket. */
export interface Note {
  by: string;
  text: string;
  /** A command's output, kept as it was. */
  output?: string;
}

/** Sets fields under the file's own keys and in its own forms. Every other byte stays. */
export function withEdits(text: string, edits: FieldEdits, file: string): string {
  const page = readPage(text);
  if ('problem' in page) return setFields(text, {}, file);
  const keys = keysOf(page.fields);
  const changes: FieldChanges = {};
  const id = textOf(keys.id && page.fields[keys.id]) ?? idFromName({ file });
  let { body } = page;

  for (const [field, value] of Object.entries(edits) as [Field, FieldEdits[Field]][]) {
    if (value === undefined) continue;
    const key = keys[field];
    const line = keys.status === undefined && !key ? inlineFields(body, id)[field] : undefined;
    if (line) {
      const [old] = splitRemark(line.value);
      const written = listOf([inFormOf(old, field, value)].flat()).join(', ') || '-';
      body = body.slice(0, line.at) + written + body.slice(line.at + old.length);
    } else {
      changes[key ?? ownKey(field)] = inFormOf(key && page.fields[key], field, value);
    }
  }
  return setFields(text.slice(0, text.length - page.body.length) + body, changes, file);
}

function inFormOf(old: unknown, field: Field, value: FieldValue | null): FieldValue | undefined {
  if (value === null) return Array.isArray(old) ? [] : undefined;
  if (typeof value !== 'string') return value;
  const priority = field === 'priority' && priorityOf(value);
  if (priority) return spellPriority(priority, textOf(old));
  if (field === 'status') {
    const [word, remark] = splitRemark(textOf(old) ?? '');
    return statusOf(word) ? value + remark : value;
  }
  if (field !== 'owner') return value;
  const name = textOf(old)?.startsWith('@') ? `@${value}` : value;
  return Array.isArray(old) ? [name] : name;
}

/** Adds to the log. The text is indented, so that nothing in it reads as a heading or a conflict. */
export function withNote(text: string, { by, text: words, output }: Note, now: number): string {
  const lines = `${localMinute(now)} ${authorLabel(by)}: ${words.trim()}`.split(/\r\n?|\n/);
  if (output?.trim()) {
    const longestRun = Math.max(2, ...(output.match(/`+/g) ?? []).map((run) => run.length));
    const fence = '`'.repeat(longestRun + 1);
    lines.push(fence, ...output.trimEnd().split(/\r\n?|\n/), fence);
  }
  const entry = lines.map((line, index) => (index === 0 ? `- ${line}` : line && `  ${line}`));
  const logHeading = `## ${t('Log')}`;
  const hasLog = [logHeading, '## Log'].includes(text.match(/^#+ .*/gm)?.at(-1) ?? '');
  const lineEnd = lineEndOf(text);
  const added = [...(hasLog ? [] : ['', logHeading, '']), ...entry, ''].join(lineEnd);
  return text + (text.endsWith('\n') ? '' : lineEnd) + added;
}

/** What a ticket asks of `desk`, line by line: all but ticks, and what that desk and the office have logged. */
export function requestOf({ title, due, doneWhen, check, body }: Ticket, desk: string): string[] {
  const isOwn = (part: string): boolean =>
    [desk, authorLabel('office')].includes(entryIn(part)?.by ?? '');
  const parts = partsOf(body).filter(
    (part) => !isOwn(part) && !['## Log', `## ${t('Log')}`].includes(part.trim()),
  );
  return [
    title,
    due && `Due: ${due}`,
    doneWhen && `Done when: ${doneWhen}`,
    check && `Check: ${check}`,
    ...parts,
  ]
    .map((part = '') => oneLine(part.replace(/\[[ xX]\]/g, '')))
    .filter(Boolean);
}

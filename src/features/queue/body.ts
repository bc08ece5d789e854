import { t } from '@vscode/l10n';
import { InputError } from '../../base/errors';
import { mergeLines } from '../../base/merge';
import { lineEndOf } from '../../base/line-ends';
import { descriptionMarkers } from './backlog';
import { readPage } from './fields';

/* A ticket's text is its description, and below that its log. */

/** A comment, or what a desk or the office has noted. */
export interface LogEntry {
  /** As it is written, in local time: `2027-03-01 09:30`. */
  at: string;
  by: string;
  text: string;
}

/** A new description, and the one that it was made from. */
export interface Rewording {
  text: string;
  was?: string;
}

/** How an entry of the log begins, with its time and its author. */
const logEntry = /^- (\d{4}-\d\d-\d\d \d\d:\d\d) (.+?): /;
/** The log's heading is in the language of whoever began it, so its first entry tells it. */
const logHeading = /^## .+(?=[\r\n]+- \d{4}-\d\d-\d\d \d\d:\d\d .+?: )/gm;

/** The log's entry that is this part of a text, if it is one. */
export function entryIn(part: string): LogEntry | undefined {
  const [start, at = '', by = ''] = logEntry.exec(part) ?? [];
  if (start === undefined) return undefined;
  const text = part.slice(start.length).replace(/\r?\n(?: {2})?/g, '\n');
  return { at, by, text: text.trim() };
}

/** Each line that is not indented begins a part. */
export function partsOf(text: string): string[] {
  return text.split(/\r?\n(?=\S)/);
}

/** `other` is what is neither the description nor the log, such as Backlog.md's further sections. */
export function readBody(body: string): { description: string; other: string; log: LogEntry[] } {
  const [start, end] = descriptionSpan(body);
  const head = body.slice(0, start).replace(/^## Description\s*$/m, '');
  const parts = partsOf(head + body.slice(end).replace(logHeading, ''));
  const other = parts.filter((part) => !entryIn(part) && !/^<!--.*-->\s*$/.test(part));
  return {
    description: body.slice(start, end).replaceAll('\r\n', '\n'),
    other: other.join('\n').trim(),
    log: parts.flatMap((part) => entryIn(part) ?? []),
  };
}

/** Rewords the description in a ticket's file. What others changed in it since `was` is kept. */
export function withDescription(text: string, { text: wanted, was }: Rewording): string {
  const page = readPage(text);
  if ('problem' in page) return text;
  const [start, end] = descriptionSpan(page.body);
  const [above, old, below] = [
    page.body.slice(0, start),
    page.body.slice(start, end),
    page.body.slice(end),
  ];
  const [current, ours] = [old, wanted].map((each) => each.replace(/\r\n?/g, '\n')) as [
    string,
    string,
  ];
  const merged = mergeLines(was ?? current, ours.replace(/^\s*\n/, '').trimEnd(), current);
  if (merged === current) return text;

  const head = text.slice(0, text.length - page.body.length);
  const lineEnd = lineEndOf(text);
  // A first description stands on lines of its own.
  const opening = old === '' && /[^\n\uFEFF]$/.test(head + above) ? lineEnd : '';
  const closing = old === '' ? lineEnd.repeat(below.startsWith('#') ? 2 : 1) : '';
  const body = above + merged.replaceAll('\n', lineEnd) + closing + below;
  const after = readPage(head + opening + body);
  if ('problem' in after || !after.body.endsWith(body)) {
    throw new InputError(t('This description would read as front matter or as a merge conflict.'));
  }
  return head + opening + body;
}

/** Where the description is, without the blank lines around it. */
function descriptionSpan(body: string): [start: number, end: number] {
  const [begin, finish] = descriptionMarkers.map((marker) => body.indexOf(marker)) as [
    number,
    number,
  ];
  const log = body.search(logHeading);
  const [from, to] =
    begin >= 0 && finish > begin
      ? [begin + descriptionMarkers[0].length, finish]
      : [0, log < 0 ? body.length : log];
  const span = body.slice(from, to);
  const start = from + (/^\s*\n/.exec(span)?.[0].length ?? 0);
  return [start, Math.max(start, from + span.trimEnd().length)];
}

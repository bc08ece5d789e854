import { isDeepStrictEqual as isSame } from 'node:util';
import { InputError } from '../../base/errors';
import { readFrontMatter, setFields, type FieldChanges } from '../../base/front-matter';
import { clashOf, mergeLines, type Clash } from '../../base/merge';
import { fieldNamed, textOf, type Field } from './fields';
import { readTicket, type Place } from './read-ticket';
import type { Ticket } from './ticket';
import { isClosed } from './vocabulary';

export type Side = 'ours' | 'theirs';
type Versions<Each> = Record<Side | 'base', Each>;

/** What both sides changed in different ways. */
export interface TicketClash extends Clash {
  /** Without one, it is in the text, where both versions stay. */
  field?: { key: string; kept: Side; toSwitch: FieldChanges };
}

export interface MergedTicket {
  text: string;
  /** The side whose status it has. */
  ahead: Side;
  clashes: TicketClash[];
}

/** These tell one story of the work, so they all come from one side. */
const progress = new Set<Field | undefined>([
  ...(['status', 'started', 'claimedOn', 'finished', 'summary', 'verified', 'seal'] as const),
  ...(['undone', 'checkFailures', 'blockedReason', 'waitingOn', 'blockedUntil'] as const),
]);
/** Nobody wants to be asked which of two of these should stay. */
const trifles = new Set<Field | undefined>(['updated', 'order', 'heldUntil']);
const wholeLogEntry = /^- \d{4}-\d\d-\d\d \d\d:\d\d .*(?:(?:\r?\n)+ {2}.*)*/gm;

/** Merges two edits of a ticket, field by field. `undefined` if a version is no readable ticket. */
export function mergeTicket(
  versions: Versions<{ text: string; place: Place }>,
): MergedTicket | undefined {
  const [base, ours, theirs] = [versions.base, versions.ours, versions.theirs].map(pageOf);
  if (!base || !ours || !theirs) return undefined;
  const { fields, ahead, clashes } = mergeFields({ base, ours, theirs });

  const bodies = [folded(base.body), folded(ours.body), folded(theirs.body)] as const;
  const inText = clashOf(...bodies);
  if (inText) clashes.push({ ours: unfolded(inText.ours), theirs: unfolded(inText.theirs) });
  const body = unfolded(mergeLines(...bodies));
  // Comments and layout are merged as lines, and the values are then put right.
  const head = mergeLines(base.head, ours.head, theirs.head);
  for (const start of repeatsKey(head) ? [theirs.head] : [head, theirs.head]) {
    try {
      return { text: setFields(start + body, fields, ''), ahead, clashes };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}

function repeatsKey(head: string): boolean {
  const keys = head.match(/^[^\s#-][^:\n]*:/gm) ?? [];
  return new Set(keys).size < keys.length;
}

interface Page {
  ticket: Ticket;
  fields: FieldChanges;
  head: string;
  body: string;
}

function pageOf({ text, place }: { text: string; place: Place }): Page | undefined {
  const page = readFrontMatter(text);
  if ('problem' in page) return undefined;
  const head = text.slice(0, text.length - page.body.length);
  const fields = page.fields as FieldChanges;
  return { ticket: readTicket(text, place), fields, head, body: page.body };
}

function mergeFields(pages: Versions<Page>): Omit<MergedTicket, 'text'> & { fields: FieldChanges } {
  const all = [pages.base, pages.ours, pages.theirs];
  const keys = [...new Set(all.flatMap(({ fields }) => Object.keys(fields)))];
  const { fields, ahead, clashes } = mergeProgress(pages, keys.filter(isProgress));
  for (const key of keys.filter((one) => !isProgress(one))) {
    const [base, ours, theirs] = all.map((page) => page.fields[key]);
    fields[key] = isSame(theirs, base) ? ours : theirs;
    if (isSame(ours, base) || isSame(ours, fields[key]) || trifles.has(fieldNamed(key))) continue;
    if (isList(ours) && isList(theirs)) {
      const before: readonly unknown[] = isList(base) ? base : [];
      fields[key] = [...new Set([...theirs, ...ours])].filter(
        (item) => !before.includes(item) || (ours.includes(item) && theirs.includes(item)),
      );
    } else {
      const field = { key, kept: 'theirs', toSwitch: { [key]: ours } } as const;
      clashes.push({ field, ours: textOf(ours) ?? '', theirs: textOf(theirs) ?? '' });
    }
  }
  return { fields, ahead, clashes };
}

function mergeProgress(pages: Versions<Page>, keys: string[]): ReturnType<typeof mergeFields> {
  const valuesOn = (side: keyof typeof pages): FieldChanges =>
    Object.fromEntries(keys.map((key) => [key, pages[side].fields[key]]));
  const hasMoved = (side: Side): boolean => pages[side].ticket.status !== pages.base.ticket.status;
  // What was finished or dropped on either side must not be worked on again.
  const weight = (side: Side): number => {
    if (hasMoved(side)) return isClosed(pages[side].ticket) ? 3 : 2;
    return isSame(valuesOn(side), valuesOn('base')) ? 0 : 1;
  };
  const [ahead, behind]: [Side, Side] =
    weight('ours') > weight('theirs') ? ['ours', 'theirs'] : ['theirs', 'ours'];

  const said = (side: keyof typeof pages): string => {
    const { status, summary, blockedReason } = pages[side].ticket;
    return [status, summary, blockedReason].filter(Boolean).join(': ');
  };
  // A claim that came too late is no one's wish, and nothing to ask about.
  const isLost =
    ![said('base'), said(ahead)].includes(said(behind)) && pages[behind].ticket.status !== 'doing';
  const field = { key: 'status', kept: ahead, toSwitch: valuesOn(behind) };
  const clashes = isLost ? [{ field, ours: said('ours'), theirs: said('theirs') }] : [];
  return { fields: valuesOn(ahead), ahead, clashes };
}

function isProgress(key: string): boolean {
  return progress.has(fieldNamed(key));
}

function isList(value: FieldChanges[string]): value is Extract<typeof value, readonly unknown[]> {
  return Array.isArray(value);
}

/** Makes each entry of the log one line, so that two entries with a line in common stay apart. */
function folded(body: string): string {
  return body.replace(wholeLogEntry, (entry) => entry.replaceAll('\n', '\0'));
}

function unfolded(text: string): string {
  return text.replaceAll('\0', '\n');
}

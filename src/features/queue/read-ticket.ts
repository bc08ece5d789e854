import { backlogTime } from './backlog';
import {
  fieldNamed,
  flagOf,
  listOf,
  oneLine,
  readPage,
  textOf,
  timeOf,
  valuesOf,
  type Field,
} from './fields';
import { sealOf } from './seal';
import type { Card, Proof, Ticket } from './ticket';
import { priorityOf, statusOf } from './vocabulary';

/** Where a ticket lies: its path from the workspace folder, and the folders below the queue's. */
export interface Place {
  file: string;
  folders: readonly string[];
}

/** A line such as `**Status:** Done`, in a file that has no front matter to say so. */
export interface InlineField {
  value: string;
  /** The offset of the value in the body. */
  at: number;
}

const parkedFolder = /^(?:archived?|drafts?|milestones|docs|templates?)$/i;
const inlineField = /^((?:[-*] +)?\**([\p{L} _]{2,12})\**[:：]\** *)(\S(?:.*\S)?)/gmu;
/** A check is not among them: "Check: the printer" is no command. */
const inlineable = new Set<Field>(['status', 'owner', 'priority', 'blockedBy']);
const leadingId = /^(?:\p{L}+[-_])?\d+(?:\.\d+)*(?=[-_ ](?!\d\d[-_])|$)/u;

export function readTicket(text: string, place: Place): Ticket {
  const page = readPage(text);
  if ('problem' in page) {
    return brokenTicket(place, `${place.file}:${page.problem.line}: ${page.problem.message}`, text);
  }
  const { fields, body } = page;
  const said = valuesOf(fields);
  if (said.status === undefined) {
    for (const [field, { value }] of Object.entries(inlineFields(body))) {
      if (!(field in said)) said[field as Field] = value;
    }
  }

  const statusWord = textOf(said.status) ?? place.folders.findLast(statusOf);
  const status = statusWord === undefined ? 'open' : (statusOf(statusWord) ?? oneLine(statusWord));
  const id = textOf(said.id) ?? idFromName(place);
  const check = textOf(said.check);
  const started = timeOf(said.started);
  const finished = timeOf(said.finished);
  return {
    id,
    title: oneLine(textOf(said.title) ?? /^# +(.+)/m.exec(body)?.[1] ?? stemOf(place)),
    status,
    owner: nameOf(listOf(said.owner)[0]) ?? null,
    file: place.file,
    priority: priorityOf(textOf(said.priority) ?? '') ?? 'normal',
    blockedBy: listOf(said.blockedBy).filter((blocker) => !isNobody(blocker)),
    labels: listOf(said.labels),
    doneWhen: textOf(said.doneWhen),
    check,
    checkSeconds: Number(said.checkSeconds) || undefined,
    blockedReason: textOf(said.blockedReason),
    waitingOn: nameOf(textOf(said.waitingOn)),
    blockedUntil: textOf(said.blockedUntil),
    claimedOn: textOf(said.claimedOn),
    checkFailures: Number(said.checkFailures) || undefined,
    proof: status === 'done' ? proofOf(said, { id, check, started, finished }) : undefined,
    by: nameOf(textOf(said.by)),
    created: backlogTime(fields.created_date) ?? timeOf(said.created),
    started,
    finished,
    updated: backlogTime(fields.updated_date) ?? timeOf(said.updated),
    parked:
      place.folders.some((folder) => parkedFolder.test(folder)) || !/\S/.test(text) || undefined,
    statusWord,
    body,
  };
}

/** A card for a file that cannot be read, with what can still be made out of it. */
export function brokenTicket(place: Place, problem: string, text = ''): Ticket {
  return {
    id: lineValue(text, 'id') ?? idFromName(place),
    title: lineValue(text, 'title') ?? stemOf(place),
    status: 'broken',
    owner: null,
    file: place.file,
    priority: 'normal',
    blockedBy: [],
    labels: [],
    problem,
    body: '',
  };
}

/** Only the lines above the first section count: further down, "Status:" is someone's prose. */
export function inlineFields(body: string): Partial<Record<Field, InlineField>> {
  const [head = ''] = body.slice(0, 2000).split(/^(?:##|```)/m, 1);
  const found: Partial<Record<Field, InlineField>> = {};
  for (const match of head.matchAll(inlineField)) {
    const [, lead = '', key = '', value = ''] = match;
    const field = fieldNamed(key);
    if (field && inlineable.has(field)) found[field] ??= { value, at: match.index + lead.length };
  }
  return found;
}

function proofOf(
  said: Partial<Record<Field, unknown>>,
  ticket: Pick<Card, 'id' | 'check' | 'started' | 'finished'>,
): Proof | undefined {
  const verified = flagOf(said.verified);
  if (verified === undefined && ticket.started === undefined) return undefined;
  if (verified === false || ticket.check === undefined) return 'unverified';
  return verified && said.seal === sealOf(ticket) ? 'verified' : 'pending';
}

function nameOf(written: string | undefined): string | undefined {
  return written === undefined || isNobody(written)
    ? undefined
    : written.replace(/^@/, '').normalize();
}

function isNobody(word: string): boolean {
  return /^(?:-|none|n\/a|unassigned|없음|미정|なし|未定)$/i.test(word);
}

function lineValue(text: string, key: 'id' | 'title'): string | undefined {
  const line = new RegExp(`^${key}: +(.+)`, 'im').exec(text.slice(0, 2000))?.[1];
  return textOf(line?.replace(/ #.*/, '').replace(/^["']|["']$/g, ''));
}

function stemOf({ file }: Place): string {
  return file.slice(file.lastIndexOf('/') + 1, file.lastIndexOf('.')).normalize();
}

function idFromName(place: Place): string {
  return leadingId.exec(stemOf(place))?.[0] ?? stemOf(place);
}

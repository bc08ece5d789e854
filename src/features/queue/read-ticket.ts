import { t } from '@vscode/l10n';
import { backlogTime } from './backlog';
import {
  dayIn,
  flagOf,
  listOf,
  oneLine,
  readPage,
  textOf,
  timeOf,
  valuesOf,
  type Field,
} from './fields';
import { inlineFields, splitRemark, titleIn } from './plain-page';
import { sealOf } from './seal';
import type { Card, Proof, Ticket } from './ticket';
import { priorityOf, statusOf } from './vocabulary';

/** Where a ticket lies: its path from the workspace folder, and the folders below the queue's. */
export interface Place {
  file: string;
  folders: readonly string[];
}

const parkedFolder = /^(?:archived?|drafts?|milestones|docs|templates?)$/i;
const leadingId = /^(?:\p{L}+[-_])?\d+(?:\.\d+)*(?=[-_ ](?!\d\d[-_])|$)/u;

export function readTicket(text: string, place: Place): Ticket {
  const page = readPage(text);
  if ('problem' in page) {
    return brokenTicket(place, `${place.file}:${page.problem.line}: ${page.problem.message}`, text);
  }
  const { fields, body } = page;
  const said = valuesOf(fields);
  const id = textOf(said.id) ?? idFromName(place);
  if (said.status === undefined) {
    for (const [field, { value }] of Object.entries(inlineFields(body, id))) {
      if (!(field in said))
        said[field as Field] = field === 'status' ? value : splitRemark(value)[0];
    }
  }

  const statusWord = statusWordIn(textOf(said.status)) ?? place.folders.findLast(statusOf);
  const status = statusWord === undefined ? 'open' : (statusOf(statusWord) ?? oneLine(statusWord));
  const check = textOf(said.check);
  const started = timeOf(said.started);
  const finished = timeOf(said.finished);
  const due = dayIn(said.due);
  const order = Number(textOf(said.order));
  return {
    id,
    title: oneLine(textOf(said.title) ?? titleIn(body, id) ?? stemOf(place)),
    status,
    owner: nameOf(listOf(said.owner)[0]) ?? null,
    file: place.file,
    priority: priorityOf(textOf(said.priority) ?? '') ?? 'normal',
    order: Number.isFinite(order) ? order : undefined,
    blockedBy: listOf(said.blockedBy).filter((blocker) => !isNobody(blocker)),
    labels: listOf(said.labels),
    parent: givenIn(said.parent),
    due,
    unclearDue: due === undefined ? givenIn(said.due) : undefined,
    paused: flagOf(said.paused) || undefined,
    heldUntil: timeOf(said.heldUntil),
    summary: textOf(said.summary),
    doneWhen: textOf(said.doneWhen),
    check,
    checkSeconds: Number(said.checkSeconds) || undefined,
    blockedReason: textOf(said.blockedReason),
    waitingOn: nameOf(textOf(said.waitingOn)),
    blockedUntil: textOf(said.blockedUntil) ?? formerBlockIn(textOf(said.blockedReason)),
    claimedOn: textOf(said.claimedOn),
    checkFailures: Number(said.checkFailures) || undefined,
    proof: status === 'done' ? proofOf(said, { id, check, started, finished }) : undefined,
    undone: (status === 'done' && flagOf(said.undone)) || undefined,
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

/** A status that Desks does not know keeps its brackets, which may be part of a column's name. */
function statusWordIn(written: string | undefined): string | undefined {
  if (written === undefined) return undefined;
  const [word] = splitRemark(written);
  return statusOf(word) ? word : written;
}

function proofOf(
  said: Partial<Record<Field, unknown>>,
  ticket: Pick<Card, 'id' | 'check' | 'started' | 'finished'>,
): Proof | undefined {
  const verified = flagOf(said.verified);
  if (verified === undefined && ticket.started === undefined) return undefined;
  if (verified === false || ticket.check === undefined) return 'unverified';
  if (!verified || said.seal !== sealOf(ticket)) return 'pending';
  return flagOf(said.undone) ? 'undone' : 'verified';
}

/** Release 0.1.0 wrote no `blocked_until`, so its blocks are known by their words. */
function formerBlockIn(reason: string | undefined): string | undefined {
  if (reason === undefined) return undefined;
  const says = (...texts: string[]): boolean => texts.some((text) => reason.includes(text));
  if (says(t('{0} gave it no owner.', ''), ' gave it no owner.')) return 'owner';
  const distrust = t('Its check was not run. {0}', t('The folder is not trusted.'));
  return says(distrust, 'Its check was not run. The folder is not trusted.') ? 'trust' : undefined;
}

function nameOf(written: string | undefined): string | undefined {
  return written === undefined || isNobody(written)
    ? undefined
    : written.replace(/^@/, '').normalize();
}

function givenIn(value: unknown): string | undefined {
  const text = textOf(value);
  return text === undefined || isNobody(text) ? undefined : text;
}

function isNobody(word: string): boolean {
  return /^(?:-|none|n\/a|unassigned|없음|미정|なし|未定)$/i.test(word);
}

function lineValue(text: string, key: 'id' | 'title'): string | undefined {
  const line = new RegExp(`^${key}: +(.+)`, 'im').exec(text.slice(0, 2000))?.[1];
  return textOf(line?.replace(/ #.*/, '').replace(/^["']|["']$/g, ''));
}

function stemOf({ file }: Pick<Place, 'file'>): string {
  return file.slice(file.lastIndexOf('/') + 1, file.lastIndexOf('.')).normalize();
}

export function idFromName(place: Pick<Place, 'file'>): string {
  return leadingId.exec(stemOf(place))?.[0] ?? stemOf(place);
}

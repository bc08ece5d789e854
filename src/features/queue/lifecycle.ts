import { t } from '@vscode/l10n';
import type { Day } from '../../base/day';
import { InputError, Refusal } from '../../base/errors';
import { gist } from '../../base/excerpt';
import type { Rewording } from './body';
import type { FieldEdits, Note } from './edit-ticket';
import { stamp } from './fields';
import {
  describeCycle,
  findCycles,
  goalsAbove,
  maxGoalDepth,
  blockOf,
  isFinished,
  isReady,
  openBlockers,
  type Lookup,
} from './blocks';
import { statusLabel } from './labels';
import { sealOf } from './seal';
import { theUser, type Card } from './ticket';
import type { Priority } from './vocabulary';

/** One step in a ticket's life. The functions here only decide it; `changeTicket` writes it. */
export interface Change {
  status?: string;
  fields?: FieldEdits;
  description?: Rewording;
  note?: Note;
}

/** Who changes a ticket. A manager may change one that another desk is working on. */
export interface Actor {
  name: string;
  /** A project's desk also answers to `project/name`. */
  address?: string;
  rank: 'user' | 'manager' | 'desk';
}

export interface Revision {
  status?: string;
  title?: string;
  /** `null` takes the owner off. */
  owner?: string | null;
  priority?: Priority;
  blockedBy?: string[];
  /** `null` takes it out of its goal. */
  parent?: string | null;
  due?: Day | null;
  paused?: boolean;
  doneWhen?: string;
  check?: string;
  /** Why it is blocked or dropped. */
  reason?: string;
  waitingOn?: string;
  note?: string;
}

export interface CheckResult {
  passed: boolean;
  /** How it ended, such as "exit code 1". */
  ending: string;
  output: string;
}

export const maxCheckFailures = 3;
const office = 'office';
const unblocked = { blockedReason: null, waitingOn: null, blockedUntil: null };
const unfinished = { verified: null, seal: null, undone: null, finished: null };

export function claim(ticket: Card, desk: string, lookUp: Lookup, now: number): Change {
  const { id, owner, status } = ticket;
  if (status === 'doing' && owner)
    throw new Refusal(t('{0} is already claimed by {1}.', id, owner));
  if (!isReady(ticket, lookUp)) {
    const block = blockOf(ticket, lookUp);
    throw new Refusal(
      block ? t('{0} is blocked. {1}', id, block.why) : t('{0} is {1}, not open.', id, status),
    );
  }
  const isOwn = owner === desk;
  if (owner && !isOwn)
    throw new Refusal(t('{0} belongs to {1}. Change its owner first.', id, owner));
  const fields = {
    owner: isOwn ? undefined : desk,
    started: startStamp(ticket, now),
    checkFailures: null,
    heldUntil: null,
  };
  return { status: 'doing', fields: { ...fields, ...unblocked, ...unfinished } };
}

export function revise(
  ticket: Card,
  revision: Revision,
  actor: Actor,
  lookUp: Lookup,
  now: number,
): Change {
  if (actor.rank !== 'user') refuseOverreach(ticket, revision, actor);
  const { title, owner, priority, blockedBy, doneWhen, check, reason, waitingOn } = revision;
  const { parent, due, paused } = revision;
  if (parent) refuseParent(ticket, parent, lookUp);
  const cycle = blockedBy && findCycles([{ ...ticket, blockedBy }], lookUp).get(ticket.file);
  if (cycle) throw new InputError(describeCycle(cycle));

  const isReassigned = owner !== undefined && owner !== ticket.owner;
  const isWaiting = openBlockers(blockedBy ?? ticket.blockedBy, lookUp).length > 0;
  const status = revision.status ?? impliedStatus(ticket, revision, isReassigned, isWaiting);
  const fields: FieldEdits = {
    title,
    owner: isReassigned ? owner : undefined,
    priority,
    blockedBy,
    parent,
    due,
    paused: paused === false ? null : paused,
    doneWhen: doneWhen === '' ? null : doneWhen,
    check: check === '' ? null : check,
    ...(status !== ticket.status && leaving(ticket, status, now)),
  };
  if (status === 'blocked' && (revision.status ?? reason ?? waitingOn) !== undefined) {
    // With nobody to wait for, a ticket whose blockers are done would start again at once.
    const needsSomeone = !isWaiting && (reason !== undefined || ticket.blockedBy.length > 0);
    fields.blockedReason = reason;
    fields.waitingOn = waitingOn ?? (needsSomeone && !ticket.waitingOn ? theUser : undefined);
    fields.blockedUntil = actor.rank === 'user' && fields.waitingOn === theUser ? 'resumed' : null;
  }
  const text = [reason && `${statusLabel(status)}: ${reason}`, revision.note]
    .filter(Boolean)
    .join('\n');
  return { status, fields, note: text ? { by: actor.name, text } : undefined };
}

function refuseParent(ticket: Card, parent: string, lookUp: Lookup): void {
  if (goalsAbove({ ...ticket, parent }, lookUp).length > 0) return;
  throw new InputError(
    t(
      '{0} cannot be part of {1}: no goal is part of itself, or more than {2} deep.',
      ticket.id,
      parent,
      maxGoalDepth,
    ),
  );
}

function impliedStatus(
  { status, blockedUntil }: Card,
  { owner, blockedBy, waitingOn }: Revision,
  isReassigned: boolean,
  isWaiting: boolean,
): string {
  if (waitingOn !== undefined && (status === 'open' || status === 'doing')) return 'blocked';
  if (status === 'doing' && blockedBy && isWaiting) return 'blocked';
  if (status === 'doing' && isReassigned) return 'open';
  if (status === 'blocked' && blockedUntil === 'owner' && owner) return 'open';
  return status;
}

/** Clears what was true only of the status that it leaves. */
function leaving(ticket: Card, status: string, now: number): FieldEdits {
  const cleared = { ...unblocked, checkFailures: null, heldUntil: null };
  if (ticket.status === 'done')
    return { ...cleared, summary: null, undone: null, ...(ticket.proof && unfinished) };
  if (status !== 'done' || ticket.check === undefined) return cleared;
  // From `doing`, done awaits the check. From anywhere else, it is the user overruling the check.
  if (ticket.status !== 'doing') return { ...cleared, verified: false };
  return { verified: null, ...startOf(ticket, now) };
}

/** What proves a ticket done. */
export type Terms = Pick<Card, 'check' | 'doneWhen'>;

/** Whether `wanted` changes or clears a term. To add one that was missing loosens nothing. */
export function altersTerms(terms: Terms, wanted: Terms): boolean {
  const alters = (old?: string, text?: string): boolean => !!old && (text ?? old) !== old;
  return alters(terms.check, wanted.check) || alters(terms.doneWhen, wanted.doneWhen);
}

function refuseOverreach(ticket: Card, revision: Revision, actor: Actor): void {
  const { status, reason, blockedBy, paused, owner } = revision;
  if (status === 'done') throw new Refusal(t('To mark a ticket done, finish it with evidence.'));
  if (status === 'doing') throw new Refusal(t('To work on a ticket, claim it.'));
  const isActor = (name?: string | null): boolean =>
    !!name && [actor.name, actor.address].includes(name);
  const isAuthor = isActor(ticket.by);
  const mayDoIt =
    ticket.owner === null || owner === null || isActor(ticket.owner) || isActor(owner);
  if (altersTerms(ticket, revision) && (!isAuthor || mayDoIt)) {
    throw new Refusal(
      t(
        'Only the user, or the desk that wrote it for another, may change what proves a ticket done.',
      ),
    );
  }
  if (
    paused !== undefined &&
    paused !== (ticket.paused ?? false) &&
    !isAuthor &&
    actor.rank === 'desk'
  ) {
    throw new Refusal(
      t('Only the user, the chief or the desk that wrote it may pause or resume a ticket.'),
    );
  }
  if ((status === 'dropped' || (status === 'blocked' && !blockedBy?.length)) && !reason) {
    throw new InputError(t('Give the reason why it is {0}.', status));
  }
  const isMoreThanNote = Object.entries(revision).some(([k, v]) => k !== 'note' && v !== undefined);
  if (isMoreThanNote && ticket.status === 'doing' && !isAuthor && isAnothers(ticket, actor)) {
    throw new Refusal(t('{0} is already claimed by {1}.', ticket.id, String(ticket.owner)));
  }
}

/** Whether a desk that is no manager reaches for a ticket of someone else's. */
function isAnothers({ owner }: Card, { name, address, rank }: Actor): boolean {
  return rank === 'desk' && owner !== null && owner !== name && owner !== address;
}

/** Records the evidence. That makes it done, unless a check or a merge has to come first. */
export function finish(
  ticket: Card,
  actor: Actor,
  { evidence, summary }: { evidence: string; summary?: string },
  lookUp: Lookup,
  now: number,
  isMergeDue = false,
): Change {
  const { id, owner, status, proof, check } = ticket;
  if (status === 'dropped' || (status === 'done' && proof !== 'pending')) {
    throw new Refusal(t('{0} is already {1}.', id, status));
  }
  if (owner && isAnothers(ticket, actor)) {
    throw new Refusal(t('{0} belongs to {1}. Change its owner first.', id, owner));
  }
  const block = actor.rank === 'user' ? undefined : blockOf(ticket, lookUp);
  if (block) throw new Refusal(t('{0} is blocked. {1}', id, block.why));

  const note = evidence.trim() ? { by: actor.name, text: t('Evidence: {0}', evidence) } : undefined;
  const fields = {
    owner: !owner && actor.rank === 'desk' ? actor.name : undefined,
    // That of an earlier try may tell of other work.
    summary: summary || (actor.rank === 'user' ? undefined : null),
    ...startOf(ticket, now),
  };
  if (check !== undefined || isMergeDue) return { fields, note };
  return {
    status: 'done',
    fields: { ...fields, ...unblocked, verified: false, finished: stamp(now) },
    note,
  };
}

/** Takes back whatever a ticket that was marked done by hand says of its own proof. */
export function awaitCheck(ticket: Card, check: string, now: number): Change {
  return {
    status: 'done',
    fields: { check, ...unblocked, ...unfinished, ...startOf(ticket, now) },
  };
}

export function afterCheck(ticket: Card, result: CheckResult, now: number): Change {
  const { passed, ending, output } = result;
  if (passed) {
    const proof = { verified: true, seal: sealOf({ ...ticket, finished: now }), undone: null };
    const fields = { ...unblocked, checkFailures: null, ...proof, finished: stamp(now) };
    return { status: 'done', fields, note: { by: office, text: t('The check passed.'), output } };
  }
  const checkFailures = (ticket.checkFailures ?? 0) + 1;
  const text = t('The check failed ({0}), attempt {1}.', ending, checkFailures);
  const note = { by: office, text, output };
  if (checkFailures < maxCheckFailures) {
    const status = ticket.status === 'done' ? 'doing' : ticket.status;
    return { status, fields: { checkFailures, ...unfinished }, note };
  }
  const lastLine = output.trimEnd().split('\n').at(-1)?.slice(0, 200) ?? '';
  const why = t('The check failed {0} times ({1}). {2}', checkFailures, ending, lastLine).trim();
  return {
    status: 'blocked',
    fields: { ...handToUser(ticket, why, now).fields, checkFailures },
    note,
  };
}

/** Marks a result, and sets its check aside, while the files are not those that it left. */
export function afterUndo(ticket: Card, isUndone: boolean): Change | undefined {
  if (!isFinished(ticket) || isUndone === (ticket.undone ?? false)) return undefined;
  const text = isUndone
    ? t('An undo has changed its files since it was done.')
    : t('That undo was taken back.');
  return { fields: { undone: isUndone || null }, note: { by: office, text } };
}

/** Blocks a ticket that the team cannot take further. */
export function handToUser(ticket: Card, why: string, now: number, lastWords = ''): Change {
  const fields = {
    blockedReason: why,
    waitingOn: theUser,
    blockedUntil: null,
    ...unfinished,
    ...startOf(ticket, now),
  };
  const note = { by: office, text: why, output: lastWords.slice(0, 4000) };
  return { status: 'blocked', fields, note };
}

/** Like `handToUser`, for a cause whose end Desks can see for itself. */
export function blockUntil(
  ticket: Card,
  until: 'owner' | 'trust',
  why: string,
  now: number,
): Change {
  const change = handToUser(ticket, why, now);
  return { ...change, fields: { ...change.fields, blockedUntil: until } };
}

/** The user's answer to whatever blocked a ticket. Its desk reads it in the log. */
export function reply(ticket: Card, text: string, now: number): Change {
  if (ticket.status !== 'blocked') {
    throw new Refusal(t('{0} is {1}, not blocked.', ticket.id, ticket.status));
  }
  const note = text.trim() ? { by: theUser, text } : undefined;
  return { status: 'open', fields: leaving(ticket, 'open', now), note };
}

/** Leaves a goal whose children have ended to the user, with what its desk said of them. */
export function toReview(goal: Card, desk: string, lastWords: string, now: number): Change {
  const said = gist(lastWords, 2000);
  return {
    status: 'review',
    fields: { summary: said || undefined, ...startOf(goal, now) },
    note: said ? { by: desk, text: said } : undefined,
  };
}

/** Takes up a ticket that is already in `doing`. Put there by hand, it may hold an earlier result. */
export function takeUp(ticket: Card, isNewClaim: boolean, now: number): Change {
  return { fields: { ...unfinished, started: isNewClaim ? startStamp(ticket, now) : undefined } };
}

/**
 * Completes any change, so that the file says when and where its work began. That is how a claim is
 * told from another computer's, and from an earlier one that git has brought back.
 */
export function withClaim(
  ticket: Card,
  change: Change,
  computer: () => string,
  now: number,
): Change {
  const { status = ticket.status, fields } = change;
  if (status !== 'doing') {
    return ticket.claimedOn ? { ...change, fields: { ...fields, claimedOn: null } } : change;
  }
  const isBack = ticket.status !== 'doing' && ticket.started !== undefined;
  const started = fields?.started ?? (isBack ? startStamp(ticket, now) : undefined);
  return started ? { ...change, fields: { ...fields, started, claimedOn: computer() } } : change;
}

function startOf(ticket: Card, now: number): FieldEdits {
  return ticket.started === undefined ? { started: startStamp(ticket, now) } : {};
}

/** To the millisecond, and later than a claim made just before, so that no two are alike. */
function startStamp({ started = 0 }: Card, now: number): string {
  return new Date(Math.abs(now - started) < 1000 ? Math.max(now, started + 1) : now).toISOString();
}

export function release(why: string): Change {
  return { status: 'open', note: { by: office, text: why } };
}

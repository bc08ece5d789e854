import { t } from '@vscode/l10n';
import { dayOf, type Day } from '../../base/day';
import type { Need } from '../../core/needs/need';
import {
  byUrgency,
  progressOf,
  subjectOf,
  isClosed,
  isLate,
  needsUser,
  rowsOf,
  theUser,
  type Decision,
  type LiveBoard,
  type Row,
} from '../queue';

/** A ticket that can go no further without the user. */
export interface WaitingTicket extends Pick<Row, 'id' | 'title' | 'file'> {
  kind: 'ticket';
  /** task: it is the user's to do. stuck: it goes on at their word. mend: it needs a look on the board. */
  wants: 'task' | 'review' | 'stuck' | 'mend';
  /** Whose it is, unless it is the user's. */
  desk: string;
  why?: string;
  due?: Day;
  isLate: boolean;
}

/** A decision that was reopened or challenged, would replace one of the user's, or cannot be read. */
interface OpenDecision extends Pick<Decision, 'id' | 'title' | 'file' | 'status'> {
  kind: 'decision';
  why?: string;
}

export type Waiting = Need | WaitingTicket | OpenDecision;

/** The unfinished tickets, most urgent first. Finished ones, which are most, are only looked up. */
export function openRows({ tickets, lookUp, childrenOf }: LiveBoard): Row[] {
  const open = tickets.filter((ticket) => !isClosed(ticket) && !ticket.parked);
  return rowsOf(open, lookUp)
    .map((row) => ({ ...row, progress: progressOf(childrenOf(row)) }))
    .sort(byUrgency);
}

/** All that waits for the user, with what the office asks first. A ticket that it asks about stands once. */
export function waitingIn(
  needs: readonly Need[],
  rows: readonly Row[],
  decisions: readonly Decision[],
): Waiting[] {
  const askedAbout = new Set(needs.map(({ subject }) => subject));
  const tickets = rows
    .filter((row) => needsUser(row) && !askedAbout.has(subjectOf(row)))
    .sort((a, b) => (a.due ?? '9').localeCompare(b.due ?? '9'))
    .map(waitingTicket);
  return [...needs, ...tickets, ...decisions.flatMap((one) => openDecision(one, decisions) ?? [])];
}

function openDecision(decision: Decision, all: readonly Decision[]): OpenDecision | undefined {
  const { id, title, file, status, problem, challenge, replaces } = decision;
  const open = { kind: 'decision', id, title, file, status } as const;
  if (status === 'reopened' || status === 'broken') return { ...open, why: problem };
  if (status === 'standing' && challenge !== undefined) return { ...open, why: challenge };
  const earlier = status === 'proposed' ? all.find((one) => one.id === replaces) : undefined;
  return earlier && { ...open, why: t('If you confirm it, it replaces "{0}".', earlier.title) };
}

function waitingTicket(row: Row): WaitingTicket {
  const { id, title, file, owner, due, problem, block } = row;
  return {
    kind: 'ticket',
    ...{ id, title, file, due },
    wants: wantOf(row),
    desk: owner === null || owner === theUser ? '' : owner,
    why: problem ?? block?.why,
    isLate: isLate(row, dayOf(Date.now())),
  };
}

function wantOf({ status, problem, block, waitingOn }: Row): WaitingTicket['wants'] {
  if (problem !== undefined) return 'mend';
  if (block) return status === 'blocked' && waitingOn === theUser ? 'stuck' : 'mend';
  return status === 'review' ? 'review' : 'task';
}

import { t } from '@vscode/l10n';
import { dayOf, type Day } from '../../base/day';
import type { DeskState, DeskStatus } from '../../core/desk/status';
import type { Need } from '../../core/needs/need';
import { readSpend } from '../../core/spend/spend';
import { findDesk } from '../../core/team/names';
import type { Team } from '../../core/team/team';
import {
  byUrgency,
  isHeldForGood,
  isLate,
  needsUser,
  theUser,
  TicketCosts,
  type LiveBoard,
  type Row,
} from '../queue';
import type { Span } from './period';
import { resultsIn, type Result } from './results';
import { openRows, waitingIn, type Waiting } from './waiting';

/* The one account of a team. Today, `desks status`, the reports and the chief's tool all show it. */

/** What the program that asks already knows. The rest is read from private state. */
export interface Sources {
  folder: string;
  team: Team;
  board: LiveBoard;
  needs: readonly Need[];
  desks: readonly DeskStatus[];
}

export type TicketName = Pick<Row, 'id' | 'title' | 'file'>;

export interface Goal extends TicketName {
  due?: Day;
  isLate: boolean;
  /** Why it cannot go on. */
  why?: string;
  /** Of its children. */
  done: number;
  total: number;
  costUsd: number;
}

export interface Activity {
  desk: string;
  state: DeskState;
  detail?: string;
  ticket?: TicketName;
}

export interface Blocked extends TicketName {
  desk: string | null;
  why: string;
  on: string[];
  /** Nothing is wrong: it follows tickets that are still to be done. */
  waitsItsTurn?: true;
}

/** Amounts are estimated US dollars. */
export interface Status {
  since: number;
  needs: Waiting[];
  /** Newest first. */
  done: Result[];
  /** How many more results there are than were asked for. */
  moreDone: number;
  /** How many done tickets are in no period, as nothing says when they were finished. */
  undated: number;
  goals: Goal[];
  working: Activity[];
  blocked: Blocked[];
  /** The ledger is kept by the day, so this is the spend of every day that the span touches. */
  costUsd: number;
  costByDesk: Record<string, number>;
  costByDay: Record<Day, number>;
}

/** `done` and the cost are those of `span`. All else is as it stands now. */
export function statusOf(sources: Sources, span: Span, maxDone = Infinity): Status {
  const { folder, team, board, needs, desks } = sources;
  const rows = openRows(board);
  const costOf = new TicketCosts(folder, board.childrenOf).of;
  const spend = readSpend(folder, dayOf(span.start), dayOf(span.end - 1));
  return {
    since: span.start,
    needs: waitingIn(needs, rows, board.decisions),
    ...resultsIn(sources, span, maxDone, costOf),
    goals: rows.toSorted(byDate).flatMap((row) => goalOf(row, costOf) ?? []),
    working: activitiesOf(desks, rows),
    blocked: rows.flatMap((row) => blockedOf(row, team) ?? []),
    costUsd: spend.totalUsd,
    costByDesk: spend.byDesk,
    costByDay: Object.fromEntries(spend.days.map(({ day, totalUsd }) => [day, totalUsd])),
  };
}

function byDate(a: Row, b: Row): number {
  return (a.due ?? '9').localeCompare(b.due ?? '9') || byUrgency(a, b);
}

function goalOf(row: Row, costOf: (ticket: Row) => number): Goal | undefined {
  const { due, progress, block } = row;
  if (!progress) return undefined;
  const standing = { due, isLate: isLate(row, dayOf(Date.now())), why: block?.why };
  return { ...nameOf(row), ...standing, ...progress, costUsd: costOf(row) };
}

function activitiesOf(desks: readonly DeskStatus[], rows: readonly Row[]): Activity[] {
  const begun = rows
    .filter(({ status, block }) => status === 'doing' && !block)
    .sort((a, b) => (b.started ?? 0) - (a.started ?? 0));
  return desks
    .filter(({ state }) => state !== 'asleep' && state !== 'idle')
    .map(({ name, state, detail }) => {
      const ticket = begun.find(({ owner }) => owner === name);
      return { desk: name, state, detail, ticket: ticket && nameOf(ticket) };
    });
}

function blockedOf(row: Row, team: Team): Blocked | undefined {
  const block = row.block ?? holdUpOf(row, team);
  if (!block || row.parked || block.isPause) return undefined;
  return { ...nameOf(row), desk: row.owner, ...block };
}

/** Why no desk takes up a ticket that nothing blocks. */
function holdUpOf(row: Row, team: Team): Row['block'] {
  const { owner } = row;
  if (isHeldForGood(row))
    return { why: t('It has unsaved changes. Open it to save them.'), on: [] };
  if (owner === null || owner === theUser || needsUser(row) || findDesk(team, owner))
    return undefined;
  return { why: t('Its owner, {0}, is not a desk of this team.', owner), on: [] };
}

function nameOf({ id, title, file }: Row): TicketName {
  return { id, title, file };
}

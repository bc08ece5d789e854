import type { Day } from '../../base/day';
import type { Need } from '../../core/needs/need';
import { blocksOn, indexById, type Lookup } from './blocks';
import { indexChildren, progressOf } from './goals';
import { rowOf, subjectOf, theUser, type Card, type Row } from './ticket';
import { isClosed } from './vocabulary';

/* How tickets stand. The board, the tree, Today and the reports all ask here, and so agree. */

export interface Standing {
  /** It can go no further without the user: it is theirs to do, to review, to mend or to unblock. */
  needsUser: boolean;
  /** Something other than a pause or its turn keeps it from going on. That may be the user. */
  isBlocked: boolean;
  isPaused: boolean;
}

/** Each ticket with its block and, if it is a goal, its progress. Without `lookUp`, they are the whole board. */
export function rowsOf(tickets: readonly Card[], lookUp?: Lookup): Row[] {
  const find = lookUp ?? indexById(tickets);
  const blocks = blocksOn(tickets, find);
  const childrenOf = indexChildren(lookUp ? [] : tickets, find);
  return tickets.map((ticket) => {
    const row = rowOf(ticket, blocks.get(ticket.file));
    const progress = progressOf(childrenOf(ticket));
    return progress ? { ...row, progress } : row;
  });
}

/** Adds what desks have asked the user during work on these tickets, which no ticket's file says. */
export function withQuestions(rows: Row[], needs: readonly Need[]): Row[] {
  const asked = new Map(
    needs.flatMap(({ subject, title, questions }) =>
      subject && questions ? [[subject, title]] : [],
    ),
  );
  if (asked.size === 0) return rows;
  return rows.map((row) => {
    const question = isClosed(row) ? undefined : asked.get(subjectOf(row));
    return question === undefined ? row : { ...row, question };
  });
}

export function standingOf(row: Row): Standing {
  const { status, owner, block, problem, parked, progress } = row;
  if (parked || isClosed(row)) return { needsUser: false, isBlocked: false, isPaused: false };
  const isAsked = row.question !== undefined;
  if (block) {
    const isPaused = block.isPause === true;
    const isBlocked = !isPaused && !block.waitsItsTurn;
    return { needsUser: isAsked || (isBlocked && block.on.includes(theUser)), isBlocked, isPaused };
  }
  const isWithChildren = progress !== undefined && progress.done < progress.total;
  const isTheirs = (status === 'review' || owner === theUser) && !isWithChildren;
  return {
    needsUser: problem !== undefined || isAsked || isTheirs,
    isBlocked: false,
    isPaused: false,
  };
}

export function needsUser(row: Row): boolean {
  return standingOf(row).needsUser;
}

export function isLate(ticket: Card, today: Day): boolean {
  return ticket.due !== undefined && ticket.due < today && !isClosed(ticket) && !ticket.parked;
}

import type { Day } from '../../base/day';
import { blocksOn, indexById, type Lookup } from './blocks';
import { indexChildren, progressOf } from './goals';
import { rowOf, theUser, type Card, type Row } from './ticket';
import { isClosed } from './vocabulary';

/* How tickets stand. The board, the tree, Today and the reports all ask here, and so agree. */

export interface Standing {
  /** It can go no further without the user: it is theirs to do, to review, to mend or to unblock. */
  needsUser: boolean;
  /** Something other than a pause keeps it from going on. That may be the user. */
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

export function standingOf(row: Row): Standing {
  const { status, owner, block, problem, parked, progress } = row;
  if (parked || isClosed(row)) return { needsUser: false, isBlocked: false, isPaused: false };
  if (block) {
    const isPaused = block.isPause === true;
    return { needsUser: block.on.includes(theUser), isBlocked: !isPaused, isPaused };
  }
  const isWithChildren = progress !== undefined && progress.done < progress.total;
  const isTheirs = (status === 'review' || owner === theUser) && !isWithChildren;
  return { needsUser: problem !== undefined || isTheirs, isBlocked: false, isPaused: false };
}

export function needsUser(row: Row): boolean {
  return standingOf(row).needsUser;
}

export function isLate(ticket: Card, today: Day): boolean {
  return ticket.due !== undefined && ticket.due < today && !isClosed(ticket) && !ticket.parked;
}

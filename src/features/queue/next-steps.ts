import type { Day } from '../../base/day';
import type { Board } from './board';
import { theUser, type Card } from './ticket';
import { isClosed } from './vocabulary';
import { createTicket } from './write';

export interface NextStep {
  title: string;
  due?: Day;
}

/**
 * Gives the user a ticket for each thing that they must do after this one. Each is blocked by it,
 * so it reaches them only once the check has passed. One that they already have is not made again.
 */
export function addNextSteps(
  board: Board,
  tickets: readonly Card[],
  after: Card,
  steps: readonly NextStep[],
  by: string,
): Card[] {
  const theirs = tickets.filter((ticket) => ticket.owner === theUser && !isClosed(ticket));
  const byTitle = new Map(steps.map((step) => [step.title, step]));
  return [...byTitle.values()]
    .filter((step) => !theirs.some(({ title, due }) => title === step.title && due === step.due))
    .map((step) => createTicket(board, { ...step, owner: theUser, blockedBy: [after.id], by }));
}

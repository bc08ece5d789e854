import * as z from 'zod';
import { groupBy } from '../../base/groups';
import {
  blockOf,
  findCycles,
  goalsAbove,
  haltOf,
  isDeadEnd,
  isFinished,
  openBlockers,
  type Lookup,
} from './blocks';
import { follows } from './goals';
import { theUser, type Card, type Ticket } from './ticket';
import { isClosed } from './vocabulary';

/* A desk that hands out tickets hears how they ended. This decides when, and of which. */

export const handoutSchema = z.object({
  id: z.string(),
  /** Who handed it out, and in which piece of work. */
  desk: z.string(),
  work: z.string(),
  /** Where that desk is to hear. By default, in the user's standing conversation. */
  conversation: z.string().optional(),
  subject: z.string().optional(),
  /** The last ending that the desk was told of, and of how many it was told. */
  told: z.string().optional(),
  timesTold: z.number().default(0),
  /** The work that was told of that ending, until it is over. */
  toldIn: z.string().optional(),
});

export type Handout = z.output<typeof handoutSchema>;

export interface HandedOut {
  handout: Handout;
  ticket: Ticket;
  /** Absent while it is under way. A ticket that is begun again gets another. */
  ending?: string;
}

/** A desk that reopens a ticket each time that it hears of it would otherwise never stop. */
const maxWakings = 4;

export function endingOf(ticket: Card, lookUp: Lookup): string | undefined {
  const { status, started = 0 } = ticket;
  if (isFinished(ticket) || status === 'dropped' || status === 'review') return `ended ${started}`;
  return isStuck(ticket, lookUp) ? `stuck ${started}` : undefined;
}

/** It will not go on by itself. Waiting for a blocker, or for a pause to end, is no such thing. */
function isStuck(ticket: Card, lookUp: Lookup): boolean {
  // Desks sees the end of these for itself, and no desk can bring it about.
  if (ticket.blockedUntil === 'merge' || ticket.blockedUntil === 'trust') return false;
  if (ticket.owner === theUser || haltOf(ticket, lookUp) || !blockOf(ticket, lookUp)) return false;
  const blockers = openBlockers(ticket.blockedBy, lookUp);
  return (
    blockers.length === 0 ||
    blockers.some((id) => isDeadEnd(lookUp(id))) ||
    (ticket.status === 'blocked' && ticket.waitingOn !== undefined)
  );
}

export function withTickets(handouts: Iterable<Handout>, lookUp: Lookup<Ticket>): HandedOut[] {
  return [...handouts].flatMap((handout) => {
    const [ticket] = lookUp(handout.id);
    return ticket ? { handout, ticket, ending: endingOf(ticket, lookUp) } : [];
  });
}

export function isUntold({ handout, ending }: HandedOut): boolean {
  return ending !== undefined && ending !== handout.told;
}

/**
 * Of the tickets that one conversation handed out, those that it should now be woken to hear of.
 * They go in batches: the children of one goal, or else what one piece of work handed out.
 */
export function dueEndings(all: readonly HandedOut[], lookUp: Lookup<Ticket>): HandedOut[] {
  const goalOf = ({ ticket }: HandedOut): Ticket | undefined => goalsAbove(ticket, lookUp)[0];
  const batches = groupBy(all, (each) => goalOf(each)?.file ?? each.handout.work);
  return [...batches.values()].flatMap((batch) => {
    const goal = batch[0] && goalOf(batch[0]);
    if (goal && (isClosed(goal) || haltOf(goal, lookUp))) return [];
    const isOwn = ({ ticket: { owner }, handout }: HandedOut): boolean =>
      owner === handout.desk || owner === theUser;
    const isAwaited = ({ ticket, ending }: HandedOut): boolean =>
      !ending?.startsWith('ended') &&
      !ticket.parked &&
      ticket.owner !== theUser &&
      (goal ? !follows(ticket, goal) : !batches.has(ticket.file));

    const untold = batch.filter(isUntold);
    const news = untold.filter(
      (each) => each.handout.timesTold < maxWakings && (goal ?? !isOwn(each)),
    );
    const isOver = news.length > 0 && !batch.some(isAwaited);
    return isOver || news.some(({ ending }) => ending?.startsWith('stuck')) ? untold : [];
  });
}

/** Of what was handed out during work on a ticket: the tickets with no goal that it can wait for. */
export function partsOf(goal: Card, handedOut: readonly HandedOut[], lookUp: Lookup): Ticket[] {
  const comesAfter = ({ id }: Card): boolean =>
    findCycles([{ ...goal, blockedBy: [id] }], lookUp).has(goal.file);
  return handedOut
    .map(({ ticket }) => ticket)
    .filter((ticket) => ticket.parent === undefined && !isClosed(ticket) && !comesAfter(ticket));
}

import type { Office } from '../../core/office/office';
import type { LiveBoard } from './live-board';
import type { Tickets } from './service/tickets';

/** The board of each office, and of each of the editor's folders. */
export const liveBoards = new WeakMap<object, LiveBoard>();

/** For the features that join an office or the editor after the queue, and share what it has read. */
export function liveBoardOf(owner: object): LiveBoard {
  const board = liveBoards.get(owner);
  if (!board) throw new Error('The queue has not joined yet.');
  return board;
}

export const ticketServices = new WeakMap<Office, Tickets>();

/** The tickets' state machines, for the features that join an office after the queue. */
export function ticketsIn(office: Office): Tickets {
  const tickets = ticketServices.get(office);
  if (!tickets) throw new Error('The queue has not joined yet.');
  return tickets;
}

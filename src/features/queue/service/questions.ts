import { t } from '@vscode/l10n';
import type { Exchange } from '../../../core/exchange/exchange';
import { heldUpByUser, waitsForUser } from '../../../core/exchange/user';
import type { Office } from '../../../core/office/office';
import { haltOf } from '../blocks';
import { isUnreadable, type Context } from '../machine/state';
import { subjectOf, ticketIdIn, type Ticket } from '../ticket';
import type { Tickets, Tracked } from './tickets';

/** Takes back the questions to the user whose tickets no longer need an answer. */
export function withdrawQuestions(office: Office, tickets: Tickets): void {
  const { exchanges } = office;
  stopAnsweredWork(office, tickets);
  const open = exchanges.list();
  for (const question of open.filter(waitsForUser)) {
    const { id, subject } = question;
    if (ticketIdIn(subject) === undefined) continue;
    const chain = [...heldUpByUser([question, ...open.filter(({ to }) => to !== 'user')])];
    const isNeeded = tickets
      .all()
      .filter(({ state }) => !state.isRemoved && subjectOf(state.ticket) === subject)
      .some(({ state }) => isWanted(state.ticket, chain.at(-1) ?? question, tickets.context));
    if (isNeeded) continue;
    exchanges.withdrawFromUser(id, t('The ticket was moved, removed or given to another desk.'));
  }
}

/** Work that an answer has opened again after a restart is no run, so no ticket's state stops it. */
function stopAnsweredWork({ exchanges, roster }: Office, tickets: Tickets): void {
  for (const [work, desk] of exchanges.reopened) {
    const { subject } = work.message;
    if (ticketIdIn(subject) === undefined) continue;
    const isLive = ({ state }: Tracked): boolean =>
      !state.isRemoved &&
      state.ticket.status !== 'dropped' &&
      !haltOf(state.ticket, tickets.context.lookUp) &&
      subjectOf(state.ticket) === subject;
    if (tickets.all().some(isLive)) continue;
    void roster
      .desk(desk)
      .cancel(work, t('The ticket was moved, removed or given to another desk.'));
  }
}

/** `first` is the question that was asked in the ticket's own conversation, or while routing it. */
function isWanted(ticket: Ticket, first: Exchange, context: Context): boolean {
  if (isUnreadable(ticket)) return true;
  const isTicketsOwn = ticketIdIn(first.askedIn?.conversation) !== undefined;
  // The answer would set paused work going. Its desk asks again once it is resumed.
  if (haltOf(ticket, context.lookUp) && isTicketsOwn) return false;
  const owner = context.deskOf(ticket.owner);
  // While a desk is being renamed, the owner or the asker is one that the team does not know.
  const isPassedOn =
    owner !== undefined && context.deskOf(first.from) !== undefined && owner !== first.from;
  const isClosedOver = ticket.status === 'dropped' || (ticket.status === 'done' && !first.awaited);
  return !isClosedOver && !(isPassedOn && isTicketsOwn);
}

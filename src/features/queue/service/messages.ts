import { randomUUID } from 'node:crypto';
import type { Message } from '../../../core/desk/work';
import type { Letter } from '../machine/state';
import { reminderNote, routeNote, routeText, ticketText, workNote } from '../prompts';
import { identityOf, subjectOf, type Card, type Ticket } from '../ticket';

/** What a desk is told of its ticket, in the ticket's own conversation. */
export function ticketMessage(ticket: Ticket, letter: Letter): Message {
  const message = {
    from: 'office',
    kind: 'task',
    text: ticketText(ticket),
    conversation: `ticket:${identityOf(ticket)}`,
    subject: subjectOf(ticket),
  } as const;
  if (letter === 'reminder') {
    const kind = ticket.checkFailures ? 'check-failed' : 'ticket-unfinished';
    return {
      ...message,
      note: reminderNote(ticket),
      card: { kind, items: [headingOf(ticket)] },
    };
  }
  const isResumed = letter === 'resume';
  const items = [{ ...headingOf(ticket), text: ticket.body, doneWhen: ticket.doneWhen }];
  return {
    ...message,
    note: workNote(ticket, isResumed),
    card: { kind: isResumed ? 'ticket-resumed' : 'ticket', items },
  };
}

/** Asks the chief to give each an owner. */
export function routingMessage(tickets: readonly Ticket[]): Message {
  return {
    from: 'office',
    kind: 'task',
    text: routeText(tickets),
    note: routeNote,
    card: { kind: 'routing', items: tickets.map(headingOf) },
    conversation: `route:${randomUUID()}`,
    subject: tickets.length === 1 && tickets[0] ? subjectOf(tickets[0]) : undefined,
    isOneOff: true,
  };
}

function headingOf({ title, file }: Card): { title: string; ticket: string } {
  return { title, ticket: file };
}

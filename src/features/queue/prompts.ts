import type { Card, Row } from './ticket';

/* What models read about tickets. */

const maxBodyLength = 20_000;

export const queueBriefing =
  'Work that must outlast this conversation goes on the queue as a ticket (add_ticket), and what is settled as a decision (record_decision). A ticket is done only through finish_ticket.';

export function ticketLine({ id, status, priority, owner, title, block, problem }: Row): string {
  const facts = [status, priority !== 'normal' && priority, owner ?? 'no owner'].filter(Boolean);
  const remark = problem ?? block?.why;
  return `${id} [${facts.join(', ')}] ${title}${remark ? ` -- ${remark.slice(0, 300)}` : ''}`;
}

export function ticketText(ticket: Row & { body: string }): string {
  const { file, doneWhen, check } = ticket;
  const facts = [
    ticketLine(ticket),
    `File: ${file}`,
    doneWhen && `Done when: ${doneWhen}`,
    check && `Check, which the office runs when you finish: ${check}`,
  ];
  return `${facts.filter(Boolean).join('\n')}\n\n${shortened(ticket.body.trim())}`.trim();
}

export function workNote({ id }: Card, isResumed: boolean): string {
  const opening = isResumed
    ? 'Work on it was begun before: see what is already done before you repeat anything.'
    : 'It is already claimed for you.';
  return `[Desks] The text above is your ticket, id ${JSON.stringify(id)}. ${opening} ${howToEnd}`;
}

export function reminderNote({ id, checkFailures }: Card): string {
  const why = checkFailures ? ': its check failed, as its log shows' : '';
  return `[Desks] You ended your turn, but the ticket above, id ${JSON.stringify(id)}, is not finished${why}. ${howToEnd}`;
}

export function changedText(ticket: Row & { body: string }): string {
  return `Not finished: the ticket has changed since you were given it. Do what it asks now, and then finish it again.\n\n${ticketText(ticket)}`;
}

export function takenBackText({ id, status }: Card): string {
  return `${id} was taken from you, and is now ${status}. Stop working on it, and leave it as it is.`;
}

export function routeText(tickets: readonly (Card & { body: string })[]): string {
  return tickets
    .map((ticket) => ticketText({ ...ticket, body: shortened(ticket.body, 1000) }))
    .join('\n\n');
}

export const routeNote =
  '[Desks] The tickets above have no owner. Give each to the desk that fits best, with update_ticket. That desk is woken for it, so do not ask it or do the work here. If no desk fits, give it to "user".';

const howToEnd =
  'When it is done, call finish_ticket with your evidence. If you cannot go on, call update_ticket with the status blocked and the reason.';

/** Keeps the start, which says what is wanted, and the end, where the latest notes are. */
function shortened(body: string, limit = maxBodyLength): string {
  if (body.length <= limit) return body;
  return `${body.slice(0, limit / 2)}\n[… the rest is in the file …]\n${body.slice(-limit / 2)}`;
}

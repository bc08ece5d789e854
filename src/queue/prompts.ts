import type { Hold } from './holds';
import type { Card } from './ticket';

/* What models read about tickets. */

type Shown = Card & { hold?: Hold };

const maxBodyLength = 20_000;

export const queueBriefing =
  'Work that must outlast this conversation goes on the queue as a ticket (add_ticket), and what is settled as a decision (record_decision). A ticket is done only through finish_ticket.';

export function ticketLine({ id, status, priority, owner, title, hold, problem }: Shown): string {
  const facts = [status, priority !== 'normal' && priority, owner ?? 'no owner'].filter(Boolean);
  const remark = problem ?? hold?.why;
  return `${id} [${facts.join(', ')}] ${title}${remark ? ` -- ${remark.slice(0, 300)}` : ''}`;
}

export function describeTicket(ticket: Shown & { body: string }): string {
  const { file, doneWhen, check } = ticket;
  const facts = [
    ticketLine(ticket),
    `File: ${file}`,
    doneWhen && `Done when: ${doneWhen}`,
    check && `Check, which the office runs when you finish: ${check}`,
  ];
  return `${facts.filter(Boolean).join('\n')}\n\n${shortened(ticket.body.trim())}`.trim();
}

export function workPrompt(ticket: Card & { body: string }, isResumed: boolean): string {
  const opening = isResumed
    ? `Go on with ticket ${ticket.id}, which is still yours. See what is already done before you repeat anything.`
    : `Ticket ${ticket.id} is yours, and is already claimed for you.`;
  return `${opening} ${howToEnd}\n\n${describeTicket(ticket)}`;
}

export function reminderPrompt(ticket: Card & { body: string }): string {
  const failure = ticket.checkFailures ? `\n\n${describeTicket(ticket)}` : '';
  return `You ended your turn, but ticket ${ticket.id} is not finished. ${howToEnd}${failure}`;
}

export function routePrompt(tickets: readonly (Card & { body: string })[]): string {
  const entries = tickets.map((ticket) =>
    describeTicket({ ...ticket, body: shortened(ticket.body, 1000) }),
  );
  return [
    'Route these tickets: give each to the desk that fits best, with update_ticket and its owner. That desk is woken for it, so do not ask it or do the work here. If no desk fits, give it to "user".',
    ...entries,
  ].join('\n\n');
}

const howToEnd =
  'When it is done, call finish_ticket with your evidence. If you cannot go on, call update_ticket with the status blocked and the reason.';

/** Keeps the start, which says what is wanted, and the end, where the latest notes are. */
function shortened(body: string, limit = maxBodyLength): string {
  if (body.length <= limit) return body;
  return `${body.slice(0, limit / 2)}\n[… the rest is in the file …]\n${body.slice(-limit / 2)}`;
}

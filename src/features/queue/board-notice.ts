import { t } from '@vscode/l10n';
import type { Need } from '../../core/needs/need';
import { needOf, type Notice } from '../../core/needs/notices';
import { perform, user } from '../../core/operation';
import { blockOf, indexById, type Lookup } from './blocks';
import { Board } from './board';
import { replyToTicket, updateTicket } from './operations/tickets';
import { subjectOf, theUser, ticketNotice, type Card } from './ticket';

/** Something on the board that the user should see to. */
export interface BoardNotice {
  desk?: string | null;
  title: string;
  detail?: string;
  /** The one ticket that it is about, if there is one. */
  about?: Card;
  /** It holds that ticket up until the user replies. */
  isRepliable?: true;
  /** What the user can do about it in one click. `reason` is what they typed with it. */
  button?: { label: string; act: (reason?: string) => unknown };
}

export const noticeGroup = 'board';
export const maxShown = 20;

/** What an office would show of the tickets that were handed back, under the ids that it would give. */
export function handedBackNeeds(folder: string): Need[] {
  const tickets = new Board(folder).cards();
  return handedBack(tickets, indexById(tickets), folder)
    .slice(0, maxShown)
    .map((notice) => needOf(noticeGroup, noticeOf(notice)));
}

/** The tickets that the team has handed back, to review or to unblock. */
export function handedBack(
  tickets: readonly Card[],
  lookUp: Lookup,
  folder: string,
): BoardNotice[] {
  return tickets.flatMap((ticket): BoardNotice[] => {
    const { title, owner: desk, status, started, waitingOn, blockedUntil, parked } = ticket;
    if (parked) return [];
    if (status === 'review' && started !== undefined) {
      const button = updating(folder, ticket, t('Mark Done'), { status: 'done' });
      const heading = t('"{0}" is ready for your review.', title);
      return [{ desk, title: heading, detail: ticket.summary, about: ticket, button }];
    }
    // What the user blocked is listed with their tickets, and is no news to them.
    if (status !== 'blocked' || waitingOn !== theUser || blockedUntil === 'resumed') return [];
    return blockOf(ticket, lookUp)?.on.includes(theUser) ? [blockedNotice(ticket, folder)] : [];
  });
}

function blockedNotice(ticket: Card, folder: string): BoardNotice {
  const act = (text?: string): unknown =>
    perform(replyToTicket, { id: ticket.file, text }, { folder, caller: user });
  return {
    desk: ticket.owner,
    title: t('"{0}" is blocked, and waits for you.', ticket.title),
    detail: ticket.blockedReason,
    about: ticket,
    isRepliable: true,
    button: { label: t('Resume'), act },
  };
}

export function updating(
  folder: string,
  { file }: Card,
  label: string,
  change: { status: string } | { owner: string },
): BoardNotice['button'] {
  const act = (note?: string): unknown =>
    perform(updateTicket, { id: file, ...change, note }, { folder, caller: user });
  return { label, act };
}

export function noticeOf({ desk, title, detail, about, isRepliable, button }: BoardNotice): Notice {
  const choices = button && [
    { id: 'remedy', label: button.label, approves: true, isOneOff: true, act: button.act },
    { id: 'dismiss', label: t('Dismiss'), approves: false, isOneOff: true },
  ];
  return {
    key: [title, detail, about?.id, about?.started].join('\n'),
    kind: isRepliable ? 'question' : 'notice',
    desk: desk ?? '',
    title,
    action: detail,
    tool: ticketNotice,
    input: about ? { id: about.id, title: about.title, reason: about.blockedReason } : {},
    subject: about && subjectOf(about),
    isRepliable,
    choices,
  };
}

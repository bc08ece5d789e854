import { t } from '@vscode/l10n';
import { perform, user } from '../../../core/operation';
import { updateTicket } from '../operations/tickets';
import type { Agenda } from '../agenda';
import { describeCycle, findCycles, indexById } from '../holds';
import { theUser, type Card } from '../ticket';
import { chiefOf, nearMatch } from '../../../core/team/names';
import type { Team } from '../../../core/team/team';
import type { Concern } from './concerns';

type Remedy = NonNullable<Concern['remedy']>;

/** The tickets that the team has worked on and handed back. */
export function handedBack(tickets: readonly Card[], { folder }: Team): Concern[] {
  return tickets.flatMap((ticket): Concern[] => {
    const { title, owner: desk, status, started, waitingOn, blockedReason: detail } = ticket;
    if (started === undefined || ticket.parked) return [];
    if (status === 'review') {
      const remedy = updating(folder, ticket, t('Mark Done'), { status: 'done' });
      return [{ desk, title: t('"{0}" is ready for your review.', title), remedy }];
    }
    if (status !== 'blocked' || waitingOn !== theUser) return [];
    const remedy = updating(folder, ticket, t('Try Again'), { status: 'open' });
    return [{ desk, title: t('"{0}" is blocked, and waits for you.', title), detail, remedy }];
  });
}

/** What keeps tickets from starting although the team is started. */
export function obstacles(tickets: readonly Card[], agenda: Agenda<Card>, team: Team): Concern[] {
  const concerns: Concern[] = [];
  for (const cycle of new Set(findCycles(tickets, indexById(tickets)).values())) {
    concerns.push({ title: describeCycle(cycle) });
  }
  const problems = tickets.flatMap(({ problem }) => problem ?? []);
  if (problems.length > 0) {
    concerns.push({ title: t('Some tickets cannot be read.'), detail: firstOf(problems) });
  }
  if (agenda.unowned.length > 0 && !chiefOf(team)) {
    concerns.push({ title: t('Some tickets have no owner, and there is no chief to route them.') });
  }
  // An owner who is nothing like a desk is a person, and is left alone.
  const names = team.desks.map(({ name }) => name);
  for (const ticket of agenda.strays) {
    const owner = nearMatch(ticket.owner ?? '', names);
    if (owner === undefined) continue;
    concerns.push({
      title: t('There is no desk "{0}". Did you mean "{1}"?', ticket.owner ?? '', owner),
      detail: ticket.file,
      remedy: updating(team.folder, ticket, t('Give It to {0}', owner), { owner }),
    });
  }
  return concerns;
}

export function firstOf(lines: readonly string[]): string {
  return [...lines.slice(0, 10), ...(lines.length > 10 ? ['…'] : [])].join('\n');
}

function updating(
  folder: string,
  { file }: Card,
  label: string,
  change: { status: string } | { owner: string },
): Remedy {
  const apply = (note?: string): unknown =>
    perform(updateTicket, { id: file, ...change, note }, { folder, caller: user });
  return { label, apply };
}

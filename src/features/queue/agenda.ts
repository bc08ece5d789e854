import { t } from '@vscode/l10n';
import { firstFew } from '../../base/excerpt';
import { groupBy } from '../../base/groups';
import { chiefOf, findDesk } from '../../core/team/names';
import type { Team } from '../../core/team/team';
import { byUrgency, indexById } from './blocks';
import { isElsewhere } from './computer';
import { indexChildren, isDue } from './goals';
import { theUser, type Card } from './ticket';

/** What a started team has to do. Each list has its most urgent ticket first. */
export interface Agenda<T extends Card> {
  /** By desk: the tickets that it had begun, then those that are ready. */
  work: Map<string, T[]>;
  /** Ready, with no owner: for the chief to route. */
  unowned: T[];
  /** Ready, with an owner who is neither a desk nor the user. */
  strays: T[];
}

export function agendaOf<T extends Card>(tickets: readonly T[], team: Team): Agenda<T> {
  const lookUp = indexById(tickets);
  const childrenOf = indexChildren(tickets, lookUp);
  const isBegun = ({ status }: T): boolean => status === 'doing';
  const due = tickets
    .filter((ticket) => isDue(ticket, lookUp, childrenOf))
    .sort((a, b) => Number(isBegun(b)) - Number(isBegun(a)) || byUrgency(a, b));

  const agenda: Agenda<T> = { work: new Map(), unowned: [], strays: [] };
  // One desk may be written in two ways, as `legal` and as `app/legal`.
  const ownerOf = ({ owner }: T): string => (owner && (findDesk(team, owner)?.name ?? owner)) ?? '';
  for (const [owner, owned] of groupBy(due, ownerOf)) {
    const ready = owned.filter((ticket) => !isBegun(ticket));
    // Also where a desk bears that name.
    if (owner === theUser) continue;
    if (findDesk(team, owner)) agenda.work.set(owner, owned);
    else if (owner === '') agenda.unowned = ready;
    else agenda.strays = agenda.strays.concat(ready);
  }
  return agenda;
}

/** What starting the team would set going, a line for each desk. */
export function describeStart(tickets: readonly Card[], team: Team): string {
  const { work, unowned } = agendaOf(tickets, team);
  const chief = chiefOf(team)?.name;
  const titles = (some: readonly Card[]): string => {
    const all = some.map(({ title }) => title);
    return firstFew(all, 3).join(', ');
  };
  const isHere = (ticket: Card): boolean => !isElsewhere(team.folder, ticket);
  const lines = [...work].flatMap(([desk, owned]) =>
    owned.some(isHere) ? `${desk}: ${titles(owned.filter(isHere))}` : [],
  );
  if (chief !== undefined && unowned.length > 0) {
    lines.push(t('{0} routes: {1}', chief, titles(unowned)));
  }
  return lines.join('\n');
}

import { t } from '@vscode/l10n';
import type { Needs } from '../../../core/needs/needs';
import type { Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { configFault } from '../../../core/team/config';
import { chiefOf, findDesk, nearMatch } from '../../../core/team/names';
import type { Team } from '../../../core/team/team';
import {
  handedBack,
  maxShown,
  noticeGroup,
  noticeOf,
  updating,
  type BoardNotice,
} from '../board-notice';
import type { Agenda } from '../agenda';
import { describeCycle, findCycles, indexById } from '../blocks';
import { firstOf } from '../labels';
import type { LiveBoard } from '../live-board';
import { waitIn, type TicketEvent, type Trouble } from '../machine/state';
import type { Card } from '../ticket';
import type { Tickets, Tracked } from './tickets';

/** Keeps "Needs you" in step with the board: a notice leaves by itself once its cause has. */
export class QueueNotices {
  private readonly shown: Notices;

  constructor(needs: Needs) {
    this.shown = needs.notices(noticeGroup);
  }

  show(notices: readonly BoardNotice[]): void {
    const wanted = notices.map(noticeOf);
    const raised = wanted.filter(({ key }) => this.shown.has(key));
    this.shown.show(raised);
    const listed = this.shown.waiting.length;
    const fresh = wanted.filter(({ key }) => !this.shown.has(key));
    this.shown.show([...raised, ...fresh.slice(0, Math.max(0, maxShown - listed))]);
  }
}

export function noticesOn(
  { team, lifetime, folder }: Office,
  board: LiveBoard,
  tickets: Tickets,
  agenda: Agenda<Card>,
): BoardNotice[] {
  const { problem, tickets: cards } = board;
  const returned = handedBack(cards, board.lookUp, folder);
  if (!lifetime.isStarted) return returned;
  const isTold = problem === undefined || problem === configFault(folder);
  return [
    ...(isTold ? [] : [{ title: problem }]),
    // A desk that has left the team has a notice of its own.
    ...troubles(tickets).filter(({ desk }) => !desk || findDesk(team, desk)),
    ...waits(tickets, agenda),
    ...obstacles(cards, agenda, team),
    ...returned,
  ];
}

function troubles(tickets: Tickets): BoardNotice[] {
  const byDesk = new Map<string | undefined, { trouble: Trouble; reasons: Set<string> }>();
  for (const { state } of tickets.all()) {
    const { trouble } = state;
    if (!trouble) continue;
    const known = byDesk.get(trouble.desk) ?? { trouble, reasons: new Set<string>() };
    byDesk.set(trouble.desk, known);
    known.reasons.add(trouble.reason);
  }
  return Array.from(byDesk.values(), ({ trouble: { cause, desk }, reasons }) => {
    const troubled = (): Tracked[] =>
      tickets.all().filter(({ state }) => state.trouble && state.trouble.desk === desk);
    const act = (): void => reportAll(tickets, troubled(), { type: 'retry' });
    const titles = {
      error: t('Some tickets could not be started.'),
      failed: t('{0} failed, so its tickets wait.', desk ?? ''),
      stopped: t('{0} was stopped, so its tickets wait.', desk ?? ''),
    };
    const label = cause === 'stopped' ? t('Go On') : t('Try Again');
    return { desk, title: titles[cause], detail: firstOf([...reasons]), button: { label, act } };
  });
}

/** The tickets that would start, but for the user's word. */
function waits(tickets: Tickets, { work, unowned }: Agenda<Card>): BoardNotice[] {
  const texts = {
    copy: [t('A copy of a ticket that was begun does not start until it has its own id.')],
    'went-back': [
      t('Tickets that were already worked on are open again, as after a branch switch.'),
      t('Do Them Again'),
    ],
    'claimed-elsewhere': [
      t('Tickets that were begun on another computer are left to it.'),
      t('Do Them Here'),
    ],
    'taken-back': [
      t('Tickets that were moved out of Doing do not start by themselves.'),
      t('Go On'),
    ],
    runaway: [t('Desks keep adding tickets, so the latest have not been started.'), t('Go On')],
  } as const;
  const { context } = tickets;
  const due = [...work.values(), unowned].flat().flatMap(({ file }) => tickets.in(file) ?? []);
  const waitOf = due.map(({ state }) => waitIn(state, context));

  return Object.entries(texts).flatMap(([wait, [title, label]]): BoardNotice[] => {
    const waiting = due.filter((_, at) => waitOf[at] === wait);
    if (waiting.length === 0) return [];
    const names = waiting.map(({ state: { ticket } }) => (label ? ticket.title : ticket.file));
    const files = waiting.map(({ state }) => state.ticket.file);
    const act = (): void =>
      reportAll(
        tickets,
        files.flatMap((file) => tickets.in(file) ?? []),
        { type: 'allow' },
      );
    return [{ title, detail: firstOf(names), button: label ? { label, act } : undefined }];
  });
}

function reportAll(tickets: Tickets, all: readonly Tracked[], event: TicketEvent): void {
  for (const tracked of all) tickets.report(tracked, event);
}

/** What is wrong with the board itself. */
function obstacles(tickets: readonly Card[], agenda: Agenda<Card>, team: Team): BoardNotice[] {
  const notices: BoardNotice[] = [];
  for (const cycle of new Set(findCycles(tickets, indexById(tickets)).values())) {
    notices.push({ title: describeCycle(cycle) });
  }
  const problems = tickets.flatMap(({ problem }) => problem ?? []);
  if (problems.length > 0) {
    notices.push({ title: t('Some tickets cannot be read.'), detail: firstOf(problems) });
  }
  if (agenda.unowned.length > 0 && !chiefOf(team)) {
    notices.push({ title: t('Some tickets have no owner, and there is no chief to route them.') });
  }
  // An owner who is nothing like a desk is a person, and is left alone.
  const names = team.desks.map(({ name }) => name);
  for (const ticket of agenda.strays) {
    const owner = nearMatch(ticket.owner ?? '', names);
    if (owner === undefined) continue;
    notices.push({
      title: t('There is no desk "{0}". Did you mean "{1}"?', ticket.owner ?? '', owner),
      detail: ticket.file,
      button: updating(team.folder, ticket, t('Give It to {0}', owner), { owner }),
    });
  }
  return notices;
}

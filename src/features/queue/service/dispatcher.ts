import { isDeepStrictEqual } from 'node:util';
import type { Office } from '../../../core/office/office';
import { agendaOf, type Agenda } from '../agenda';
import { handedBack } from '../board-notice';
import type { LiveBoard } from '../live-board';
import { canStart, type TicketState } from '../machine/state';
import { isHeld, isHeldForGood, subjectOf, type Ticket } from '../ticket';
import { withdrawQuestions } from './questions';
import type { Hearing } from './handouts';
import { Hearings } from './hearings';
import type { Steering } from './steering';
import { conversationOf, routingMessage } from './messages';
import { noticesOn, QueueNotices } from './notices';
import type { Tickets, Tracked } from './tickets';

const routedAtOnce = 20;
const lookAtHeldMs = 1000;

/** While the team is started, gives each free desk its most urgent ticket. */
export function dispatch(
  office: Office,
  board: LiveBoard,
  tickets: Tickets,
  steering: Steering,
): void {
  const { roster, lifetime } = office;
  const notices = new QueueNotices(office.needs);
  const hearings = new Hearings(office, board, tickets, reconsider);
  /** Desks that someone has shown a use for, so that trouble with them is tried again. */
  const wanted = new Set<string>();
  let agenda: Agenda<Ticket> | undefined;
  let unheard: Hearing[] = [];
  let isScheduled = false;
  let holdTimer: NodeJS.Timeout | undefined;

  function schedule(): void {
    if (isScheduled) return;
    isScheduled = true;
    setImmediate(() => later(takeNextSteps));
  }

  function reconsider(): void {
    agenda = undefined;
    schedule();
  }

  function later(task: () => Promise<void>): void {
    if (!lifetime.isClosing) tickets.inTurn(task).catch(console.error);
  }

  async function takeNextSteps(): Promise<void> {
    isScheduled = false;
    for (const { name, status } of roster.all()) if (status.state === 'starting') wanted.add(name);
    await retry(({ trouble }) => wanted.has(trouble?.desk ?? ''));
    wanted.clear();
    await steering.look();
    if (!agenda) {
      agenda = agendaOf(board.tickets, office.team);
      unheard = hearings.due();
      if (board.problem === undefined) withdrawQuestions(office, tickets);
      notices.show(noticesOn(office, board, tickets, agenda));
    }
    if (tickets.context.isStarted) await assign(agenda);
  }

  async function assign({ work, unowned }: Agenda<Ticket>): Promise<void> {
    const { context } = tickets;
    const asksUser = (ticket: Ticket): boolean =>
      office.exchanges.isWaitingForUser(subjectOf(ticket));
    const deskTakenBy = ({ state }: Tracked): string | undefined => {
      const desk = state.run?.desk ?? state.routedBy;
      return desk !== undefined && !asksUser(state.ticket) ? desk : state.trouble?.desk;
    };
    const taken = new Set(tickets.all().map(deskTakenBy));
    const isFree = (desk: string): boolean => !taken.has(desk) && isResting(office, desk);
    function* startable(due: readonly Ticket[], most: number): Generator<Tracked> {
      for (const { file } of due) {
        const tracked = tickets.in(file);
        if (!tracked || !canStart(tracked.state, context)) continue;
        if (isHeldForGood(tracked.state.ticket)) continue;
        if (isHeld(tracked.state.ticket, context.now)) {
          // The end of a hold is no event.
          clearTimeout(holdTimer);
          holdTimer = setTimeout(schedule, lookAtHeldMs).unref();
          continue;
        }
        if (asksUser(tracked.state.ticket) || hearings.concerns(tracked.state.ticket)) continue;
        yield tracked;
        if (--most === 0) return;
      }
    }

    // Hearing and routing come first: they are quick, and others wait for them.
    for (const hearing of unheard) {
      const { desk, conversation, subject, isCutShort } = hearing;
      const own = (work.get(desk) ?? []).filter(
        (ticket) => conversationOf(ticket) === conversation,
      );
      // A ticket that is about to be resumed takes the news along.
      const isTakenAlong = !isCutShort && [...startable(own, 1)].length > 0;
      const isParked =
        conversation !== undefined &&
        subject !== undefined &&
        office.exchanges.isWaitingForUser(subject);
      if (isTakenAlong || isParked || !isFree(desk)) continue;
      unheard = unheard.filter((other) => other !== hearing);
      taken.add(desk);
      await hearings.begin(hearing);
    }
    const { chief } = context;
    if (chief !== undefined && isFree(chief))
      await route(chief, [...startable(unowned, routedAtOnce)]);
    for (const [desk, due] of work) {
      const [next] = isFree(desk) ? startable(due, 1) : [];
      if (next) await tickets.apply(next, { type: 'start', desk });
    }
  }

  async function route(chief: string, batch: readonly Tracked[]): Promise<void> {
    if (batch.length === 0) return;
    for (const tracked of batch) await tickets.apply(tracked, { type: 'route', desk: chief });
    const message = routingMessage(batch.map(({ state }) => state.ticket));
    const tell = (): void =>
      void tickets.tell(chief, message, (outcome) => {
        for (const tracked of batch) tickets.report(tracked, { type: 'routing-ended', outcome });
      });
    const clearance = lifetime.clearance();
    if (clearance) clearance.then(tell, console.error);
    else tell();
  }

  async function retry(mayBeOver: (state: TicketState) => boolean): Promise<void> {
    const troubled = tickets.all().filter(({ state }) => state.trouble && mayBeOver(state));
    for (const tracked of troubled) await tickets.apply(tracked, { type: 'retry' });
  }

  async function lookAtAll(): Promise<void> {
    const { context } = tickets;
    for (const tracked of tickets.all()) await tickets.apply(tracked, { type: 'found' }, context);
  }

  const retryFailed = (): void => {
    later(() => retry(({ trouble }) => trouble?.cause === 'failed'));
    reconsider();
  };
  tickets.on('change', reconsider);
  tickets.on('edited', ({ status, owner }, context) => {
    const desk = owner === null ? context.chief : context.deskOf(owner);
    if (status === 'open' && desk) wanted.add(desk);
  });
  board.on('tickets', reconsider).on('other', reconsider);
  office.on('team', (team, before) => {
    if (!isDeepStrictEqual(team, before)) retryFailed();
  });
  office.on('trust', () => {
    later(lookAtAll);
    retryFailed();
  });
  roster.on('change', schedule);
  roster.on('finished', ({ name }, _work, { ok }) => {
    reconsider();
    if (ok) later(() => retry(({ trouble }) => trouble?.desk === name));
  });
  lifetime.on('stopped', reconsider).on('started', () => {
    board.rescan();
    later(lookAtAll);
    reconsider();
  });
  // At once, since the office may have been opened just to answer one of them.
  notices.show(handedBack(board.tickets, board.lookUp, office.folder));
  // Not before every feature has put its guards in place.
  setImmediate(() => later(lookAtAll));
  reconsider();
}

function isResting({ roster }: Office, name: string): boolean {
  const desk = roster.find(name);
  if (!desk) return true;
  const { state, queued } = desk.status;
  return ['asleep', 'idle', 'failed', 'not-signed-in'].includes(state) && queued === 0;
}

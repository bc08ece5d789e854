import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import { agendaOf, type Agenda } from '../agenda';
import { isFinished } from '../holds';
import { handToUser } from '../lifecycle';
import type { LiveBoard, TicketChange } from '../live-board';
import { Memory } from '../memory';
import { identityOf, type Card, type Ticket } from '../ticket';
import { configFault } from '../../../core/team/config';
import { chiefOf } from '../../../core/team/names';
import type { Office } from '../../../core/office/office';
import type { Checks } from './checks';
import { Concerns, type Concern } from './concerns';
import { Errand, type Setback } from './errand';
import { firstOf, handedBack, obstacles } from './ticket-concerns';

const routedAtOnce = 20;
const maxStarts = 8;
const retryAfterMs = 15_000;

/** While the team is started, gives each free desk its most urgent ticket. */
export class Dispatcher {
  private readonly errands = new Map<string, Errand>();
  /** Desks that failed or were stopped. They get no ticket until someone has a use for them again. */
  private readonly benched = new Map<string, Setback>();
  /** Why a ticket could not be started, such as a read-only file; by file. */
  private readonly faults = new Map<string, string>();
  private readonly starts = new Map<string, number>();
  /** Every ticket that was ever claimed here, to notice a file that goes back to before that. */
  private readonly begun: Memory;
  private readonly concerns: Concerns;
  private agenda?: Agenda<Ticket>;
  private isScheduled = false;

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly checks: Checks,
  ) {
    const { roster, lifetime } = office;
    this.begun = new Memory(office.state, 'begun-tickets');
    this.concerns = new Concerns(office.needs);
    board.on('tickets', (changes) => this.take(changes)).on('other', () => this.reconsider());
    checks.on('settled', () => this.schedule());
    office.on('team', () => this.reconsider());
    roster.on('change', () => {
      for (const { name, status } of roster.all())
        if (status.state === 'starting') this.recall(name);
      this.schedule();
    });
    roster.on('finished', ({ name }, _work, { ok }) => ok && this.recall(name));
    lifetime.on('stopped', () => this.reconsider());
    lifetime.on('started', () => {
      this.benched.clear();
      board.rescan();
      this.reconsider();
    });
    this.reconsider();
  }

  errandOf(desk: string): Errand | undefined {
    return this.errands.get(desk);
  }

  changedBy(desk: string, ticket: Card): void {
    const errand = this.errands.get(desk);
    if (errand?.ticket?.id === ticket.id) errand.isPassedOn = true;
  }

  private take(changes: readonly TicketChange[]): void {
    for (const { file, after } of changes) {
      this.faults.delete(file);
      if (after && isFinished(after)) this.starts.delete(identityOf(after));
      const desk = after && (after.owner ?? chiefOf(this.office.team)?.name);
      if (desk && after.status === 'open') this.recall(desk);
    }
    this.reconsider();
  }

  private recall(desk: string): void {
    if (this.benched.delete(desk)) this.reconsider();
  }

  private reconsider(): void {
    this.agenda = undefined;
    this.schedule();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (this.office.lifetime.isClosing) return;
      const agenda = this.agenda ?? this.plan();
      if (this.office.lifetime.isStarted) this.assign(agenda);
    });
  }

  private plan(): Agenda<Ticket> {
    const { team, lifetime } = this.office;
    const { tickets } = this.board;
    const agenda = (this.agenda = agendaOf(tickets, team));
    // A queue that cannot be read shows no tickets, but has lost none.
    if (this.board.problem === undefined)
      for (const errand of this.errands.values()) errand.review();
    this.concerns.show([
      ...(lifetime.isStarted
        ? [...this.hindrances(agenda), ...obstacles(tickets, agenda, team)]
        : []),
      ...handedBack(tickets, team),
    ]);
    return agenda;
  }

  private assign({ work, unowned }: Agenda<Ticket>): void {
    const chief = chiefOf(this.office.team)?.name;
    const inHand = new Set([...this.errands.values()].map(({ ticket }) => ticket?.file));
    const canStart = (ticket: Ticket): boolean =>
      !inHand.has(ticket.file) &&
      !this.faults.has(ticket.file) &&
      !this.isRolledBack(ticket) &&
      !this.isCopy(ticket) &&
      !this.checks.isUnderWay(ticket);

    // Routing comes first: it is quick, and others wait for it.
    const batch =
      chief !== undefined && this.isFree(chief)
        ? unowned.filter(canStart).slice(0, routedAtOnce)
        : [];
    if (chief !== undefined && batch.length > 0)
      void this.run(chief, batch, (errand) => errand.route(batch));
    for (const [desk, tickets] of work) {
      const ticket = this.isFree(desk) ? tickets.find(canStart) : undefined;
      if (ticket) void this.run(desk, [ticket], (errand) => this.begin(errand, ticket));
    }
  }

  private isFree(name: string): boolean {
    const status = this.office.roster.all().find((desk) => desk.name === name)?.status;
    const isResting =
      !status || ['asleep', 'idle', 'failed', 'not-signed-in'].includes(status.state);
    return isResting && !status?.queued && !this.errands.has(name) && !this.benched.has(name);
  }

  private isRolledBack(ticket: Ticket): boolean {
    return (
      ticket.started === undefined &&
      ticket.status !== 'doing' &&
      this.begun.has(identityOf(ticket))
    );
  }

  /** A ticket that was copied after its work began, as to make the next one from it. */
  private isCopy(ticket: Ticket): boolean {
    const { id, file, started } = ticket;
    if (started === undefined || this.begun.has(identityOf(ticket))) return false;
    return this.board.tickets.some(
      (other) => other.id === id && other.started === started && other.file !== file,
    );
  }

  /** Desks that pass a ticket round, or put it back each time, would otherwise never stop. */
  private async begin(errand: Errand, ticket: Ticket): Promise<Setback | undefined> {
    const identity = identityOf(ticket);
    const count = (this.starts.get(identity) ?? 0) + 1;
    this.starts.set(identity, count);
    if (count <= maxStarts) return errand.workOn(ticket, () => this.begun.add(identity));
    this.starts.delete(identity);
    const why = t('It was started {0} times without being finished.', maxStarts);
    await this.board.change(ticket, (current) => handToUser(current, why, Date.now()));
    return undefined;
  }

  private async run(
    name: string,
    tickets: readonly Ticket[],
    job: (errand: Errand) => Promise<Setback | undefined>,
  ): Promise<void> {
    const errand = new Errand(this.office.roster.desk(name), this.office, this.board, this.checks);
    this.errands.set(name, errand);
    try {
      const setback = await job(errand);
      if (setback) this.benched.set(name, setback);
    } catch (error) {
      for (const ticket of tickets) this.putOff(ticket, error, errand.isBegun);
    }
    this.errands.delete(name);
    this.reconsider();
  }

  private putOff(ticket: Ticket, error: unknown, hasCost: boolean): void {
    this.faults.set(ticket.file, messageOf(error));
    // If it failed only because the file had changed, reading it again lifts the fault.
    this.board.refresh([ticket.file]);
    // Only what costs nothing is tried again by itself.
    if (hasCost) return;
    this.starts.delete(identityOf(ticket));
    setTimeout(() => {
      if (this.faults.delete(ticket.file)) this.schedule();
    }, retryAfterMs).unref();
  }

  private hindrances({ work, unowned }: Agenda<Ticket>): Concern[] {
    const { problem } = this.board;
    const isTold = problem === undefined || problem === configFault(this.office.folder);
    const concerns: Concern[] = isTold ? [] : [{ title: problem }];
    if (this.faults.size > 0) {
      concerns.push({
        title: t('Some tickets could not be started.'),
        detail: firstOf([...this.faults.values()]),
        remedy: {
          label: t('Try Again'),
          apply: () => {
            this.faults.clear();
            this.reconsider();
          },
        },
      });
    }
    for (const [desk, { cause, reason }] of this.benched) {
      if (cause !== 'failed') continue;
      const remedy = { label: t('Try Again'), apply: () => this.recall(desk) };
      concerns.push({
        desk,
        title: t('{0} failed, so its tickets wait.', desk),
        detail: reason,
        remedy,
      });
    }

    const due = [...work.values(), unowned].flat();
    const copies = due.filter((ticket) => this.isCopy(ticket)).map(({ file }) => file);
    if (copies.length > 0) {
      const title = t('A copy of a ticket that was begun does not start until it has its own id.');
      concerns.push({ title, detail: firstOf(copies) });
    }
    const rolledBack = due.filter((ticket) => this.isRolledBack(ticket));
    if (rolledBack.length === 0) return concerns;
    const startAgain = (): void => {
      this.begun.forget(rolledBack.map(identityOf));
      this.reconsider();
    };
    return concerns.concat({
      title: t('Tickets that were already worked on are open again, as after a branch switch.'),
      detail: firstOf(rolledBack.map(({ title }) => title)),
      remedy: { label: t('Do Them Again'), apply: startAgain },
    });
  }
}

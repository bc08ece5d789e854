import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import { messageOf, Refusal } from '../../../base/errors';
import { Turns } from '../../../base/turns';
import type { Message, Outcome, Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import type { OfficeCall } from '../../../core/office/operation-registry';
import { chiefOf, findDesk } from '../../../core/team/names';
import { Board } from '../board';
import { computerId } from '../computer';
import { recordFinish } from '../finishes';
import type { Isolation } from '../isolation';
import type { LiveBoard } from '../live-board';
import { advance } from '../machine/advance';
import {
  firstState,
  type CheckVerdict,
  type Context,
  type Effect,
  type TicketEvent,
  type TicketState,
} from '../machine/state';
import type { HandoffLines } from '../operations/tickets';
import { identityOf, subjectOf, type Ticket } from '../ticket';
import { isClosed } from '../vocabulary';
import type { Decide } from '../write';
import { checkRunner, type CheckRunner } from './checks';
import { watchDirectEdits, type Writer } from './direct-edits';
import { Handouts } from './handouts';
import { TicketRecords } from './records';
import { RunawayMeter } from './runaway';
import { TermsKeeper } from './terms';
import { TicketTurns } from './ticket-turns';

/** One ticket's state, with the things under way that its effects have begun. */
export interface Tracked {
  state: TicketState;
  turn?: { desk: string; work: Work };
  check?: { stop: AbortController; verdict: Promise<CheckVerdict> };
  retry?: NodeJS.Timeout;
}

interface TicketsEvents {
  change: [];
  /** Someone other than the office has added or changed a ticket. */
  edited: [ticket: Ticket, context: Context];
  /** A desk is being given the ticket as it is now. */
  told: [tracked: Tracked, desk: string];
}

const hourMs = 3_600_000;

/**
 * Runs the state machine of every ticket: it turns changes of files into events, and carries out
 * the effects. All of that happens inside `inTurn`, so no event meets a write that is half done.
 */
export class Tickets extends EventEmitter<TicketsEvents> {
  /** Set by the feature that gives tickets worktrees. */
  isolation?: Isolation;
  /** Set by the feature that keeps handoffs. Takes the lines that a desk gives as it finishes. */
  remember?: (lines: HandoffLines, call: OfficeCall) => Promise<void>;
  readonly handouts: Handouts;
  readonly writersOf: (file: string) => Writer[];
  readonly runaway = new RunawayMeter(
    (subject) =>
      this.all().find(({ state }) => subjectOf(state.ticket) === subject)?.state.record.depth ?? 0,
  );

  private readonly byFile = new Map<string, Tracked>();
  private readonly changedFiles = new Set<string>();
  private readonly records: TicketRecords;
  private readonly runCheck: CheckRunner;
  private readonly turns = new Turns();
  private computer?: string;
  private readonly terms: TermsKeeper;
  private readonly deskTurns: TicketTurns;

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
  ) {
    super();
    this.records = new TicketRecords(office.state);
    this.runCheck = checkRunner(office, () => this.isolation);
    this.handouts = new Handouts(office, board);
    this.writersOf = watchDirectEdits(office);
    this.terms = new TermsKeeper(office, board, this.writersOf);
    this.deskTurns = new TicketTurns(office, board, this);
    for (const ticket of board.tickets) this.track(ticket);
    board.on('tickets', (changes) => {
      for (const { file } of changes) this.changedFiles.add(file);
    });
  }

  get context(): Context {
    const { team, lifetime, roster, folder } = this.office;
    const computer = (): string => (this.computer ??= computerId(folder));
    return {
      now: Date.now(),
      // Made only when first needed, so that an office opens on a full disk.
      get computer() {
        return computer();
      },
      isStarted: lifetime.isStarted && !lifetime.isClosing && this.board.problem === undefined,
      chief: chiefOf(team)?.name,
      isTrusted: this.office.trust.trusted,
      lookUp: this.board.lookUp,
      childrenOf: this.board.childrenOf,
      deskOf: (owner) => findDesk(team, owner ?? '')?.name,
      isAtWork: (desk) => roster.find(desk)?.work !== undefined,
      hasWorktree: (ticket) => this.isolation?.has(ticket) === true,
    };
  }

  all(): Tracked[] {
    return [...this.byFile.values()];
  }

  in(file: string): Tracked | undefined {
    return this.byFile.get(file);
  }

  /** Runs `task` after all earlier ones, once every change to the board has been taken in. */
  inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    return this.turns.take(() => this.catchUp().then(task));
  }

  /** Reports an event from outside a turn, with the ticket's file read afresh first. */
  report(tracked: Tracked, event: TicketEvent): void {
    this.inTurn(async () => {
      await this.reread(tracked.state.ticket.file);
      await this.apply(tracked, event);
    }).catch(console.error);
  }

  async reread(file: string): Promise<Tracked | undefined> {
    this.board.refresh([file]);
    await this.catchUp();
    return this.byFile.get(file);
  }

  async apply(tracked: Tracked, event: TicketEvent, context = this.context): Promise<void> {
    const before = tracked.state;
    const { state, effects } = advance(before, event, context);
    tracked.state = state;
    const isMoved = state.ticket.file !== before.ticket.file;
    if (isMoved || (state.isRemoved && !state.run)) this.forget(tracked, before.ticket.file);
    if (isMoved) this.byFile.set(state.ticket.file, tracked);
    if (isMoved || state.record !== before.record) this.records.save(state.ticket, state.record);
    if (!state.trouble) clearTimeout(tracked.retry);
    this.emit('change');
    const isEdit = event.type === 'file' || event.type === 'found' || event.type === 'added';
    if (isEdit && !state.isRemoved) this.emit('edited', state.ticket, context);
    for (const effect of effects) await this.carryOut(tracked, effect);
  }

  /** Makes a change that a desk, or someone else, has asked for. */
  async edit(tracked: Tracked, by: string | undefined, decide: Decide): Promise<void> {
    const ticket = await this.change(tracked, decide);
    await this.apply(tracked, { type: 'file', ticket, by });
  }

  /** Gives a desk a message. One that it cannot take has failed. */
  tell(desk: string, message: Message, onEnd: (outcome: Outcome) => void): Work | undefined {
    // The team may have been stopped while the message was being put together.
    if (!this.context.isStarted) {
      onEnd({ ok: false, cause: 'closed', reason: '' });
      return undefined;
    }
    try {
      const work = this.office.roster.desk(desk).deliver(message);
      void work.outcome.then(onEnd);
      return work;
    } catch (error) {
      onEnd({ ok: false, cause: 'failed', reason: messageOf(error) });
      return undefined;
    }
  }

  private async carryOut(tracked: Tracked, effect: Effect): Promise<void> {
    const { state, turn, check } = tracked;
    switch (effect.type) {
      case 'write':
        return this.write(tracked, effect);
      case 'tell':
        return this.deskTurns.begin(tracked, effect);
      case 'stop-turn': {
        const why = t('The ticket was paused, moved, removed or given to another desk.');
        if (turn && !turn.work.isOver)
          void this.office.roster.desk(turn.desk).cancel(turn.work, why);
        return;
      }
      case 'run-check':
        this.beginCheck(tracked, effect.command);
        return;
      case 'stop-check':
        tracked.check = undefined;
        check?.stop.abort(new Refusal(t('{0} was changed while its check ran.', state.ticket.id)));
        return;
      case 'retry-later':
        clearTimeout(tracked.retry);
        tracked.retry = setTimeout(() => this.report(tracked, { type: 'retry' }), effect.afterMs);
        tracked.retry.unref();
    }
  }

  private async write(
    tracked: Tracked,
    { purpose, change }: Effect & { type: 'write' },
  ): Promise<void> {
    const seen = tracked.state.ticket;
    let event: TicketEvent;
    try {
      let isCurrent = false as boolean;
      const ticket = await this.change(tracked, (current) => {
        isCurrent = isSame(current, seen);
        return isCurrent ? change : undefined;
      });
      event = isCurrent ? { type: 'written', purpose, ticket } : { type: 'file', ticket };
    } catch (error) {
      // If it failed only because the file has changed, taking that in lifts the trouble.
      this.board.refresh([seen.file]);
      event = { type: 'failed', purpose, reason: messageOf(error) };
    }
    await this.apply(tracked, event);
  }

  private async change({ state }: Tracked, decide: Decide): Promise<Ticket> {
    const ticket = await this.board.change(state.ticket, decide);
    // Someone may have put the old text back already, which the board would take for no change.
    this.changedFiles.add(ticket.file);
    return { ...ticket, created: ticket.created ?? state.ticket.created };
  }

  private beginCheck(tracked: Tracked, command: string | undefined): void {
    const stop = new AbortController();
    const end = (event: TicketEvent): Promise<void> =>
      this.inTurn(async () => {
        await this.reread(tracked.state.ticket.file);
        stop.signal.throwIfAborted();
        await this.apply(tracked, event);
      });
    const verdict = this.runCheck(tracked.state.ticket, command, stop.signal)
      .then((verdict) => end({ type: 'check-ended', verdict }).then(() => verdict))
      .catch(async (error: unknown) => {
        const event: TicketEvent = stop.signal.aborted
          ? { type: 'check-ended' }
          : { type: 'failed', purpose: 'record-check', reason: messageOf(error) };
        await this.inTurn(() =>
          tracked.check?.stop === stop ? this.apply(tracked, event) : undefined,
        );
        throw error;
      });
    // Whoever waits for the check hears of a failure, and the user does through the ticket's trouble.
    verdict.catch(() => undefined);
    tracked.check = { stop, verdict };
  }

  private async catchUp(): Promise<void> {
    // A queue that cannot be read shows no tickets, but has lost none.
    if (this.board.problem !== undefined || this.changedFiles.size === 0) return;
    const { context } = this;
    const underWay = this.all().filter(
      ({ state }) => !state.isRemoved && (state.run ?? state.check),
    );
    for (const tracked of underWay) await this.followRename(tracked, context);
    for (const file of this.changedFiles) {
      this.changedFiles.delete(file);
      await this.takeIn(file, context);
    }
  }

  /** A ticket that is being worked on or checked stays the same ticket under a new name. */
  private async followRename(tracked: Tracked, context: Context): Promise<void> {
    const old = tracked.state.ticket;
    this.board.refresh([old.file]);
    if (this.board.ticketIn(old.file)) return;
    const moved = new Board(this.office.folder).lookUp(old.id).find(({ file }) => !this.in(file));
    if (!moved) return;
    this.board.refresh([moved.file]);
    await this.apply(tracked, { type: 'file', ticket: moved }, context);
  }

  private async takeIn(file: string, context: Context): Promise<void> {
    await this.terms.restore(file).catch(console.error);
    const ticket = this.board.ticketIn(file);
    const tracked = this.byFile.get(file);
    if (!tracked) return ticket && this.takeInNew(ticket, context);
    const { ticket: before, run, check, isRemoved } = tracked.state;
    if (ticket && !isRemoved && isSame(ticket, before)) return;
    if (ticket && !(run ?? check) && identityOf(ticket) !== identityOf(before)) {
      return this.takeInNew(ticket, context);
    }
    if (ticket?.status === 'done' && before.status !== 'done')
      recordFinish(this.office.folder, ticket);
    await this.apply(tracked, { type: 'file', ticket }, context);
  }

  private async takeInNew(ticket: Ticket, context: Context): Promise<void> {
    const tracked = this.track(ticket);
    const isNew = tracked.state.record.depth === undefined && !isClosed(ticket);
    const author = isNew ? this.authorOf(ticket, context) : undefined;
    if (!author) return this.apply(tracked, { type: 'found' }, context);
    const { desk, work, isCertain } = author;
    if (work && isCertain) this.handouts.add(ticket, this.office.roster.desk(desk), work);
    await this.apply(tracked, { type: 'added', ...this.runaway.count(work, context.now) }, context);
  }

  /** The desk that has just made this file: with its own tools, whatever the file says, or with the queue's. */
  private authorOf(
    ticket: Ticket,
    context: Context,
  ): (Writer & { isCertain: boolean }) | undefined {
    const writers = this.writersOf(ticket.file);
    const writer = writers.find(({ files }) => files) ?? writers[0];
    // A command may only have pulled it, or may have run while someone else wrote it.
    if (writer) return { ...writer, isCertain: writer.files !== undefined };
    const desk = context.deskOf(ticket.by ?? null);
    const isFresh = ticket.started === undefined && context.now - (ticket.created ?? 0) < hourMs;
    if (desk === undefined || !isFresh) return undefined;
    return {
      desk,
      work: this.office.roster.find(desk)?.work,
      isCertain: true,
    };
  }

  private track(ticket: Ticket): Tracked {
    const tracked = { state: firstState(ticket, this.records.of(ticket)) };
    this.byFile.set(ticket.file, tracked);
    return tracked;
  }

  private forget(tracked: Tracked, file: string): void {
    if (this.byFile.get(file) === tracked) this.byFile.delete(file);
  }
}

/** The board gives a ticket that has no date one of its own. */
function isSame(a: Ticket, b: Ticket): boolean {
  return a === b || isDeepStrictEqual({ ...a, created: 0 }, { ...b, created: 0 });
}

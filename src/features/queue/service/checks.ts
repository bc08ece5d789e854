import { EventEmitter } from 'node:events';
import { t } from '@vscode/l10n';
import { InputError, Refusal } from '../../../base/errors';
import { actorOf, type Finish } from '../operations/tickets';
import { Board } from '../board';
import { runCheck } from '../check';
import { recordFinish } from '../finishes';
import { afterCheck, awaitCheck, finish, handToUser, type Change } from '../lifecycle';
import type { LiveBoard, TicketChange } from '../live-board';
import { Memory } from '../memory';
import { identityOf, rowOf, type Ticket } from '../ticket';
import type { Decide } from '../write';
import type { Office } from '../../../core/office/office';
import type { OfficeCall } from '../../../core/office/switchboard';
import { permitCheck } from './permit';

/** Settles whether tickets are done, by running their checks. */
export class Checks extends EventEmitter<{ settled: [] }> {
  private readonly underWay = new Map<string, Promise<Finish>>();
  private readonly approved: Memory;
  private readonly closing = new AbortController();
  private commandsRunning = 0;

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
  ) {
    super();
    const { lifetime } = office;
    this.approved = new Memory(office.state, 'approved-checks');
    board.on('tickets', (changes) => changes.forEach((change) => this.notice(change)));
    lifetime.stayWhile(() => this.commandsRunning > 0);
    lifetime.onClose(() => this.closing.abort(new Refusal(t('The office was closed.'))));
    lifetime.whileStarted(() => {
      // Not before every feature has put its guards in place.
      const soon = setImmediate(() =>
        board.tickets.forEach((after) => this.notice({ file: after.file, after })),
      );
      return () => clearImmediate(soon);
    });
  }

  /** Whether its check runs, or waits for leave to run. A change of status would void the result. */
  isUnderWay(ticket: Ticket): boolean {
    return this.underWay.has(identityOf(ticket));
  }

  /** Waits out a check that is under way. Whoever began it hears how it went. */
  async waitFor(ticket: Ticket): Promise<void> {
    await this.underWay.get(identityOf(ticket))?.catch(() => undefined);
  }

  finish(reference: string, evidence: string, call: OfficeCall): Promise<Finish> {
    const actor = actorOf(call);
    if (actor.rank !== 'user' && !evidence.trim()) {
      throw new InputError(t('Give the evidence that it is done.'));
    }
    const ticket = new Board(this.office.folder).require(reference);
    const signal = AbortSignal.any([call.signal, this.closing.signal]);
    return this.settle(ticket, signal, (current, { lookUp }) =>
      finish(current, actor, evidence, lookUp, Date.now()),
    );
  }

  /** Runs the check that a ticket awaits, or waits for the one that is under way. */
  async prove(reference: string): Promise<Finish> {
    const ticket = new Board(this.office.folder).require(reference);
    const isDue = ticket.proof === 'pending' || this.isUnderWay(ticket);
    return isDue
      ? this.settle(ticket, this.closing.signal, () => undefined)
      : { ticket: rowOf(ticket) };
  }

  /** Follows tickets that are marked done from outside. */
  private notice({ before, after }: TicketChange): void {
    if (after?.status !== 'done' || this.isUnderWay(after)) return;
    if (before && before.status !== 'done') recordFinish(this.office.folder, after);

    const wasClaimed = before?.status === 'doing';
    const check = after.check ?? (wasClaimed ? before.check : undefined);
    // A result that came with a pull is believed. One that the desk at work typed, or an old one, is not.
    const isAtWork = this.office.roster
      .all()
      .some(({ name, work }) => name === after.owner && work);
    const isBelieved =
      after.proof === 'verified' && after.finished !== before?.finished && !isAtWork;
    const isDue = wasClaimed
      ? !isBelieved
      : after.proof === 'pending' && this.office.lifetime.isStarted;
    if (check === undefined || !isDue) return;
    this.settle(after, this.closing.signal, (current) =>
      awaitCheck(current, check, Date.now()),
    ).catch(console.error);
  }

  /** Makes the first change, and then runs the check if that leaves one to run. */
  private settle(ticket: Ticket, signal: AbortSignal, first: Decide): Promise<Finish> {
    const identity = identityOf(ticket);
    const settling: Promise<Finish> =
      this.underWay.get(identity) ??
      this.board
        .change(ticket, first)
        .then((changed) => this.check(changed, signal))
        .finally(() => {
          for (const [key, each] of this.underWay) if (each === settling) this.underWay.delete(key);
          this.emit('settled');
        });
    this.underWay.set(identity, settling);
    return settling;
  }

  /** Its file may have been renamed meanwhile. */
  private followed(ticket: Ticket): Ticket {
    const found = new Board(this.office.folder).lookUp(ticket.id);
    if (found.some(({ file }) => file === ticket.file)) return ticket;
    const renamed = found.find(({ started }) => started === ticket.started) ?? ticket;
    const settling = this.underWay.get(identityOf(ticket));
    if (settling) this.underWay.set(identityOf(renamed), settling);
    return renamed;
  }

  private async check(ticket: Ticket, signal: AbortSignal): Promise<Finish> {
    const { check: command, checkSeconds: seconds } = ticket;
    if (command === undefined) return { ticket: rowOf(ticket) };
    const record = async (decide: (current: Ticket) => Change): Promise<Finish['ticket']> =>
      rowOf(
        await this.board.change(this.followed(ticket), (current) => {
          const isSame = current.check === command && current.owner === ticket.owner;
          if (isSame && [ticket.status, 'done'].includes(current.status)) return decide(current);
          throw new Refusal(t('{0} was changed while its check ran.', ticket.id));
        }),
      );

    const permit = await permitCheck(this.office, {
      ticket,
      command,
      approved: this.approved,
      signal,
    });
    if ('refusal' in permit) {
      return {
        ticket: await record((current) =>
          handToUser(current, t('Its check was not run. {0}', permit.refusal), Date.now()),
        ),
      };
    }
    this.commandsRunning++;
    try {
      const check = await runCheck({ ...permit, seconds, signal });
      return { check, ticket: await record((current) => afterCheck(current, check, Date.now())) };
    } finally {
      this.commandsRunning--;
    }
  }
}

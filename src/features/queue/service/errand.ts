import { t } from '@vscode/l10n';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Letter, Message, Outcome, Work } from '../../../core/desk/work';
import { afterTurn, firstAttempt } from '../attempt';
import { Refusal } from '../../../base/errors';
import { gist } from '../../../base/excerpt';
import { Board } from '../board';
import { requestOf } from '../edit-ticket';
import { holdOf, isReady } from '../holds';
import { claim, handToUser, markStarted, release, type Change } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { changedText, reminderNote, routeNote, ticketText, routeText, workNote } from '../prompts';
import { identityOf, subjectOf, type Card, type Ticket } from '../ticket';
import { findDesk } from '../../../core/team/names';
import type { Office } from '../../../core/office/office';
import type { Checks } from './checks';

/** Why a desk could not see an errand through: it failed, or the user stopped it. */
export type Setback = Extract<Outcome, { ok: false }>;

/** One thing that the queue has a desk do: work on a ticket, or route some. */
export class Errand {
  /** The ticket that it works on. */
  ticket?: Ticket;
  /** Set once the desk itself has passed its ticket on, so that its turn may end in peace. */
  isPassedOn = false;
  private work?: Work;

  constructor(
    private readonly desk: LiveDesk,
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly checks: Checks,
  ) {}

  /** Whether the desk has been told anything, and so has cost something. */
  get isBegun(): boolean {
    return this.work !== undefined;
  }

  async workOn(found: Ticket, onClaimed: () => void): Promise<Setback | undefined> {
    const { name } = this.desk;
    let ticket = await this.board.change(found, (current, { lookUp }) =>
      this.isInHand(current)
        ? markStarted(current, Date.now())
        : claim(current, found.owner ?? name, lookUp, Date.now()),
    );
    onClaimed();
    let attempt = firstAttempt(ticket);
    let letter = workLetter(ticket, found.status === 'doing' || found.started !== undefined);

    for (;;) {
      this.ticket = ticket;
      const conversation = `ticket:${identityOf(found)}`;
      const outcome = await this.tell({
        ...letter,
        conversation,
        subject: subjectOf(ticket),
      });
      const held = await this.afterAnyCheck(ticket);
      const next = afterTurn(held, outcome.ok ? 'answered' : outcome.cause, attempt);
      if (!held || next.step === 'leave') return undefined;

      const hold = outcome.ok && holdOf(held, new Board(this.office.folder).lookUp);
      if (hold) {
        await this.changeInHand(held, release(hold.why));
        return undefined;
      }
      if (!('attempt' in next)) {
        const change = outcome.ok
          ? handToUser(held, whyUnfinished(name, outcome.text), Date.now(), outcome.text)
          : release(t('Released from {0}. {1}', name, outcome.reason));
        await this.changeInHand(held, change);
        return outcome.ok ? undefined : outcome;
      }
      if (!this.office.lifetime.isStarted) return undefined;
      [ticket, attempt] = [held, next.attempt];
      letter = next.step === 'remind' ? reminderLetter(ticket) : workLetter(ticket, true);
    }
  }

  /** Has the chief give each an owner. It is reminded once; what is left then goes to the user. */
  async route(tickets: readonly Ticket[]): Promise<Setback | undefined> {
    const conversation = `route:${Date.now()}`;
    const isUnrouted = (ticket: Card): boolean =>
      ticket.owner === null && isReady(ticket, new Board(this.office.folder).lookUp);
    let left = tickets;
    for (let round = 0; round < 2 && left.length > 0; round++) {
      const subject = left.length === 1 && left[0] ? subjectOf(left[0]) : undefined;
      const outcome = await this.tell({
        text: routeText(left),
        note: routeNote,
        gist: { occasion: 'routing', items: left.map(headingOf) },
        conversation,
        subject,
        isAside: true,
      });
      if (!outcome.ok) return outcome;
      left = left.flatMap((ticket) => this.reread(ticket) ?? []).filter(isUnrouted);
    }
    const why = t('{0} gave it no owner.', this.desk.name);
    for (const ticket of left) {
      await this.board.change(ticket, (current) =>
        isUnrouted(current) ? handToUser(current, why, Date.now()) : undefined,
      );
    }
    return undefined;
  }

  /** Its ticket as it is now, if that is what `id` means. The id may have come to be repeated. */
  ticketNamed(id: string): Ticket | undefined {
    return this.ticket?.id === id ? this.reread(this.ticket) : undefined;
  }

  /** Refuses once if what the ticket asks for has changed since the desk was told. */
  refuseIfOutdated(current: Ticket): void {
    const { ticket: told, desk } = this;
    if (!told || requestOf(current, desk.name) === requestOf(told, desk.name)) return;
    this.ticket = current;
    throw new Refusal(changedText(current));
  }

  /** Stops the desk if its ticket has been dropped, set aside, removed or given to another. */
  review(): void {
    const { ticket, work } = this;
    if (!ticket || !work || work.isOver || this.isPassedOn) return;
    const isKept = (current?: Ticket): boolean =>
      current !== undefined &&
      (current.problem !== undefined || (!isWithdrawn(current) && this.isOwn(current)));
    if (isKept(this.board.ticketIn(ticket.file)) || isKept(this.reread(ticket))) return;
    void this.desk.cancel(work, t('The ticket was dropped, removed or given to another desk.'));
  }

  private tell(message: Omit<Message, 'from' | 'kind'>): Promise<Outcome> {
    this.work = this.desk.deliver({ ...message, from: 'office', kind: 'task' });
    return this.work.outcome;
  }

  /** The ticket, if it is still this desk's to do once a check that it awaits has run. */
  private async afterAnyCheck(ticket: Ticket): Promise<Ticket | undefined> {
    await this.checks.waitFor(ticket);
    let current = this.reread(ticket);
    if (current?.status === 'done') {
      await this.checks.prove(current.file);
      current = this.reread(ticket);
    }
    return current && this.isInHand(current) ? current : undefined;
  }

  private async changeInHand(ticket: Ticket, change: Change): Promise<void> {
    await this.board.change(ticket, (current) => (this.isInHand(current) ? change : undefined));
  }

  private isOwn({ owner }: Card): boolean {
    return findDesk(this.office.team, owner ?? '')?.name === this.desk.name;
  }

  private isInHand(ticket: Card): boolean {
    return ticket.status === 'doing' && !ticket.parked && this.isOwn(ticket);
  }

  /** As it is on disk, wherever its file has moved to. */
  private reread(ticket: Ticket): Ticket | undefined {
    const found = new Board(this.office.folder).lookUp(ticket.id);
    const current =
      found.length === 1 ? found[0] : found.find((one) => identityOf(one) === identityOf(ticket));
    this.board.refresh([ticket.file, current?.file ?? ticket.file]);
    return current;
  }
}

/** An empty file is parked too, but may be in the middle of a save. */
function isWithdrawn({ status, parked }: Card): boolean {
  return status === 'dropped' || (parked === true && status === 'doing');
}

function workLetter(ticket: Ticket, isResumed: boolean): Omit<Letter, 'from'> {
  const items = [{ ...headingOf(ticket), text: ticket.body, doneWhen: ticket.doneWhen }];
  return {
    text: ticketText(ticket),
    note: workNote(ticket, isResumed),
    gist: { occasion: isResumed ? 'ticket-resumed' : 'ticket', items },
  };
}

function reminderLetter(ticket: Ticket): Omit<Letter, 'from'> {
  const occasion = ticket.checkFailures ? 'check-failed' : 'ticket-unfinished';
  return {
    text: ticketText(ticket),
    note: reminderNote(ticket),
    gist: { occasion, items: [headingOf(ticket)] },
  };
}

function headingOf({ title, file }: Card): { title: string; ticket: string } {
  return { title, ticket: file };
}

/** Its last words are often a question to the user. */
function whyUnfinished(desk: string, lastWords: string): string {
  const why = t('{0} stopped twice without finishing it.', desk);
  return lastWords.trim() ? `${why} ${t('It said: {0}', gist(lastWords, 300))}` : why;
}

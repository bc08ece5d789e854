import { isDeepStrictEqual } from 'node:util';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { goalsAbove, haltOf } from '../blocks';
import { requestOf } from '../edit-ticket';
import type { LiveBoard } from '../live-board';
import { isUnreadable } from '../machine/state';
import { amendmentNote, amendmentText } from '../prompts';
import type { Ticket } from '../ticket';
import { conversationOf, headingOf } from './messages';
import type { Tickets, Tracked } from './tickets';

/** What a ticket and its goals asked for, as its desk has read it and as it was last sent. */
interface Told {
  read: string[];
  sent: string[];
}

/** Lets a desk at work know, at its next step, that its ticket or goal was amended or paused. */
export class Steering {
  private readonly told = new WeakMap<Tracked, Told>();
  /** Work that has itself paused a ticket, and may end its turn in peace. */
  readonly pausers = new WeakSet<Work>();

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly tickets: Tickets,
  ) {
    tickets.on('told', (tracked, desk) => this.markRead(tracked, desk));
    // Work that waits for the user's answer comes back with no new message of its ticket.
    for (const tracked of tickets.all()) {
      const { status, owner } = tracked.state.ticket;
      if (status === 'doing' && owner !== null) this.markRead(tracked, owner);
    }
  }

  /** Call it in turn, after any change to the board or to what the desks are doing. */
  async look(): Promise<void> {
    for (const tracked of this.tickets.all()) {
      const { ticket, run } = tracked.state;
      if (ticket.status !== 'doing' || run?.isPassedOn || run?.step === 'stopping') continue;
      const desk = this.deskOn(ticket);
      if (!haltOf(ticket, this.board.lookUp)) {
        if (desk?.work) this.amend(tracked, desk, desk.work);
      } else if (run?.step === 'working' && !(desk?.work && this.pausers.has(desk.work))) {
        await this.tickets.apply(tracked, { type: 'halted' });
      }
    }
  }

  /** The changes that the desk has yet to read, which then count as read. */
  takeUnread(tracked: Tracked, desk: string): string {
    const { ticket } = tracked.state;
    const [told, live] = [this.told.get(tracked), this.deskOn(ticket)];
    if (!told || live?.name !== desk) return '';
    const request = this.requestOf(ticket, desk);
    this.markRead(tracked, desk);
    // It may finish so soon after its own edit that `look` has not seen that yet.
    return this.isOwnEdit(ticket, told, request, live.work) ? '' : differenceOf(told.read, request);
  }

  /** Makes a change of the desk's own, which it need not be told of. */
  async asOwnChange(desk: string | undefined, change: () => Promise<void>): Promise<void> {
    const own = this.tickets
      .all()
      .find(
        ({ state }) =>
          state.ticket.status === 'doing' && desk && this.deskOn(state.ticket)?.name === desk,
      );
    const read = own && this.told.get(own)?.read;
    const isCurrent = desk && read && !differenceOf(read, this.requestOf(own.state.ticket, desk));
    await change();
    if (isCurrent) this.markRead(own, desk);
  }

  private amend(tracked: Tracked, desk: LiveDesk, work: Work): void {
    const { ticket } = tracked.state;
    const told = this.told.get(tracked);
    if (!told || isUnreadable(ticket)) return;
    const request = this.requestOf(ticket, desk.name);
    const text = differenceOf(told.sent, request);
    if (!text) return;
    const isOwnEdit = this.isOwnEdit(ticket, told, request, work);
    told.sent = request;
    if (isOwnEdit) {
      told.read = request;
      return;
    }
    const amendment = desk.steer(
      {
        from: 'office',
        kind: 'task',
        text,
        note: amendmentNote(ticket),
        card: { kind: 'ticket-amended', items: [{ ...headingOf(ticket), action: text }] },
        conversation: work.conversation,
        subject: work.message.subject,
        onTaken: () => (told.read = request),
      },
      work,
    );
    // Unread, it would become work of its own.
    void work.outcome.then((outcome) => {
      if (!amendment.isBegun) amendment.end(outcome);
    });
  }

  /** Whether all that is new in `request` was written by this work itself. */
  private isOwnEdit(ticket: Ticket, told: Told, request: string[], work?: Work): boolean {
    return (
      told.read === told.sent &&
      this.tickets.writersOf(ticket.file).some((writer) => writer.work === work && writer.files) &&
      isDeepStrictEqual(told.sent.filter(isOfGoal), request.filter(isOfGoal))
    );
  }

  private markRead(tracked: Tracked, desk: string): void {
    const request = this.requestOf(tracked.state.ticket, desk);
    this.told.set(tracked, { read: request, sent: request });
  }

  /** All that a ticket and its goals ask of the desk. */
  requestOf(ticket: Ticket, desk: string): string[] {
    const above = goalsAbove(ticket, this.board.lookUp).flatMap((goal) =>
      requestOf(goal, desk).map((line) => `(goal ${goal.id}) ${line}`),
    );
    return [...requestOf(ticket, desk), ...above];
  }

  /** The desk that is in this ticket's conversation now. */
  private deskOn(ticket: Ticket): LiveDesk | undefined {
    const conversation = conversationOf(ticket);
    const { turn } = this.tickets.in(ticket.file) ?? {};
    return this.office.roster
      .all()
      .find(({ work }) => work && (work === turn?.work || work.conversation === conversation));
  }
}

function isOfGoal(line: string): boolean {
  return line.startsWith('(goal ');
}

function differenceOf(before: readonly string[], after: readonly string[]): string {
  const [old, current] = [new Set(before), new Set(after)];
  return amendmentText(
    after.filter((line) => !old.has(line)),
    before.filter((line) => !current.has(line)),
  );
}

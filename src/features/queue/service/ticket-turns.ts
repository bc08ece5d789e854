import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import type { Outcome } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { changesIn } from '../../changes';
import type { Workplace } from '../isolation';
import { partsOf } from '../handouts';
import { release } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { isInHand, type Effect } from '../machine/state';
import type { Card } from '../ticket';
import { conversationOf, ticketMessage } from './messages';
import type { Tickets, Tracked } from './tickets';

/** Gives a desk a turn on a ticket, once its workplace is ready, and reports how the turn ends. */
export class TicketTurns {
  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly tickets: Tickets,
  ) {}

  async begin(tracked: Tracked, { desk, letter }: Effect & { type: 'tell' }): Promise<void> {
    const end = (outcome: Outcome): void => {
      if (outcome.ok)
        this.tickets.inTurn(() => this.adoptParts(tracked, desk)).catch(console.error);
      this.tickets.report(tracked, { type: 'turn-ended', outcome });
    };
    const send = async (place?: Workplace): Promise<void> => {
      const { ticket } = tracked.state;
      this.tickets.emit('told', tracked, desk);
      const message = await ticketMessage(this.office, this.board, this.tickets.handouts, {
        ticket,
        desk,
        letter,
      });
      const placed = place && { folder: place.folder, note: `${message.note} ${place.note}` };
      const workId = this.begunWork(ticket, desk);
      const work = this.tickets.tell(desk, { ...message, ...placed, workId }, end);
      tracked.turn = work && { desk, work };
    };
    const prepare = (): Promise<Workplace | undefined> | undefined =>
      this.tickets.isolation?.prepare(tracked.state.ticket);
    const clearance = letter === 'reminder' ? undefined : this.office.lifetime.clearance();
    const preparing = clearance ? clearance.then(prepare) : prepare();
    if (!preparing) return send();
    // A sync or a checkout takes a while, in which the other tickets go on, and this one may be taken back.
    tracked.turn = undefined;
    const sendIfWanted = async (place?: Workplace): Promise<void> => {
      if (letter === 'ticket' && !this.office.lifetime.isStarted) await this.putBack(tracked, desk);
      if (tracked.state.run?.step === 'working') await send(place);
      else end({ ok: false, cause: 'closed', reason: '' });
    };
    preparing
      .then((place) => this.tickets.inTurn(() => sendIfWanted(place)))
      .catch((error: unknown) => end({ ok: false, cause: 'failed', reason: messageOf(error) }));
  }

  /** All of a desk's turns on one claim are one piece of work, so that one undo takes it back. */
  private begunWork({ id, started }: Card, desk: string): string | undefined {
    if (started === undefined) return undefined;
    const { journal } = changesIn(this.office).tracker;
    return journal.find({ ticket: id, desk, since: started })[0]?.work;
  }

  /** Nothing was done on it, so whichever computer runs the team next may start it. */
  private async putBack(tracked: Tracked, desk: string): Promise<void> {
    const change = release(t('The team was stopped here before {0} began.', desk));
    await this.tickets.edit(tracked, desk, (ticket) =>
      isInHand(ticket, desk, this.tickets.context) ? change : undefined,
    );
  }

  /** A desk that hands out tickets and leaves its own unfinished waits for them: it has made a goal. */
  private async adoptParts({ state: { ticket: goal } }: Tracked, desk: string): Promise<void> {
    if (goal.status !== 'doing') return;
    const handedOut = this.tickets.handouts.of(desk, conversationOf(goal));
    for (const { file } of partsOf(goal, handedOut, this.board.lookUp)) {
      const part = this.tickets.in(file);
      if (part) await this.tickets.edit(part, desk, () => ({ fields: { parent: goal.id } }));
    }
  }
}

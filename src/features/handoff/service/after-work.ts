import { messageOf } from '../../../base/errors';
import { UnsavedError } from '../../../base/unsaved';
import type { AgentEvent } from '../../../core/agent/events';
import type { LiveDesk } from '../../../core/desk/desk';
import type { Message, Work } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { BrokenConfig } from '../../../core/team/config';
import { findDesk } from '../../../core/team/names';
import type { Desk } from '../../../core/team/team';
import { ticketsIn } from '../../queue';
import { ownFilesOf, refreshDate } from '../keeping';
import { handoffOf } from '../../../core/team/handoff-file';
import { WorkSummary } from './work-summary';
import type { Oversize } from './oversize';
import { stepsOnceTended } from '../tended';

const reminder: Message = {
  from: 'office',
  kind: 'chore',
  priority: -1,
  text: 'Update your handoff.',
  card: { kind: 'handoff' },
  note: '[Desks] The work above is over, and your answer has been delivered. Call `update_handoff` once with what is done, what is still open, and any new prohibition or lesson. If nothing is worth remembering, say so in a word. Do nothing else.',
};

/** What follows a piece of work: one call to update the handoff if the work did not, then its date and its size. */
export class AfterWork {
  private readonly summaries = new WeakMap<Work, WorkSummary>();
  private tending = Promise.resolve();
  private underWay = 0;

  constructor(
    private readonly office: Office,
    private readonly oversize: Oversize,
  ) {
    office.roster.on('event', (live, event) => this.observe(live, event));
    office.roster.on('finished', (live, work, outcome) => {
      if (outcome.ok) this.finish(live, work);
    });
    office.lifetime.stayWhile(() => this.underWay > 0);
  }

  noteUpdate({ name }: Desk, callId?: string): void {
    const live = this.office.roster.desk(name);
    const summary = live.work && this.summaries.get(live.work);
    if (summary) summary.hasUpdated = true;
    if (live.work?.message.card === reminder.card) live.endTurnAfter(callId);
  }

  private observe({ work, name }: LiveDesk, event: AgentEvent): void {
    const desk = event.type === 'text-delta' ? undefined : findDesk(this.office.team, name);
    if (!work || !desk) return;
    const summary =
      this.summaries.get(work) ?? new WorkSummary(handoffOf(this.office.folder, desk).file);
    this.summaries.set(work, summary);
    summary.observe(event);
  }

  private finish(live: LiveDesk, work: Work): void {
    const [desk, summary] = [findDesk(this.office.team, live.name), this.summaries.get(work)];
    if (!desk || !summary || this.office.lifetime.isClosing) return;
    // An unfinished ticket comes back to this conversation, and its finish brings the lines.
    const goesOn = ticketsIn(this.office)
      .all()
      .some(({ turn, state }) => turn?.work === work && state.ticket.status === 'doing');
    if (summary.isUpdateOwed(work.message) && !goesOn && live.status.state !== 'paused') {
      const { subject } = work.message;
      const { outcome } = live.deliver({ ...reminder, subject, conversation: work.conversation });
      // If the reminder succeeds, it comes through here itself. If not, the work still counts.
      void outcome.then((end) => {
        if (!end.ok && end.cause === 'failed') this.tend(desk, false);
      });
    } else this.tend(desk, summary.hasActed && summary.hasHandoffChanged);
  }

  /** One at a time, and never in a desk's way. */
  private tend(desk: Desk, needsDate: boolean): void {
    const attempt = (step: () => Promise<void>): Promise<void> =>
      step().catch((error: unknown) => this.report(desk, error));
    this.underWay++;
    this.tending = this.tending.then(async () => {
      await attempt(() => this.tidy(desk, needsDate));
      for (const step of stepsOnceTended(this.office)) await attempt(() => step(desk));
      this.underWay--;
    });
  }

  private async tidy(desk: Desk, needsDate: boolean): Promise<void> {
    const [file] = ownFilesOf(this.office.folder, desk);
    if (file === undefined) return;
    if (needsDate) await refreshDate(file);
    await this.oversize.seeTo(file);
  }

  private report({ name }: Desk, error: unknown): void {
    // The next piece of work tries again, and by then the user will have saved.
    if (error instanceof UnsavedError || error instanceof BrokenConfig) return;
    this.office.needs.tell({ desk: name, title: messageOf(error) });
  }
}

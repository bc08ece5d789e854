import { existsSync } from 'node:fs';
import type { Outcome } from '../../../core/desk/work';
import type { Office } from '../../../core/office/office';
import { goalsAbove } from '../blocks';
import { isDue } from '../goals';
import { toReview } from '../lifecycle';
import type { LiveBoard } from '../live-board';
import { retryAfterMs } from '../machine/decide';
import { subjectOf, type Card, type Ticket } from '../ticket';
import type { Hearing } from './handouts';
import { hearingMessage } from './messages';
import type { Tickets } from './tickets';

/** Wakes the desks that handed out tickets, to tell them how those ended. */
export class Hearings {
  private readonly underWay = new Set<Hearing>();
  /** Desks that could not hear. They are tried again once they have done any work, or at `until`. */
  private readonly troubled = new Map<string, { failures: number; until: number }>();

  constructor(
    private readonly office: Office,
    private readonly board: LiveBoard,
    private readonly tickets: Tickets,
    private readonly reconsider: () => void,
  ) {
    office.roster.on('finished', ({ name }, _work, { ok }) => {
      if (ok && this.troubled.delete(name)) reconsider();
    });
    office.lifetime.on('started', () => this.troubled.clear());
  }

  due(): Hearing[] {
    const isUnderWay = ({ desk, conversation }: Hearing): boolean =>
      [...this.underWay].some(
        (other) => other.desk === desk && other.conversation === conversation,
      );
    return this.tickets.handouts
      .due()
      .map((hearing) => this.withDesk(hearing))
      .filter((hearing) => !isUnderWay(hearing))
      .filter(({ desk }) => (this.troubled.get(desk)?.until ?? 0) <= Date.now());
  }

  /** Whether a desk is being told of this goal's children, and so may be about to close it. */
  concerns({ file }: Card): boolean {
    return [...this.underWay].some((hearing) =>
      this.ownGoalsOf(hearing).some((goal) => goal.file === file),
    );
  }

  async begin(hearing: Hearing): Promise<void> {
    const { office, board, tickets } = this;
    const { desk, endings, workId, isCutShort } = hearing;
    const message = await hearingMessage(office, board, hearing, this.ownGoalsOf(hearing));
    const onTaken = (): void => {
      if (!isCutShort) tickets.handouts.markTold(endings, workId);
    };
    this.underWay.add(hearing);
    const work = tickets.tell(desk, { ...message, onTaken }, (outcome) => {
      tickets.inTurn(() => this.end(hearing, outcome)).catch(console.error);
    });
    const depths = endings.map(({ ticket }) => tickets.in(ticket.file)?.state.record.depth ?? 0);
    if (work) tickets.runaway.follow(work, Math.max(...depths));
  }

  /** The chief hears for a desk that has left the team. A conversation is gone with its worktree. */
  private withDesk(hearing: Hearing): Hearing {
    const { context } = this.tickets;
    const { desk, conversation = '' } = hearing;
    if (context.deskOf(desk) === undefined) {
      return { ...hearing, desk: context.chief ?? desk, conversation: undefined };
    }
    const folder = this.office.roster.desk(desk).conversations.folderOf(conversation);
    return folder === undefined || existsSync(folder)
      ? hearing
      : { ...hearing, conversation: undefined };
  }

  private async end(hearing: Hearing, outcome: Outcome): Promise<void> {
    try {
      if (outcome.ok || outcome.cause === 'stopped')
        this.tickets.handouts.markHeard(hearing.workId);
      if (outcome.ok) await this.leaveToUser(hearing, outcome.text);
      else if (outcome.cause !== 'closed') this.holdBack(hearing.desk, outcome.cause);
    } finally {
      this.underWay.delete(hearing);
      this.reconsider();
    }
  }

  /** A goal that its desk has neither closed nor added to goes to the user, with no further call. */
  private async leaveToUser(hearing: Hearing, lastWords: string): Promise<void> {
    const { board, tickets } = this;
    for (const goal of this.ownGoalsOf(hearing)) {
      const tracked = tickets.in(goal.file);
      // The ticket of this very conversation is resumed instead.
      if (!tracked || tracked.state.run || subjectOf(goal) === hearing.subject) continue;
      if (!isDue(goal, board.lookUp, board.childrenOf)) continue;
      await tickets.edit(tracked, undefined, (ticket) =>
        toReview(ticket, hearing.desk, lastWords, Date.now()),
      );
    }
  }

  private holdBack(desk: string, cause: 'stopped' | 'failed'): void {
    const { failures = 0 } = this.troubled.get(desk) ?? {};
    const afterMs = cause === 'stopped' ? Infinity : retryAfterMs(failures);
    this.troubled.set(desk, { failures: failures + 1, until: Date.now() + afterMs });
    if (cause === 'failed') setTimeout(this.reconsider, afterMs + 10).unref();
  }

  /** The goals of these tickets that are the hearing desk's to close. */
  private ownGoalsOf({ desk, endings }: Hearing): Ticket[] {
    const { context } = this.tickets;
    const goals = endings.flatMap(({ ticket }) =>
      goalsAbove(ticket, this.board.lookUp).slice(0, 1),
    );
    return [...new Set(goals)].filter(
      ({ owner }) => owner === null || context.deskOf(owner) === desk,
    );
  }
}

import type { Session } from '../../../core/agent/agent';
import type { Office } from '../../../core/office/office';
import { isClosed, liveBoardOf, ticketsIn, awaitsMerge } from '../../queue';
import { pruneSpares } from '../ignored';
import { editsInTheWay, obstacleInTeam } from '../landing';
import { hasUnmergedWork } from '../lifecycle';
import type { Worktree } from '../worktree';
import type { Worktrees } from './worktrees';

/** A commit or a checkout by the user tells the office nothing. */
const retryEveryMs = 5000;

/** Merges what waited once its way is free, and clears worktrees away once their tickets are over. */
export class Upkeep {
  /** The processes that work in a worktree. */
  private readonly occupied = new Map<Session, { desk: string; worktree: Worktree }>();
  private readonly busy = new Map<Worktree, Promise<void>>();
  private isDue = false;

  constructor(
    private readonly office: Office,
    private readonly worktrees: Worktrees,
  ) {
    const { roster, lifetime } = office;
    roster.on('event', ({ name, session, work }) => {
      if (!session || this.occupied.has(session) || work?.message.folder === undefined) return;
      const worktree = worktrees.around(work.message.folder);
      if (!worktree) return;
      this.occupied.set(session, { desk: name, worktree });
      void session.ended.then(() => {
        this.occupied.delete(session);
        this.sweepSoon();
      });
    });
    roster.on('change', () => this.sweepSoon());
    worktrees.on('change', () => this.sweepSoon());
    ticketsIn(office).on('change', () => this.sweepSoon());
    lifetime.whileStarted(() => {
      const timer = setInterval(() => this.retryMerges(), retryEveryMs);
      return () => clearInterval(timer);
    });
    lifetime.stayWhile(() => this.busy.size > 0);
    lifetime.onClose(() => Promise.all(this.busy.values()));

    // The user may have merged it by hand since.
    for (const worktree of worktrees.all()) {
      if (worktree.state === 'unmerged') worktree.state = 'working';
    }
    this.sweepSoon();
  }

  /** Whether no desk has the ticket in hand, and no check or merge of it runs. */
  isAtRest(worktree: Worktree): boolean {
    const state = this.worktrees.ticketOf(worktree)?.state;
    return !(state?.run ?? state?.check);
  }

  /** Whether its ticket is closed or gone. */
  isOver(worktree: Worktree): boolean {
    if (liveBoardOf(this.office).problem !== undefined) return false;
    const ticket = this.worktrees.ticketOf(worktree)?.state.ticket;
    return this.isAtRest(worktree) && (!ticket || (isClosed(ticket) && ticket.proof !== 'pending'));
  }

  /** Whether no process is in its folder, or on its way there. One that is idle is ended. */
  vacate(worktree: Worktree): boolean {
    const { roster } = this.office;
    const inside = [...this.occupied.values()].filter((one) => one.worktree === worktree);
    for (const { desk } of inside) if (!roster.desk(desk).work) roster.desk(desk).renew();
    const live = roster.find(worktree.desk);
    const isOnItsWay = live !== undefined && !live.work && live.status.queued > 0;
    return inside.length === 0 && !isOnItsWay;
  }

  private sweepSoon(): void {
    if (this.isDue || this.worktrees.all().length === 0) return;
    this.isDue = true;
    setImmediate(() => {
      this.isDue = false;
      const wanted = this.worktrees.all().filter(({ state }) => state !== 'unmerged');
      for (const worktree of wanted) {
        if (this.isOver(worktree) && this.vacate(worktree))
          this.tend(worktree, () => this.clear(worktree));
      }
    });
  }

  private clear(worktree: Worktree): Promise<void> {
    const { worktrees } = this;
    return worktrees.inTurn(worktree, async (pair) => {
      if (!worktrees.all().includes(worktree) || !this.isOver(worktree)) return;
      try {
        if (!(await hasUnmergedWork(pair, await worktrees.contentsOf(pair)))) {
          await worktrees.remove(pair);
          pruneSpares(this.office.folder, Date.now());
          return;
        }
      } catch (error) {
        // What cannot be looked into is kept.
        console.error(error);
      }
      pair.update({ state: 'unmerged', reason: undefined });
    });
  }

  private retryMerges(): void {
    const { worktrees } = this;
    for (const worktree of worktrees.all()) {
      const tracked = worktrees.ticketOf(worktree);
      const isWaiting = (): boolean =>
        tracked !== undefined &&
        awaitsMerge(tracked.state.ticket) &&
        !tracked.state.trouble &&
        this.isAtRest(worktree);
      if (!tracked || !isWaiting()) continue;
      this.tend(worktree, async () => {
        const obstacle = await worktrees.inTurn(worktree, async () => {
          const pair = await worktrees.checkedOut(worktree);
          return (await obstacleInTeam(pair)) ?? editsInTheWay(pair);
        });
        if (!obstacle && isWaiting())
          ticketsIn(this.office).report(tracked, { type: 'check-asked' });
      });
    }
  }

  private tend(worktree: Worktree, task: () => Promise<void>): void {
    if (this.busy.has(worktree) || this.office.lifetime.isClosing) return;
    const done = task()
      .catch(console.error)
      .finally(() => this.busy.delete(worktree));
    this.busy.set(worktree, done);
  }
}

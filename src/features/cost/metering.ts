import { isBilledByUse } from '../../agents/claude/credential';
import { askRunningCost, askStartingCost, costNewsIn } from '../../agents/claude/running-cost';
import type { RunningCost } from '../../agents/claude/running-cost';
import type { Session } from '../../agents/claude/session';
import type { Charge } from './ledger';
import { Meter } from './meter';

/** A subagent's call can end with no record to show it. */
const askEveryMs = 1000;

/** Follows what one process spends, from its start to its end. */
export class Metering {
  private meter?: Meter;
  private readonly started: Promise<void>;
  private asking: Promise<void>;
  private isQueued = false;

  constructor(
    private readonly session: Session,
    private readonly account: { desk: string; subject(): string | undefined; isIdle(): boolean },
    private readonly onCharge: (charge: Charge) => void,
  ) {
    this.asking = this.started = this.start();
    session.on('record', (record) => {
      const news = costNewsIn(record);
      if (news === 'reset') this.meter = new Meter();
      else if (news === 'changed') void this.refresh();
      else if (news) this.book(news, account.subject());
    });
    let wasIdle = true;
    const timer = setInterval(() => {
      const isIdle = account.isIdle();
      // Once more after the work is over, for the last call of a task that was stopped.
      if (!isIdle || !wasIdle) void this.refresh();
      wasIdle = isIdle;
    }, askEveryMs);
    void session.ended.then(() => clearInterval(timer));
  }

  /** Settles once every model call that has ended by now is booked. */
  refresh(): Promise<void> {
    if (this.isQueued) return this.asking;
    this.isQueued = true;
    return (this.asking = this.asking.then(async () => {
      this.isQueued = false;
      const subject = this.account.subject();
      // A process that is ending does not answer. What it spent is in its last result.
      const reading = await askRunningCost(this.session.query).catch(() => undefined);
      if (reading) this.book(reading, subject);
    }));
  }

  private get isMetered(): boolean {
    return isBilledByUse(this.session.credential);
  }

  private async start(): Promise<void> {
    const { ready, plan, query } = this.session;
    const before = await ready
      .then(() => (plan.resume ? askStartingCost(query, this.isMetered) : undefined))
      .catch(() => undefined);
    this.meter ??= new Meter(before);
  }

  private book(reading: RunningCost, subject: string | undefined): void {
    if (!this.meter) return void this.started.then(() => this.book(reading, subject));
    const usd = this.meter.read(reading);
    if (usd !== 0)
      this.onCharge({ desk: this.account.desk, subject, usd, metered: this.isMetered });
  }
}

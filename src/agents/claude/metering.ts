import type { Query, SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { InputTokens } from '../../core/spend/charge';
import { Meter } from './meter';
import { askRunningCost, costNewsIn, type RunningCost } from './running-cost';

/** A subagent's call can end with no record to show it. */
const askEveryMs = 1000;

/** Follows what one process spends, from its start to its end. */
export class Metering {
  private meter?: Meter;
  private readonly started: Promise<void>;
  private readonly timer: NodeJS.Timeout;
  private asking: Promise<void>;
  private isQueued = false;
  private isInTurn = false;
  private hasTasks = false;
  /** Whether a subscription is past its limit, and pays for what it uses. */
  private isExtraUsage = false;

  /** `before` is what a resumed conversation had cost when this process began. */
  constructor(
    private readonly query: Query,
    before: Promise<RunningCost | undefined>,
    private readonly onSpent: (usd: number, isExtraUsage: boolean, input?: InputTokens) => void,
  ) {
    this.asking = this.started = before.then((cost) => void (this.meter ??= new Meter(cost)));
    let wasBusy = false;
    this.timer = setInterval(() => {
      const isBusy = this.isInTurn || this.hasTasks;
      // Once more after the work is over, for the last call of a task that was stopped.
      if (isBusy || wasBusy) void this.catchUp();
      wasBusy = isBusy;
    }, askEveryMs);
  }

  read(record: SDKMessage): void {
    if (record.type === 'result') this.isInTurn = false;
    else if (record.type === 'system' && record.subtype === 'init') this.isInTurn = true;
    else if (record.type === 'system' && record.subtype === 'background_tasks_changed') {
      this.hasTasks = record.tasks.length > 0;
    } else if (record.type === 'rate_limit_event') {
      const { isUsingOverage, overageInUse } = record.rate_limit_info;
      this.isExtraUsage = isUsingOverage === true || overageInUse === true;
    }
    const news = costNewsIn(record);
    if (news === 'reset') this.meter = new Meter();
    else if (news === 'changed') void this.catchUp();
    else if (news) this.book(news, inputIn(record));
  }

  /** Settles once every model call that has ended by now is booked. */
  catchUp(): Promise<void> {
    if (this.isQueued) return this.asking;
    this.isQueued = true;
    return (this.asking = this.asking.then(async () => {
      this.isQueued = false;
      // A process that is ending does not answer. What it spent is in its last result.
      const reading = await askRunningCost(this.query).catch(() => undefined);
      if (reading) this.book(reading);
    }));
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private book(reading: RunningCost, input?: InputTokens): void {
    if (!this.meter) return void this.started.then(() => this.book(reading, input));
    const usd = this.meter.read(reading);
    if (usd !== 0 || input) this.onSpent(usd, this.isExtraUsage, input);
  }
}

/** What a turn's own calls have read. The figures that include subagents run on over a resume. */
function inputIn(record: SDKMessage): InputTokens | undefined {
  if (record.type !== 'result') return undefined;
  const { usage } = record;
  const cached = usage.cache_read_input_tokens;
  const tokens = usage.input_tokens + usage.cache_creation_input_tokens + cached;
  return tokens > 0 ? { tokens, cached } : undefined;
}

import { messageOf } from '../../../base/errors';
import { ChannelError } from '../channel';

const firstWaitMs = 1000;
const longestWaitMs = 60_000;

/** One thing that is done again and again, one run at a time, and waits longer after each failure. */
export class Attempts {
  /** Why the last run failed. */
  trouble?: ChannelError;
  /** Settles once the run that is under way has ended. */
  running?: Promise<void>;
  private failures = 0;
  private notBefore = 0;

  constructor(private readonly work: () => Promise<void>) {}

  /** Begins a run, unless one is under way or it is too soon. */
  start(): void {
    if (this.running || performance.now() < this.notBefore) return;
    this.running = this.work()
      .then(
        () => this.succeeded(),
        (error: unknown) => this.failed(error),
      )
      .finally(() => (this.running = undefined));
  }

  /** For a run that goes on after it has shown that the trouble is over. */
  succeeded(): void {
    this.failures = 0;
    this.trouble = undefined;
  }

  pause(ms: number): void {
    this.notBefore = performance.now() + ms;
  }

  private failed(error: unknown): void {
    this.trouble =
      error instanceof ChannelError ? error : new ChannelError('lasting', messageOf(error));
    const waitMs = Math.min(firstWaitMs * 2 ** this.failures++, longestWaitMs);
    this.pause(this.trouble.retryAfterMs ?? waitMs);
  }
}

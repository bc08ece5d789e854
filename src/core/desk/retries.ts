import { t } from '@vscode/l10n';
import { rateLimited, type Obstacle } from './state';

/** Trouble that may pass, in the agent's own words. `until` is its end, if that is known. */
export interface PassingTrouble {
  kind: 'rate-limit' | 'outage';
  reason: string;
  until?: number;
}

/** The pause after each failure in a row. The last one repeats. */
const pausesMs = [5, 15, 30, 60, 120, 300].map((seconds) => seconds * 1000);
/** Trouble that is over sooner than this is not worth a notice. */
const lastingMs = 120_000;

export function isLasting(obstacle: Obstacle | undefined, since: number): boolean {
  return (obstacle?.until ?? 0) - since >= lastingMs;
}

/** Waits out trouble that may pass, for longer each time that it has not. */
export class Retries {
  /** Present while it waits. */
  obstacle?: Obstacle;
  /** Present from when the trouble has lasted until it is over, also during a try. */
  lasting?: Obstacle;
  failures = 0;

  private since = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly onDue: () => void) {}

  wait({ kind, reason, until: end = 0 }: PassingTrouble): Obstacle {
    const now = Date.now();
    if (this.failures === 0) this.since = now;
    const pause = pausesMs[Math.min(this.failures++, pausesMs.length - 1)] ?? 0;
    const until = end > now ? end : now + pause;
    const obstacle: Obstacle =
      kind === 'rate-limit'
        ? rateLimited(until, reason)
        : { state: 'retrying', until, reason, detail: t('It will try again. {0}', reason) };
    this.obstacle = obstacle;
    if (isLasting(obstacle, this.since)) this.lasting = obstacle;
    this.checkClock(until);
    return obstacle;
  }

  endWait(): void {
    clearTimeout(this.timer);
    this.obstacle = undefined;
  }

  /** The trouble is over, or no work waits for that any more. */
  reset(): void {
    this.endWait();
    this.failures = 0;
    this.lasting = undefined;
  }

  /** Goes by the clock, since timers stand still while a laptop sleeps. */
  private checkClock(until: number): void {
    clearTimeout(this.timer);
    const left = until - Date.now();
    if (left > 0) {
      this.timer = setTimeout(() => this.checkClock(until), Math.min(left, 30_000)).unref();
      return;
    }
    this.endWait();
    this.onDue();
  }
}

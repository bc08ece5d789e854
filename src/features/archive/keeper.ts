import type { Archive } from './archive';

/** Claude Code deletes a transcript only after days, so a slow round is enough. */
const roundMs = 5 * 60_000;

/** Keeps an archive up to date for as long as a window or an office lives. */
export class Keeper {
  private readonly stopping = new AbortController();
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private rounds = Promise.resolve();

  constructor(private readonly archive: Archive) {}

  /** Has a round begin within this time, and others at the usual pace after it. */
  keepWithin(delayMs: number): void {
    if (this.stopping.signal.aborted || performance.now() + delayMs >= this.dueAt) return;
    this.dueAt = performance.now() + delayMs;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.dueAt = Infinity;
      this.rounds = this.rounds.then(() => this.round());
    }, delayMs).unref();
  }

  dispose(): void {
    this.stopping.abort();
    clearTimeout(this.timer);
  }

  private async round(): Promise<void> {
    try {
      const { problems } = await this.archive.keep('everywhere', this.stopping.signal);
      for (const problem of problems) console.error('Desks could not archive', problem);
    } catch (error) {
      console.error('Desks could not archive:', error);
    }
    this.keepWithin(roundMs);
  }
}

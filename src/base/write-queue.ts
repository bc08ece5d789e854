const firstRetryMs = 250;
const longestRetryMs = 30_000;

/**
 * Saves what a process already holds in memory. A write that fails, as on a full disk, throws at
 * nobody: it is tried again until it works, and later writes wait behind it.
 */
export class WriteQueue {
  private readonly writes = new Map<unknown, () => void>();
  private timer?: NodeJS.Timeout;
  private retryMs = firstRetryMs;

  /** Writes at once if it can. With `key`, it replaces a waiting write of the same key. */
  add(write: () => void, key: unknown = Symbol()): void {
    this.writes.set(key, write);
    this.flush();
  }

  /** Tries what waits, and tells whether all is saved. Call it once more before the process ends. */
  flush(): boolean {
    try {
      for (const [key, write] of this.writes) {
        write();
        this.writes.delete(key);
      }
    } catch (error) {
      if (!this.timer) this.retryLater(error);
      return false;
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    this.retryMs = firstRetryMs;
    return true;
  }

  private retryLater(error: unknown): void {
    if (this.retryMs === firstRetryMs) console.error('A write failed, and will be retried.', error);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.flush();
    }, this.retryMs).unref();
    this.retryMs = Math.min(this.retryMs * 2, longestRetryMs);
  }
}

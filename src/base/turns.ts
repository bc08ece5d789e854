/** Runs tasks one after another. */
export class Turns {
  private readonly last = new Map<string, Promise<unknown>>();

  take<T>(task: () => Promise<T>): Promise<T> {
    return this.takeFor('', task);
  }

  /** Waits only for the tasks that have the same key. */
  takeFor<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = (this.last.get(key) ?? Promise.resolve()).then(task);
    const over: Promise<unknown> = result
      .catch(() => undefined)
      .then(() => this.last.get(key) === over && this.last.delete(key));
    this.last.set(key, over);
    return result;
  }
}

/** Git locks the repository, so sync does one thing at a time. */
export class GitTurns {
  private last: Promise<unknown> = Promise.resolve();

  take(task: () => Promise<void> | undefined): Promise<void> {
    const result = this.last.then(task);
    this.last = result.catch(() => undefined);
    return result;
  }
}

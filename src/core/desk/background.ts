import type { Continuation, Work } from './work';

/** How long after a task's end Claude Code may still begin a turn to read its report. */
const reportGraceMs = 3000;

/**
 * A process's background tasks. Each holds the work that started it open, so that "I have started on
 * it" is never taken for the answer. A task's report is read either in a turn that is running
 * anyway, or in one that the process begins by itself a moment later, and nothing says which; so the
 * hold lasts until such a turn has ended, or the process has been quiet for a while.
 */
export class Background {
  private readonly running = new Map<
    string,
    { description: string; work?: Work; hold?: Continuation }
  >();
  private unread: { work?: Work; hold?: Continuation }[] = [];
  private grace?: NodeJS.Timeout;

  constructor(private readonly onQuiet: () => void) {}

  get ids(): string[] {
    return [...this.running.keys()];
  }

  get description(): string | undefined {
    return [...this.running.values()][0]?.description;
  }

  /** Whether the process may be about to begin a turn by itself. */
  get expectsTurn(): boolean {
    return this.unread.length > 0;
  }

  /** The work that a turn begun by the process itself is for. */
  get reportingWork(): Work | undefined {
    return (this.unread[0] ?? [...this.running.values()][0])?.work;
  }

  update(tasks: readonly { id: string; description: string }[], work: Work | undefined): void {
    for (const [id, task] of this.running) {
      if (tasks.some((live) => live.id === id)) continue;
      this.running.delete(id);
      this.unread.push(task);
    }
    for (const { id, description } of tasks) {
      if (!this.running.has(id)) this.running.set(id, { description, work, hold: work?.hold() });
    }
  }

  turnStarted(isOwn: boolean): void {
    clearTimeout(this.grace);
    this.grace = undefined;
    if (isOwn) this.unread.shift()?.hold?.release();
  }

  /** Called whenever no turn is running. */
  rest(): void {
    if (!this.expectsTurn) return;
    this.grace ??= setTimeout(() => {
      this.grace = undefined;
      for (const { hold } of this.unread.splice(0)) hold?.release();
      this.onQuiet();
    }, reportGraceMs);
  }

  /** Forgets every task, and gives the work that waited for them. */
  clear(): Work[] {
    const waiting = [...this.running.values(), ...this.unread].flatMap(({ work }) => work ?? []);
    this.turnStarted(false);
    this.running.clear();
    this.unread = [];
    return waiting;
  }
}

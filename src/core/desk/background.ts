import type { BackgroundTask } from '../agent/events';
import type { Continuation, Work } from './work';

/** How long work waits, after its turn, for a command that may be a server and never end. */
const commandWaitMs = 20_000;

interface Tracked {
  task: BackgroundTask;
  work?: Work;
  /** Whether the process must stay for it. */
  isAwaited: boolean;
  continuation?: Continuation;
  timer?: NodeJS.Timeout;
}

/**
 * A process's background tasks. Each keeps the work that started it open until the model has read
 * its report, so that "I have started on it" is never taken for the answer.
 */
export class Background {
  private readonly running = new Map<string, Tracked>();
  /** Tasks that have ended, and whose reports the model has yet to read, oldest first. */
  private unread: Tracked[] = [];

  constructor(private readonly onChange: () => void) {}

  get tasks(): BackgroundTask[] {
    return [...this.running.values()].map(({ task }) => task);
  }

  /** The first task that the process must stay for. */
  get awaited(): Pick<Tracked, 'task' | 'work'> | undefined {
    return this.all.find(({ isAwaited }) => isAwaited);
  }

  /** Whether the process is about to begin a turn by itself. */
  get expectsTurn(): boolean {
    return this.unread.some(({ isAwaited }) => isAwaited);
  }

  /** The work that a turn begun by the process itself is for. */
  get reportingWork(): Work | undefined {
    return this.unread[0]?.work;
  }

  get awaitedIds(): string[] {
    return [...this.running].filter(([, { isAwaited }]) => isAwaited).map(([id]) => id);
  }

  /** The running tasks that this work started. */
  idsOf(work: Work): string[] {
    return [...this.running].filter(([, each]) => each.work === work).map(([id]) => id);
  }

  awaitsSubagent(work: Work): boolean {
    return this.all.some((each) => each.work === work && each.isAwaited && each.task.isSubagent);
  }

  update(tasks: readonly BackgroundTask[], work: Work | undefined): void {
    for (const [id, tracked] of this.running) {
      if (tasks.some((task) => task.id === id)) continue;
      this.running.delete(id);
      this.unread.push(tracked);
    }
    for (const task of tasks) {
      if (this.running.has(task.id)) continue;
      this.running.set(task.id, { task, work, isAwaited: true, continuation: work?.keepOpen() });
    }
  }

  /** The model has read this task's report, or else the oldest one. */
  markRead(id = this.unread[0]?.task.id): Pick<Tracked, 'task' | 'work'> | undefined {
    const tracked = this.unread.find(({ task }) => task.id === id);
    this.unread = this.unread.filter((other) => other !== tracked);
    if (tracked) release(tracked);
    return tracked;
  }

  markAllRead(): void {
    this.unread.splice(0).forEach(release);
  }

  /** Starts the wait for each command. To be called when a turn has ended. */
  startWaiting(): void {
    for (const tracked of this.all) {
      if (tracked.task.isSubagent || !tracked.isAwaited) continue;
      tracked.timer ??= setTimeout(() => {
        release(tracked);
        this.onChange();
      }, commandWaitMs);
    }
  }

  /** Stops waiting for these tasks, which are being stopped. */
  giveUp(ids: readonly string[]): void {
    this.all.filter(({ task }) => ids.includes(task.id)).forEach(release);
  }

  /** Stops waiting for any task, once `end` has been called for the work that did. */
  abandon(end: (work: Work) => void): void {
    for (const tracked of this.all) {
      if (tracked.isAwaited && tracked.work) end(tracked.work);
      release(tracked);
    }
  }

  private get all(): Tracked[] {
    return [...this.unread, ...this.running.values()];
  }
}

function release(tracked: Tracked): void {
  clearTimeout(tracked.timer);
  tracked.isAwaited = false;
  tracked.continuation?.release();
}

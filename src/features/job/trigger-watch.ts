import type { Cron } from 'croner';
import type { Watcher } from '../../base/watch';
import type { Approval } from './approvals';
import { conditionsMet, isDue, scheduleOf, type Facts, type Triggers } from './triggers';
import { watchMatches } from './watch-matches';

/** Files often come in a batch, or are written in parts. */
const settleMs = 1000;
const maxCauses = 50;
export const maxRunsPerHour = 12;
const hourMs = 3_600_000;
const scheduled = 'Its scheduled time came.';

export interface TriggerHost {
  folder: string;
  save(approval: Approval): void;
  /** Whether a run could start now. Call `poke` when that may have changed. */
  isReady(): boolean;
  run(causes: string[]): Promise<unknown>;
  /** Whether a change to this file is the job's own doing. */
  isOwnFile(file: string): boolean;
  /** File changes or conditions have used up the hour's runs. */
  onThrottled(): void;
}

/**
 * Follows one approved job's triggers. Whatever happens while the job cannot start is owed to it as
 * one run.
 */
export class TriggerWatch {
  private readonly schedule?: Cron;
  private readonly watcher?: Watcher;
  private timer?: NodeJS.Timeout;
  private recentRuns: number[] = [];
  private isRunning = false;
  private isDisposed = false;

  constructor(
    private readonly on: Triggers,
    private approval: Approval,
    private readonly host: TriggerHost,
  ) {
    if (on.files)
      this.watcher = watchMatches(host.folder, on.files, (files) => this.noteFiles(files));
    if (on.cron) this.schedule = scheduleOf(on.cron).schedule(() => this.checkSchedule());
  }

  /** Starts what is owed, a scheduled run that was missed included. */
  async start(): Promise<void> {
    await this.watcher?.ready;
    this.checkSchedule();
    this.poke();
  }

  /** Starts a run for each condition that has come to hold. */
  judge(facts: Facts): void {
    const met = conditionsMet(this.on, facts);
    const news = [...met].filter(([key]) => !this.approval.met.includes(key));
    if (news.length === 0 && met.size === this.approval.met.length) return;
    this.owe(
      news.map(([, cause]) => cause),
      { met: [...met.keys()] },
    );
    this.poke();
  }

  poke(): void {
    const causes = this.approval.owed;
    if (causes.length === 0 || this.timer || this.isRunning || this.isDisposed) return;
    if (!this.host.isReady()) return;
    this.recentRuns = this.recentRuns.filter((at) => at > Date.now() - hourMs);
    if (causes.some((cause) => cause !== scheduled)) {
      const oldest = this.recentRuns.at(-maxRunsPerHour);
      if (oldest !== undefined) {
        this.host.onThrottled();
        this.pokeIn(oldest + hourMs - Date.now());
        return;
      }
      this.recentRuns.push(Date.now());
    }
    this.change({ owed: [] });
    this.isRunning = true;
    void this.host.run(causes).finally(() => {
      this.isRunning = false;
      this.poke();
    });
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.schedule?.stop();
    this.watcher?.dispose();
  }

  private checkSchedule(): void {
    const now = Date.now();
    if (this.isDisposed || !this.on.cron || !isDue(this.on.cron, this.approval.scheduledTo, now))
      return;
    this.owe([scheduled], { scheduledTo: now });
    this.poke();
  }

  private noteFiles(files: readonly string[]): void {
    const others = files.filter((file) => !this.host.isOwnFile(file));
    if (others.length === 0) return;
    this.owe(others.map((file) => `The file ${JSON.stringify(file)} changed.`));
    if (!this.timer) this.pokeIn(settleMs);
  }

  private owe(causes: readonly string[], more: Partial<Approval> = {}): void {
    const all = [...new Set([...this.approval.owed, ...causes])];
    const owed = all.length > maxCauses ? [...all.slice(0, maxCauses), 'More is not listed.'] : all;
    this.change({ ...more, owed });
  }

  private change(fields: Partial<Approval>): void {
    this.approval = { ...this.approval, ...fields };
    this.host.save(this.approval);
  }

  private pokeIn(ms: number): void {
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.poke();
    }, ms);
  }
}

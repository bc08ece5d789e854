import type { Approval } from './approvals';
import { FilePatterns } from './file-patterns';
import { FileTrigger, type FileChange } from './file-trigger';
import { conditionsMet, isDue, nextRun, type TeamSnapshot, type Triggers } from './triggers';

const maxCauses = 50;
export const maxRunsPerHour = 12;
const hourMs = 3_600_000;
/** A timer knows nothing of sleep or of a clock that is set, so the clock is read this often. */
const readClockEveryMs = 30_000;
/** A clock that goes back by less is only being corrected, and must not repeat a run. */
const clockResetMs = 3 * hourMs;
const scheduled = 'Its scheduled time came.';

export interface TriggerHost {
  folder: string;
  /** Saves the approval, which has been changed in place. */
  save(): void;
  /** Whether a run could start now. Call `runIfDue` when that may have changed. */
  isReady(): boolean;
  /** The causes stay owed, also to the next office, until `onHandled` is called. */
  run(causes: string[], onHandled: () => void): Promise<unknown>;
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
  private readonly files?: FileTrigger;
  private scheduleTimer?: NodeJS.Timeout;
  private throttleTimer?: NodeJS.Timeout;
  private isRunning = false;
  private isDisposed = false;

  constructor(
    private readonly on: Triggers,
    private readonly approval: Approval,
    private readonly host: TriggerHost,
  ) {
    if (!on.files?.length) return;
    const patterns = new FilePatterns(host.folder, on.files);
    const watched = approval.watched ?? { patterns: on.files, files: patterns.list() };
    if (!approval.watched) this.change({ watched });
    this.files = new FileTrigger(patterns, on.removedFiles === true, {
      handled: () => watched.files,
      saveHandled(files) {
        watched.files = files;
        host.save();
      },
      isOwnFile: (file) => host.isOwnFile(file),
      onPending: () => this.runIfDue(),
    });
  }

  /** Starts what is owed, a scheduled run that was missed included. */
  async start(): Promise<void> {
    await this.files?.ready;
    this.checkSchedule();
    this.runIfDue();
  }

  /** Starts a run for each condition that has come to hold. */
  checkConditions(snapshot: TeamSnapshot): void {
    const met = conditionsMet(this.on, snapshot);
    const news = [...met].filter(([key]) => !this.approval.met.includes(key));
    if (news.length === 0 && met.size === this.approval.met.length) return;
    this.owe(
      news.map(([, cause]) => cause),
      { met: [...met.keys()] },
    );
  }

  runIfDue(): void {
    if (this.throttleTimer || this.isRunning || this.isDisposed) return;
    const { owed } = this.approval;
    const files = this.files?.pending() ?? [];
    if (owed.length + files.length === 0 || !this.host.isReady()) return;
    const causes = [...owed, ...files.map(describeChange)];
    const isByEvent = causes.some((cause) => cause !== scheduled);
    if (isByEvent && this.throttle()) return;

    const onHandled = (): void => {
      if (isByEvent)
        this.change({ recentRuns: [...this.recentRuns, Date.now()].slice(-maxRunsPerHour) });
      this.files?.markHandled(files);
      this.change({ owed: this.approval.owed.filter((cause) => !owed.includes(cause)) });
    };
    this.isRunning = true;
    void this.host.run(shortened(causes), onHandled).finally(() => {
      this.isRunning = false;
      this.runIfDue();
    });
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.throttleTimer);
    clearTimeout(this.scheduleTimer);
    this.files?.dispose();
  }

  /** Those from before the clock was set back far would hold the job for as long. */
  private get recentRuns(): number[] {
    return (this.approval.recentRuns ?? []).filter((at) => at < Date.now() + hourMs);
  }

  /** Whether the hour's runs are used up. If so, it tries again when there is room. */
  private throttle(): boolean {
    const waitMs = (this.recentRuns.at(-maxRunsPerHour) ?? -Infinity) + hourMs - Date.now();
    if (waitMs <= 0) return false;
    this.host.onThrottled();
    this.throttleTimer = setTimeout(() => {
      this.throttleTimer = undefined;
      this.runIfDue();
    }, waitMs);
    return true;
  }

  private checkSchedule(): void {
    const { cron } = this.on;
    if (this.isDisposed || !cron) return;
    const now = Date.now();
    const { scheduledTo } = this.approval;
    if (scheduledTo > now + clockResetMs) this.change({ scheduledTo: now });
    else if (isDue(cron, scheduledTo, now)) this.owe([scheduled], { scheduledTo: now });

    const nextMs = nextRun(cron, now) - now;
    this.scheduleTimer = setTimeout(() => this.checkSchedule(), Math.min(nextMs, readClockEveryMs));
  }

  private owe(causes: readonly string[], more: Partial<Approval>): void {
    this.change({ ...more, owed: shortened([...new Set([...this.approval.owed, ...causes])]) });
    this.runIfDue();
  }

  private change(fields: Partial<Approval>): void {
    Object.assign(this.approval, fields);
    this.host.save();
  }
}

function describeChange([name, version]: FileChange): string {
  return `The file ${JSON.stringify(name)} ${version ? 'changed' : 'was removed'}.`;
}

function shortened(causes: string[]): string[] {
  return causes.length > maxCauses
    ? [...causes.slice(0, maxCauses), 'More is not listed.']
    : causes;
}

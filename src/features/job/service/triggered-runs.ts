import { t } from '@vscode/l10n';
import { messageOf } from '../../../base/errors';
import type { Notices } from '../../../core/needs/notices';
import type { Office } from '../../../core/office/office';
import { BrokenConfig } from '../../../core/team/config';
import { findDesk } from '../../../core/team/names';
import { fingerprintOf } from '../approvals';
import { requireJob, type Job } from '../job';
import { isOutput } from '../output';
import type { RunPlan } from '../run-plan';
import type { Runner } from '../runner';
import { failureOf, type RunResult } from '../runs';
import { maxRunsPerHour, type TriggerHost } from '../trigger-watch';
import { isHeldByLimit } from './work';

export interface Jobs {
  runner: Runner;
  plan(request: { job: string; fields: Record<string, unknown> }): RunPlan;
  announce(): void;
  hasWritten(job: string, file: string): boolean;
}

/** Starts the runs that triggers call for, and tells the user what keeps one from succeeding. */
export class TriggeredRuns {
  /** Both groups are keyed by the job's name. */
  private readonly failures: Notices;
  private readonly delays: Notices;
  /** By subject, for the runs that have not reached the model yet. */
  private readonly unhandled = new Map<string | undefined, () => void>();
  /** The jobs whose last run did not get that far. Their causes wait for `allowRetry`. */
  private readonly stuck = new Set<string>();
  private moves = 0;

  constructor(
    private readonly office: Office,
    private readonly jobs: Jobs,
  ) {
    this.failures = office.needs.notices('job-failure');
    this.delays = office.needs.notices('job-delay');
    office.on('charge', ({ subject }) => this.markHandled(subject));
    office.lifetime.on('movedHere', () => this.moves++);
    jobs.runner.on('ended', (result) => this.ended(result));
  }

  hostFor(name: string, job: Job): Omit<TriggerHost, 'save'> {
    const { office, jobs } = this;
    return {
      folder: office.folder,
      isOwnFile: (file) => isOutput(job.output, file) || jobs.hasWritten(name, file),
      isReady: () => {
        if (this.stuck.has(name) || office.lifetime.isClosing) return false;
        const desk = findDesk(office.team, job.desk);
        const isHeld = desk && isHeldByLimit(office.roster.desk(desk.name));
        return !isHeld && !jobs.runner.current(`job:${name}`);
      },
      run: (causes, onHandled) => this.run(name, job, causes, onHandled),
      onThrottled: () =>
        this.delays.tell({
          key: name,
          desk: job.desk,
          title: t(
            'The job "{0}" was set off {1} times in an hour, and now waits. Does it set itself off?',
            name,
            maxRunsPerHour,
          ),
        }),
    };
  }

  allowRetry(): void {
    this.stuck.clear();
  }

  /** Withdraws the notices of jobs that are gone, and of delays to those that no longer run. */
  keepNotices(listed: ReadonlySet<string>, approved: ReadonlySet<string>): void {
    this.failures.withdraw((name) => !listed.has(name));
    this.delays.withdraw((name) => !approved.has(name));
  }

  private async run(
    name: string,
    job: Job,
    causes: string[],
    onHandled: () => void,
  ): Promise<void> {
    const subject = `job:${name}`;
    this.unhandled.set(subject, onHandled);
    try {
      const { lifetime, folder } = this.office;
      const [clearance, moves] = [lifetime.clearance(), this.moves];
      if (clearance) await clearance;
      if (this.moves !== moves) {
        // Another computer turns out to have run it.
        this.markHandled(subject);
        return;
      }
      // desks.json may have changed a moment ago, and only what the user approved may run.
      if (!lifetime.isStarted || fingerprintOf(requireJob(folder, name)) !== fingerprintOf(job)) {
        this.giveUp(name);
        return;
      }
      const plan = this.jobs.plan({ job: name, fields: {} });
      this.delays.withdraw(name);
      await this.jobs.runner.run({ ...plan, causes });
    } catch (error) {
      this.giveUp(name);
      if (error instanceof BrokenConfig) return;
      const title = t('The job "{0}" could not start.', name);
      this.delays.tell({ key: name, desk: job.desk, title, action: messageOf(error) });
    }
  }

  private ended(result: RunResult): void {
    const { job, desk, ok, state, triggered, reason } = result;
    if (ok) this.failures.withdraw(job);
    if (!triggered) return;
    const { isStarted, isClosing } = this.office.lifetime;
    const isCalledOff = state === 'stopped' && isStarted && !isClosing;
    if (ok || isCalledOff) this.markHandled(`job:${job}`);
    else this.giveUp(job);
    const title = failureOf(result);
    if (title) this.failures.tell({ key: job, desk, title, action: reason });
  }

  private markHandled(subject: string | undefined): void {
    const onHandled = this.unhandled.get(subject);
    this.unhandled.delete(subject);
    onHandled?.();
  }

  private giveUp(name: string): void {
    if (this.unhandled.delete(`job:${name}`)) this.stuck.add(name);
  }
}

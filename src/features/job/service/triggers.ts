import { t } from '@vscode/l10n';
import { InputError, messageOf, Refusal } from '../../../base/errors';
import type { Watcher } from '../../../base/watch';
import { changeOf, changesIn, type Heading, type Step } from '../../changes';
import { Approvals, fingerprintOf, type Approval } from '../approvals';
import { approvalTerms, readJobs, requireJob, type Job, type JobReading } from '../job';
import { offerService } from '../service-offer';
import { obstaclesOf } from '../obstacles';
import { TriggerWatch } from '../trigger-watch';
import { hasTriggers, type Triggers } from '../triggers';
import { decideTriggers } from '../operations';
import { BrokenConfig } from '../../../core/team/config';
import type { Office } from '../../../core/office/office';
import type { Notice, Notices } from '../../../core/needs/notices';
import { handoffAges, checkEveryMs, queueCounts, watchQueue } from './conditions';
import { TriggeredRuns, type Jobs } from './triggered-runs';

export function joinTriggers(office: Office, jobs: Jobs): void {
  const triggers = new JobTriggers(office, jobs);
  office.operations.handle(decideTriggers, ({ job: name, approved, fingerprint }) => {
    const job = requireJob(office.folder, name);
    if (!hasTriggers(job.on)) throw new InputError(t('The job "{0}" has no triggers.', name));
    if (fingerprint !== undefined && fingerprint !== fingerprintOf(job)) {
      throw new Refusal(t('The job "{0}" has changed meanwhile. Look at it again.', name));
    }
    triggers.decide(name, job, approved);
    return undefined;
  });
  const follow = (): void => triggers.follow();
  office.on('team', follow).on('trust', follow);
  office.roster.on('change', () => triggers.runIfDue());
  jobs.runner.on('change', () => triggers.runIfDue());
  office.lifetime.whileStarted(() => {
    const timer = setInterval(follow, checkEveryMs);
    triggers.follow();
    return () => {
      clearInterval(timer);
      triggers.follow();
    };
  });
  if (!office.lifetime.isStarted) follow();
}

/** While the team is started, follows the approved triggers and asks about the others. */
class JobTriggers {
  private readonly approvals: Approvals;
  private readonly runs: TriggeredRuns;
  private readonly notices: Notices;
  private watches = new Map<string, { on: Triggers; watch: TriggerWatch }>();
  private queueWatcher?: Watcher;

  constructor(
    private readonly office: Office,
    private readonly jobs: Jobs,
  ) {
    this.approvals = new Approvals(office.folder);
    this.runs = new TriggeredRuns(office, jobs);
    office.lifetime.onClose(() => this.approvals.flush());
    office.lifetime.on('movedHere', (handedOutAt) => this.approvals.passOver(handedOutAt));
    changesIn(office).tracker.on('grown', (change, steps) => this.passOverUndo(change, steps));
    this.notices = office.needs.notices('trigger');
  }

  decide(name: string, job: Job, approved: boolean): void {
    this.approvals.decide(name, job, approved);
    this.follow();
    this.jobs.announce();
  }

  /** Brings the watches and notices in line with desks.json, and tries again what could not start. */
  follow(): void {
    const before = this.watches;
    const notices: Notice[] = [];
    this.watches = new Map();
    const readings = this.readings();
    const { isStarted, isClosing } = this.office.lifetime;
    this.runs.allowRetry();
    for (const reading of isStarted && !isClosing ? readings : []) {
      if ('problem' in reading) {
        if (this.approvals.wasApproved(reading.name)) notices.push(faultNotice(reading.problem));
      } else if (hasTriggers(reading.job.on)) {
        const { name, job } = reading;
        const key = name + fingerprintOf(job);
        const approval = this.approvals.of(name, job);
        if (!approval) notices.push(this.question(key, name, job));
        if (!approval?.approved) continue;
        this.watches.set(key, before.get(key) ?? this.watch(reading.job.on, job, approval));
      }
    }
    for (const [key, { watch }] of before) if (!this.watches.has(key)) watch.dispose();
    this.notices.show(notices);
    if (readings.some((reading) => 'job' in reading && this.isScheduled(reading))) {
      offerService(this.office);
    }
    this.followQueue();
    this.runIfDue();
  }

  runIfDue(): void {
    for (const { watch } of this.watches.values()) watch.runIfDue();
  }

  /** A job that ran for the undo of its own work would do that work again. */
  private passOverUndo(change: Heading, steps: readonly Step[]): void {
    if (!change.undoes) return;
    const files = steps.map(({ path }) => path.normalize());
    for (const work of changesIn(this.office).tracker.journal.worksBehind(change)) {
      const { job } = changeOf(work, []);
      if (job) this.approvals.markHandled(job, files);
    }
  }

  private isScheduled({ name, job }: { name: string; job: Job }): boolean {
    return job.on?.cron !== undefined && this.approvals.of(name, job)?.approved === true;
  }

  private checkConditions(): void {
    const { folder, team } = this.office;
    const all = [...this.watches.values()];
    const snapshot = {
      queue: all.some(watchesQueue) ? queueCounts(folder) : undefined,
      handoffs: all.some(({ on }) => on.staleHandoffDays) ? handoffAges(team) : undefined,
    };
    for (const { watch } of all) watch.checkConditions(snapshot);
  }

  /** Nothing while the file cannot be read, of which the office tells the user. */
  private readings(): (JobReading | { name?: undefined; problem: string })[] {
    try {
      const readings = readJobs(this.office.folder);
      const names = readings.map(({ name }) => name);
      const approved = names.filter((name) => this.approvals.wasApproved(name));
      this.runs.keepNotices(new Set(names), new Set(approved));
      return readings;
    } catch (error) {
      return error instanceof BrokenConfig ? [] : [{ problem: messageOf(error) }];
    }
  }

  private followQueue(): void {
    this.queueWatcher?.dispose();
    this.queueWatcher = undefined;
    void (async () => {
      if ([...this.watches.values()].some(watchesQueue)) {
        this.queueWatcher = watchQueue(this.office.folder, () => this.checkConditions());
      }
      await this.queueWatcher?.ready;
      this.checkConditions();
    })().catch((error: unknown) => console.error(error));
  }

  private watch(on: Triggers, job: Job, approval: Approval): { on: Triggers; watch: TriggerWatch } {
    const host = { ...this.runs.hostFor(approval.name, job), save: () => this.approvals.save() };
    const watch = new TriggerWatch(on, approval, host);
    void watch.start();
    return { on, watch };
  }

  private question(key: string, name: string, job: Job): Notice {
    return {
      key,
      desk: job.desk,
      title: t('Let the job "{0}" run by itself?', name),
      facts: approvalTerms(job, obstaclesOf(this.office.team, name, job)),
      choices: [
        {
          id: 'approve',
          label: t('Approve'),
          approves: true,
          act: () => this.decide(name, job, true),
        },
        {
          id: 'deny',
          label: t('Keep It Off'),
          approves: false,
          act: () => this.decide(name, job, false),
        },
      ],
    };
  }
}

function watchesQueue({ on }: { on: Triggers }): boolean {
  return on.blockedTickets !== undefined || on.emptyQueue === true;
}

function faultNotice(problem: string): Notice {
  return {
    key: problem,
    desk: '',
    title: t('A job cannot run until desks.json is mended.'),
    action: problem,
  };
}

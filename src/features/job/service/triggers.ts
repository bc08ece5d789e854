import { t } from '@vscode/l10n';
import { InputError, messageOf, Refusal } from '../../../base/errors';
import type { Watcher } from '../../../base/watch';
import { Approvals, fingerprintOf, type Approval } from '../approvals';
import { factsOf, readJobs, requireJob, type Job } from '../job';
import type { Order } from '../order';
import type { Runner } from '../runner';
import { maxRunsPerHour, TriggerWatch } from '../trigger-watch';
import { hasTriggers, type Triggers } from '../triggers';
import { decideTriggers } from '../operations';
import { BrokenConfig } from '../../../core/team/config';
import { findDesk } from '../../../core/team/names';
import type { Office } from '../../../core/office/office';
import type { Notice, Notices } from '../../../core/needs/notices';
import { handoffAges, lookEveryMs, queueCounts, watchQueue } from './facts';

interface Jobs {
  runner: Runner;
  order(request: { job: string; fields: Record<string, unknown> }): Order;
  announce(): void;
  hasWritten(job: string, file: string): boolean;
}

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
  office.on('team', () => triggers.follow());
  office.roster.on('change', () => triggers.poke());
  jobs.runner.on('change', () => triggers.poke());
  office.lifetime.whileStarted(() => {
    const timer = setInterval(() => triggers.judge(), lookEveryMs);
    triggers.follow();
    return () => {
      clearInterval(timer);
      triggers.follow();
    };
  });
}

/** While the team is started, follows the approved triggers and asks about the others. */
class JobTriggers {
  private readonly approvals: Approvals;
  private readonly notices: Notices;
  private watches = new Map<string, { on: Triggers; watch: TriggerWatch }>();
  private queueWatcher?: Watcher;

  constructor(
    private readonly office: Office,
    private readonly jobs: Jobs,
  ) {
    this.approvals = new Approvals(office.folder);
    this.notices = office.needs.notices('trigger');
  }

  decide(name: string, job: Job, approved: boolean): void {
    this.approvals.decide(name, job, approved);
    this.follow();
    this.jobs.announce();
  }

  /** Brings the watches and the questions in line with desks.json. */
  follow(): void {
    const before = this.watches;
    const notices: Notice[] = [];
    this.watches = new Map();
    for (const reading of this.readings()) {
      if ('problem' in reading) {
        if (this.approvals.wasApproved(reading.name)) notices.push(standstill(reading.problem));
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
    this.followQueue();
  }

  poke(): void {
    for (const { watch } of this.watches.values()) watch.poke();
  }

  judge(): void {
    const { folder, team } = this.office;
    const all = [...this.watches.values()];
    const facts = {
      queue: all.some(concernsQueue) ? queueCounts(folder) : undefined,
      handoffs: all.some(({ on }) => on.staleHandoffDays) ? handoffAges(team) : undefined,
    };
    for (const { watch } of all) watch.judge(facts);
  }

  private readings(): (
    ReturnType<typeof readJobs>[number] | { name?: undefined; problem: string }
  )[] {
    const { lifetime, folder } = this.office;
    try {
      return lifetime.isStarted && !lifetime.isClosing ? readJobs(folder) : [];
    } catch (error) {
      return error instanceof BrokenConfig ? [] : [{ problem: messageOf(error) }];
    }
  }

  private followQueue(): void {
    this.queueWatcher?.dispose();
    this.queueWatcher = undefined;
    void (async () => {
      if ([...this.watches.values()].some(concernsQueue)) {
        this.queueWatcher = watchQueue(this.office.folder, () => this.judge());
      }
      await this.queueWatcher?.ready;
      this.judge();
    })().catch((error: unknown) => console.error(error));
  }

  private watch(on: Triggers, job: Job, approval: Approval): { on: Triggers; watch: TriggerWatch } {
    const { office, jobs } = this;
    const { name } = approval;
    const tell = (title: string, action?: string): void =>
      office.needs.tell({ desk: job.desk, title, action });
    const watch = new TriggerWatch(on, approval, {
      folder: office.folder,
      save: (changed) => this.approvals.put(changed),
      isOwnFile: (file) => jobs.hasWritten(name, file),
      isReady() {
        const desk = findDesk(office.team, job.desk);
        const isPaused = desk && office.roster.desk(desk.name).status.state === 'paused';
        return !isPaused && !office.lifetime.isClosing && !jobs.runner.current(`job:${name}`);
      },
      async run(causes) {
        try {
          // desks.json may have changed a moment ago, and only what the user approved may run.
          if (fingerprintOf(requireJob(office.folder, name)) !== approval.fingerprint) return;
          await jobs.runner.run({ ...jobs.order({ job: name, fields: {} }), causes });
        } catch (error) {
          tell(t('The job "{0}" could not start.', name), messageOf(error));
        }
      },
      onThrottled: () =>
        tell(
          t(
            'The job "{0}" was set off {1} times in an hour, and now waits. Does it set itself off?',
            name,
            maxRunsPerHour,
          ),
        ),
    });
    void watch.start();
    return { on, watch };
  }

  private question(key: string, name: string, job: Job): Notice {
    return {
      key,
      desk: job.desk,
      title: t('Let the job "{0}" run by itself?', name),
      facts: factsOf(job),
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

function concernsQueue({ on }: { on: Triggers }): boolean {
  return on.blockedTickets !== undefined || on.emptyQueue === true;
}

function standstill(problem: string): Notice {
  return {
    key: problem,
    desk: '',
    title: t('A job cannot run until desks.json is mended.'),
    action: problem,
  };
}

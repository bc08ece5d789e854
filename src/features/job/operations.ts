import { t } from '@vscode/l10n';
import * as z from 'zod';
import { Refusal } from '../../base/errors';
import { Approvals, fingerprintOf } from './approvals';
import { readJobs, jobName, type JobReading, type Obstacles } from './job';
import { obstaclesOf } from './obstacles';
import { requestSchema } from './run-plan';
import { Runs, type Run, type RunResult } from './runs';
import { installService, uninstallService } from './system-service';
import { messageFor, post, webhookStore, webhookUrl } from './webhook';
import { cron, hasTriggers } from './triggers';
import { loadTeam, type Team } from '../../core/team/team';
import { keepProgram } from '../../core/office/program';
import {
  anyone,
  fileOperation,
  officeOperation,
  onlyUser,
  returns,
  tool,
  topic,
} from '../../core/operation';

export type ListedJob = JobReading & {
  /** What the user has said to its triggers; absent if it has none. */
  triggers?: 'waiting' | 'approved' | 'off';
  /** Stands for the job exactly as listed. */
  fingerprint?: string;
  obstacles?: Obstacles;
};

/** The runs under way. It is also published when a trigger is approved or turned off. */
export const runsTopic = topic<Run[]>('runs');

const nothing = z.object({});

export const listJobs = fileOperation({
  name: 'jobs.list',
  description: 'List the jobs of desks.json.',
  input: nothing,
  callers: anyone,
  run(_input, { folder }): ListedJob[] {
    const approvals = new Approvals(folder);
    let team: Team | undefined;
    return readJobs(folder).map((reading) => {
      if (!('job' in reading)) return reading;
      const { name, job } = reading;
      const obstacles = obstaclesOf((team ??= loadTeam(folder)), name, job);
      if (!hasTriggers(job.on)) return { ...reading, obstacles };
      const approval = approvals.of(name, job);
      const triggers = approval ? (approval.approved ? 'approved' : 'off') : 'waiting';
      return { ...reading, obstacles, triggers, fingerprint: fingerprintOf(job) };
    });
  },
});

export const listRuns = fileOperation({
  name: 'jobs.runs',
  description: 'List the runs of jobs, newest first.',
  input: z.object({ job: jobName.optional() }),
  callers: anyone,
  run: ({ job }, { folder }): Run[] =>
    new Runs(folder).list().filter((run) => job === undefined || run.job === job),
});

export const runJob = officeOperation({
  name: 'jobs.run',
  description: 'Run a desk unattended, and wait for its answer.',
  input: requestSchema.extend({
    /** Whether the run stops if its caller goes away, as a script's does on Ctrl+C. */
    endsWithCaller: z.boolean().default(false),
  }),
  callers: onlyUser,
  output: returns<RunResult>(),
});

export const stopRun = officeOperation({
  name: 'jobs.stop',
  description: "Stop a job's runs.",
  input: z.object({ job: jobName }),
  callers: onlyUser,
  output: returns<{ stopped: number }>(),
});

export const decideTriggers = officeOperation({
  name: 'jobs.decide',
  description: "Approve a job's triggers, or turn them off.",
  input: z.object({
    job: jobName,
    approved: z.boolean(),
    /** If given, a job that has changed since it was listed is refused. */
    fingerprint: z.string().optional(),
  }),
  callers: onlyUser,
});

export const proposeRecurring = officeOperation({
  name: 'jobs.propose',
  description:
    'Propose recurring work to the user: a ticket each time or, with tools, a job limited to those. A known name is replaced.',
  input: z.object({
    name: jobName,
    prompt: z.string(),
    cron: cron.describe('Local time'),
    desk: z.string().optional(),
    tools: z.array(z.string()).optional(),
  }),
  callers: ['desk'],
});

export const proposeRecurringTool = tool(
  'propose_recurring',
  proposeRecurring,
  () => 'Proposed. Nothing runs until the user approves it under Needs you. Do not wait or ask.',
);

export const setWebhook = fileOperation({
  name: 'webhook.set',
  description: 'Set the address that is told of what needs the user, or remove it.',
  input: z.object({ url: webhookUrl.optional() }),
  callers: onlyUser,
  async run({ url }, { folder }): Promise<void> {
    await webhookStore(folder).update(() => ({ url, staleDesks: [] }));
  },
});

export const testWebhook = fileOperation({
  name: 'webhook.test',
  description: 'Send a test message to the webhook.',
  input: nothing,
  callers: onlyUser,
  async run(_input, { folder }): Promise<void> {
    const { url } = webhookStore(folder).read();
    if (!url) throw new Refusal(t('No webhook is set.'));
    await post(url, messageFor(folder, [t('The webhook works.')]));
  },
});

export const addService = fileOperation({
  name: 'service.install',
  description: "Have the system keep this folder's office up.",
  input: z.object({ dist: z.string() }),
  callers: onlyUser,
  run: ({ dist }, { folder }) => installService(folder, keepProgram(dist)),
});

export const removeService = fileOperation({
  name: 'service.uninstall',
  description: "Remove this folder's service.",
  input: nothing,
  callers: onlyUser,
  run: (_input, { folder }) => uninstallService(folder),
});

import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, messageOf } from '../../base/errors';
import { isRecord, parseWith } from '../../base/validate';
import { abilityLabels, plainAbilities, type AbilityTools } from '../../core/team/abilities';
import { readSection } from '../../core/team/config';
import { toolList } from '../../core/team/definition';
import { nearMatch } from '../../core/team/names';
import { whyRuleIsRefused } from '../../agents';
import { describeTriggers, triggersSchema } from './triggers';

export const defaultBudgetUsd = 3;
export const defaultMinutes = 30;
export const defaultTools = ['Read(./**)', 'Grep(./**)', 'Glob(./**)'];
export const jobAbilities: AbilityTools = {
  read: defaultTools,
  write: ['Write(./**)', 'Edit(./**)'],
  run: ['Bash'],
  web: ['WebSearch', 'WebFetch'],
};
const maxJobs = 500;
const maxPromptLength = 150_000;

export const jobName = z.string().min(1).max(100).normalize();

const tools = z
  .union([z.array(z.string()).max(500), z.string().max(50_000)])
  .transform(toolList)
  .superRefine((rules, context) => {
    for (const fault of rules.map(whyRuleIsRefused)) if (fault) context.addIssue(fault);
  });

export const jobSchema = z.strictObject({
  desk: z.string().min(1).describe('The desk that does the job.'),
  prompt: z
    .string()
    .max(maxPromptLength, {
      error: () => t('The limit is {0} characters. Put the rest in a file.', maxPromptLength),
    })
    .regex(/\S/, { error: () => t('It is empty.') })
    .describe('What the desk is to do.'),
  tools: tools
    .prefault(defaultTools)
    .describe(
      'All that the desk and its subagents may use, such as "Read", "Bash(git log:*)", "Write(reports/**)" or "mcp__notion".',
    ),
  budgetUsd: z
    .number()
    .positive()
    .default(defaultBudgetUsd)
    .describe('A run stops when it has spent this many US dollars.'),
  effort: z
    .enum(['low', 'medium', 'high', 'xhigh', 'max'])
    .optional()
    .describe("How hard the model thinks. By default, as in the desk's definition."),
  timeoutMinutes: z
    .number()
    .positive()
    .max(24 * 60)
    .default(defaultMinutes)
    .describe(
      'A run stops after this long. Waiting for its turn, or for a limit to end, is not counted.',
    ),
  output: z
    .string()
    .min(1)
    .optional()
    .describe('A file in the folder to which the answer is written. {date} stands for the day.'),
  ticket: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .optional()
    .describe(
      'Each run only adds a ticket for the desk, with this title and the prompt as its text.',
    ),
  on: triggersSchema.optional(),
});

/** Why a job would not do its work as things stand, by what has to change. */
export type Obstacles = Partial<
  Record<'desk' | 'output' | 'tools' | 'files' | 'trust' | 'team', string>
>;

/** An unattended run of a desk, with its caps. */
export type Job = z.output<typeof jobSchema>;

export const jobsSection = {
  key: 'jobs',
  schema: z
    .record(jobName, jobSchema)
    .default({})
    .describe('Unattended runs, by name. Run one with "desks run NAME".'),
};

export type JobReading = { name: string } & ({ job: Job } | { problem: string });

const unreadJobs = z
  .custom<Record<string, unknown>>(isRecord, {
    error: () => t('Expected an object with a job under each name.'),
  })
  .refine((jobs) => Object.keys(jobs).length <= maxJobs, {
    error: () => t('The limit is {0} jobs.', maxJobs),
  })
  .default({});

export function requireRoom(jobs: unknown): void {
  parseWith(unreadJobs, jobs);
}

/** The jobs of desks.json. A fault in one does not disturb the others. */
export function readJobs(folder: string): JobReading[] {
  const jobs = readSection(folder, { key: jobsSection.key, schema: unreadJobs });
  return Object.entries(jobs).map(([key, value]) => {
    const name = key.normalize();
    try {
      return { name: parseWith(jobName, name, 'name'), job: parseWith(jobSchema, value) };
    } catch (error) {
      return { name, problem: `.claude/desks.json: jobs.${name}: ${messageOf(error)}` };
    }
  });
}

export function requireJob(folder: string, name: string): Job {
  const jobs = readJobs(folder);
  const found = jobs.find((reading) => reading.name === name);
  if (found && 'job' in found) return found.job;
  throw found ? new InputError(found.problem) : noSuchJob(name, jobs);
}

export function noSuchJob(name: string, jobs: JobReading[]): InputError {
  const near = nearMatch(
    name,
    jobs.map((reading) => reading.name),
  );
  return new InputError(
    near
      ? t('There is no job "{0}". Did you mean "{1}"?', name, near)
      : t('There is no job "{0}" in .claude/desks.json.', name),
  );
}

/** All that the user agrees to by approving a job's triggers, after what would keep it from running. */
export function approvalTerms(
  job: Job,
  obstacles: Obstacles = {},
): { label: string; text: string }[] {
  const caps = [
    { label: t('Tools'), text: describeTools(job.tools) },
    { label: t('It may also'), text: t('add tickets and ask you') },
    {
      label: t('Each run'),
      text: t('at most ${0} and {1} min', job.budgetUsd, job.timeoutMinutes),
    },
    { label: t('Writes'), text: job.output ?? '' },
  ];
  return [
    ...Object.values(obstacles).map((text) => ({ label: t('Note'), text })),
    { label: t('Runs'), text: describeTriggers(job.on).join(', ') },
    { label: t('Desk'), text: job.desk },
    ...(job.ticket === undefined ? caps : [{ label: t('Adds the ticket'), text: job.ticket }]),
    { label: t('Prompt'), text: job.prompt },
  ].filter(({ text }) => text !== '');
}

function describeTools(rules: readonly string[]): string {
  if (rules.join() === defaultTools.join())
    return t("only reading and searching in the desk's folder");
  const labels = abilityLabels();
  const whole = plainAbilities.filter((one) =>
    jobAbilities[one].every((tool) => rules.includes(tool)),
  );
  const others = rules.filter((rule) => !whole.some((one) => jobAbilities[one].includes(rule)));
  return [...whole.map((one) => labels[one]), ...others].join(', ') || t('none');
}

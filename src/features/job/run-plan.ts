import { t } from '@vscode/l10n';
import * as z from 'zod';
import { InputError, Refusal } from '../../base/errors';
import { readText } from '../../base/text';
import { parseWith } from '../../base/validate';
import type { Prompt } from '../../core/desk/work';
import { chiefOf, requireDesk } from '../../core/team/names';
import type { Team } from '../../core/team/team';
import { defaultBudgetUsd, jobName, jobSchema, requireJob, type Job } from './job';
import { outputFileOf } from './output';

export const requestSchema = z.object({
  /** A job of desks.json. Without it, `fields` make up the whole job. */
  job: jobName.optional(),
  /** The name under which the run and its cost are kept. */
  label: jobName.optional(),
  /** Fields of a job that the user gave directly. They win over those in the file. */
  fields: z.record(z.string(), z.unknown()).default({}),
  /** An absolute path to write the answer to, in place of the job's `output`. */
  outputFile: z.string().optional(),
});

/** One run, checked and ready to start. */
export interface RunPlan extends Omit<Job, 'output' | 'on'> {
  name: string;
  /** Whether it is a job of desks.json, as against a prompt that was handed in. */
  isListed: boolean;
  /** Whether its tools run without a permission prompt. */
  isPreapproved: boolean;
  outputFile?: string;
  /** What set it off, if a trigger did. */
  causes?: string[];
  /** Present where it goes on with an earlier run, whose question has been answered. */
  resumes?: { conversation: string; prompt: Prompt };
}

/** Until a folder is trusted, its desks.json can narrow what a run may do, but grants nothing. */
export function planRun(
  request: z.output<typeof requestSchema>,
  { team, trusted, day }: { team: Team; trusted: boolean; day: string },
): RunPlan {
  const { fields } = request;
  const listed = request.job === undefined ? undefined : requireJob(team.folder, request.job);
  const name = request.label ?? request.job ?? 'run';
  const desk = fields.desk ?? listed?.desk ?? usualDesk(team);
  const { output, ...job } = parseWith(jobSchema, { ...listed, ...fields, desk }, name);
  const isUsersOwn = (field: keyof Job): boolean => trusted || !listed || field in fields;

  if (job.ticket !== undefined && !isUsersOwn('ticket')) {
    throw new Refusal(
      t('The job "{0}" adds a ticket. Trust this folder first ("desks trust").', name),
    );
  }
  if (request.outputFile === undefined && output !== undefined && !trusted) {
    throw new Refusal(
      t('The job "{0}" writes a file. Trust this folder first ("desks trust").', name),
    );
  }
  const outputFile = request.outputFile ?? (output && outputFileOf(team.folder, output, day));
  // What cannot be read cannot be replaced. Found out only at the end, that would cost a whole run.
  if (outputFile) readText(outputFile);
  return {
    ...job,
    name,
    desk: requireDesk(team, job.desk).name,
    budgetUsd: isUsersOwn('budgetUsd') ? job.budgetUsd : Math.min(job.budgetUsd, defaultBudgetUsd),
    isListed: listed !== undefined,
    isPreapproved: isUsersOwn('tools'),
    outputFile,
  };
}

function usualDesk(team: Team): string {
  const desk = team.desks.length === 1 ? team.desks[0] : chiefOf(team);
  if (!desk) throw new InputError(t('Name the desk that is to do this, with --desk.'));
  return desk.name;
}

/** What the desk is told after the prompt. */
export function noteFor(plan: RunPlan): string {
  const { name, tools, budgetUsd, timeoutMinutes, causes, isListed } = plan;
  return [
    `[Desks] The text above is the job ${JSON.stringify(name)}. It runs unattended${isListed ? '' : ': nobody can answer a question'}.`,
    `You may use only these tools: ${tools.join(', ') || 'none'}. It is stopped at $${budgetUsd} or after ${timeoutMinutes} minutes.`,
    ...(isListed
      ? ['You may also `add_ticket`, and `ask` "user", whose answer resumes the job.']
      : []),
    'Your final message is its whole result, and is kept as it is: give the result itself, or say plainly what failed.',
    ...(causes ? ['It was started because:', ...causes] : []),
  ].join('\n');
}

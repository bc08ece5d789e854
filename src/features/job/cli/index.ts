import { once } from 'node:events';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { formatUsd } from '../../../base/usd';
import { InputError } from '../../../base/errors';
import { loadTeam } from '../../../core/team/team';
import { fingerprintOf } from '../approvals';
import { approvalTerms, requireJob } from '../job';
import { faultsOf, obstaclesOf } from '../obstacles';
import { describeRunState, type Run } from '../runs';
import { describeTriggers } from '../triggers';
import * as jobs from '../operations';
import { action, positiveNumber, textOrStdin, type Invocation } from '../../../cli/invocation';
import { oneLine, table } from '../../../cli/print';
import { registerDefining } from './define';
import { registerService, registerWebhook } from './unattended';

interface RunOptions {
  prompt?: string;
  desk?: string;
  label?: string;
  tools?: string;
  effort?: string;
  budget?: number;
  timeout?: number;
  output?: string;
}

const pipeWaitSeconds = 3;

export function register(program: Command): void {
  program
    .command('run')
    .description(t('run a desk unattended, within caps, and print only its answer'))
    .argument('[job]', t('a job of .claude/desks.json; without it, the prompt is read from stdin'))
    .option('-p, --prompt <text>', t('the prompt; what is piped in is added to it'))
    .option('--desk <name>', t('the desk that does it; by default, the chief'))
    .option('--label <name>', t('the name under which the run and its cost are kept'))
    .option(
      '--tools <list>',
      t('all that it may use, as in "Read,Bash(git log:*)"; by default, reading in the folder'),
    )
    .option('--effort <level>', t('low, medium, high, xhigh or max'))
    .option('--budget <usd>', t('stop at this many US dollars; 3 by default'), positiveNumber)
    .option('--timeout <minutes>', t('stop after this long; 30 by default'), positiveNumber)
    .option('-o, --output <file>', t('also write the answer to this file'))
    .action(action(run));

  const group = program
    .command('jobs')
    .description(t('list jobs and their runs, and approve triggers'));
  group.command('list', { isDefault: true }).description(t('list the jobs')).action(action(list));
  group
    .command('runs [job]')
    .description(t('list the runs, newest first'))
    .action(
      action(async (cli, job?: string) => {
        cli.print(
          await cli.perform(jobs.listRuns, { job }),
          (runs) =>
            table(runs.map(cellsOf)) ||
            (job === undefined ? t('There are no runs.') : t('No run is named "{0}".', job)),
        );
      }),
    );
  group
    .command('stop <job>')
    .description(t("stop a job's runs"))
    .action(
      action(async (cli, job: string) => {
        const result = (await cli.callIfOpen(jobs.stopRun, { job })) ?? { stopped: 0 };
        cli.print(result, ({ stopped }) =>
          stopped > 0 ? t('Stopped.') : t('{0} is not running.', job),
        );
        if (result.stopped === 0) cli.answerNo();
      }),
    );
  group
    .command('approve <job>')
    .description(t("let a job's triggers start it while the team is started"))
    .action(action((cli, job: string) => decide(cli, job, true)));
  group
    .command('revoke <job>')
    .description(t("turn a job's triggers off"))
    .action(action((cli, job: string) => decide(cli, job, false)));

  registerDefining(group);
  registerService(program);
  registerWebhook(program);
}

async function run(cli: Invocation, name: string | undefined, options: RunOptions): Promise<void> {
  const job = name === '-' ? undefined : name?.normalize();
  // Checked here, so that a slip of the keyboard starts no office.
  if (job !== undefined) requireJob(cli.folder, job);
  const { desk, tools, effort, label, output } = options;
  const given = options.prompt ?? (job === undefined ? '-' : undefined);
  const prompt = given && (await promptFrom(cli, given));
  const result = await cli.call(jobs.runJob, {
    job,
    label,
    fields: {
      prompt,
      desk,
      tools,
      effort,
      budgetUsd: options.budget,
      timeoutMinutes: options.timeout,
    },
    outputFile: output && path.resolve(output),
    endsWithCaller: true,
  });
  cli.print(result, ({ text }) => text);
  if (result.ok) return;
  cli.remark(`${result.job}: ${describeRunState(result.state)}. ${result.reason ?? ''}`);
  cli.answerNo();
}

/** As with `claude -p`, what is piped in follows a typed prompt, and a silent pipe is given up on. */
async function promptFrom(cli: Invocation, typed: string): Promise<string> {
  if (process.stdin.isTTY) {
    if (typed !== '-') return typed;
    throw new InputError(t('Name a job, or give a prompt with --prompt or on stdin.'));
  }
  if (typed === '-') return textOrStdin('-');
  try {
    await once(process.stdin, 'readable', { signal: AbortSignal.timeout(pipeWaitSeconds * 1000) });
  } catch {
    process.stdin.destroy();
    cli.remark(
      t('Nothing was piped in within {0} seconds, so the prompt runs alone.', pipeWaitSeconds),
    );
    return typed;
  }
  return `${typed}\n\n${await textOrStdin('-')}`.trimEnd();
}

async function list(cli: Invocation): Promise<void> {
  const listed = await cli.perform(jobs.listJobs, {});
  const rows = listed.map((entry) => {
    if ('problem' in entry) return [entry.name, '', entry.problem];
    const when = describeTriggers(entry.job.on).join(', ');
    const shown = {
      approved: when,
      waiting: `${when} (${t('triggers need approval')})`,
      off: `${when} (${t('triggers off')})`,
    };
    const { name, job, triggers } = entry;
    const notes = Object.values(entry.obstacles ?? {}).join(' ');
    return [name, job.desk, triggers ? shown[triggers] : oneLine(job.prompt), notes];
  });
  cli.print(listed, () => table(rows) || t('There are no jobs in .claude/desks.json.'));
}

async function decide(cli: Invocation, name: string, approved: boolean): Promise<void> {
  const job = requireJob(cli.folder, name.normalize());
  const team = loadTeam(cli.folder);
  const faults = Object.values(faultsOf(team, name, job));
  if (approved && faults.length > 0) throw new InputError(faults.join(' '));
  const terms = approvalTerms(job, obstaclesOf(team, name, job));
  await cli.call(jobs.decideTriggers, { job: name, approved, fingerprint: fingerprintOf(job) });
  cli.print({ name, approved }, () =>
    approved
      ? `${table(terms.map(({ label, text }) => [label, text]))}\n\n${t('Approved. It runs while the team is started ("desks up").')}`
      : t('The triggers of {0} are off.', name),
  );
}

function cellsOf({ startedAt, job, state, costUsd, reason, answerFile }: Run): string[] {
  const time = new Date(startedAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  return [
    time,
    job,
    describeRunState(state),
    formatUsd(costUsd),
    answerFile ?? oneLine(reason ?? ''),
  ];
}

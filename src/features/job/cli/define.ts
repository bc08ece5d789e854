import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action, positiveNumber } from '../../../cli/invocation';
import { addJob, editJob, removeJob } from '../define';
import { timetableOf } from '../timetable';
import type { JobValues } from '../values';

interface JobOptions extends Partial<Pick<JobValues, 'desk' | 'prompt' | 'output' | 'files'>> {
  tools?: string;
  budget?: number;
  cron?: string[];
}

export function registerDefining(group: Command): void {
  withJobOptions(
    group.command('add <job>').description(t('add a job to .claude/desks.json')),
  ).action(
    action(async (cli, name: string, options: JobOptions) => {
      cli.print(await cli.perform(addJob, { name, values: valuesIn(options) }), () => t('Saved.'));
    }),
  );
  withJobOptions(group.command('edit <job>').description(t('change a job'))).action(
    action(async (cli, name: string, options: JobOptions) => {
      cli.print(await cli.perform(editJob, { name, changes: valuesIn(options) }), () =>
        t('Saved.'),
      );
    }),
  );
  group
    .command('remove <job>')
    .description(t('take a job out of .claude/desks.json; its runs are kept'))
    .action(
      action(async (cli, name: string) => {
        cli.print(await cli.perform(removeJob, { name }), () => t('Removed {0}.', name));
      }),
    );
}

function withJobOptions(command: Command): Command {
  return command
    .option('--desk <name>', t('the desk that does it'))
    .option('-p, --prompt <text>', t('what it is to do'))
    .option('--tools <list>', t('all that it may use, as in "Read,Bash(git log:*)"'))
    .option('--budget <usd>', t('stop a run at this many US dollars'), positiveNumber)
    .option('-o, --output <file>', t('write the answer to this file; "" for none'))
    .option('--cron <lines...>', t('when it runs, as in "0 9 * * 1-5"; "" for never'))
    .option('--files <patterns...>', t('run when such files arrive; "" for none'));
}

function valuesIn({ tools, budget, cron, files, ...rest }: JobOptions): Partial<JobValues> {
  return {
    ...rest,
    tools: tools === undefined ? undefined : [tools],
    budgetUsd: budget,
    schedule: cron && timetableOf(cron.filter(Boolean)),
    files: files?.filter(Boolean),
  };
}

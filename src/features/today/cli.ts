import { t } from '@vscode/l10n';
import { Argument, InvalidArgumentError, type Command } from 'commander';
import { dayOf } from '../../base/day';
import { action, type Invocation } from '../../cli/invocation';
import { listNeeds } from '../../core/needs/operations';
import { timeOf } from '../queue';
import { showStatus, writeReport } from './operations';
import { periodKinds, type PeriodKind } from './period';
import { statusText } from './sections';

export function register(program: Command): void {
  program
    .command('status')
    .description(t('tell what needs you, what was done, how goals stand and what it cost'))
    .option('--since <when>', t('such as 2027-01-31, yesterday or 7d (default: 24h)'))
    .action(action(status));
  program
    .command('report')
    .description(t("write a report from the records into the queue's folder, and print it"))
    .addArgument(new Argument('[period]').choices(periodKinds).default('day'))
    .option('--date <day>', t('any day of the period (default: today)'), dayIn)
    .option('--no-save', t('only print it'))
    .action(action(report));
}

async function status(cli: Invocation, { since }: { since?: string }): Promise<void> {
  const live = await cli.callIfOpen(showStatus, { since });
  cli.print(live ?? (await cli.perform(showStatus, { since })), statusText);
}

async function report(
  cli: Invocation,
  period: PeriodKind,
  options: { date?: number; save: boolean },
): Promise<void> {
  const needs = await cli.callIfOpen(listNeeds, {});
  const written = await cli.perform(writeReport, {
    period,
    at: options.date,
    save: options.save,
    needs,
  });
  cli.print(written, ({ text }) => text.trimEnd());
  if (written.file && !cli.isJson) cli.remark(t('Saved as {0}.', written.file));
}

function dayIn(text: string): number {
  const time = timeOf(text);
  if (time !== undefined) return time;
  throw new InvalidArgumentError(t('Write a day such as {0}.', dayOf(Date.now())));
}

import { t } from '@vscode/l10n';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatUsd, parseUsd, ranked } from '../../base/usd';
import { action, positiveNumber } from '../../cli/invocation';
import { oneLine, table } from '../../cli/print';
import type { Spend } from '../../core/spend/spend';
import { headlineOf } from './caps';
import { costToday, raiseCap, spend } from './operations';
import { describeCachedShare, describeLimit } from './usage-words';

export function register(program: Command): void {
  const cost = program
    .command('cost')
    .description(t("show the estimated spend by desk, ticket, job and day; today's by default"))
    .addOption(
      new Option('--days <count>', t('the last so many days'))
        .argParser(positiveNumber)
        .conflicts('from'),
    )
    .option('--from <day>', t('the first day, as YYYY-MM-DD'))
    .option('--to <day>', t('the last day'))
    .action(
      action(async (cli, period: { days?: number; from?: string; to?: string }) => {
        const spent = await cli.perform(spend, period);
        const { caps, plan, problem } = await cli.perform(costToday, {});
        if (problem) cli.remark(problem);
        cli.print({ ...spent, caps, plan }, () =>
          [describe(spent), [...caps.map(headlineOf), ...plan.map(describeLimit)].join('\n')].join(
            '\n\n',
          ),
        );
      }),
    );

  cost
    .command('raise')
    .description(t("raise the team's cap, or a desk's, for today"))
    .argument('[usd]', t('the new cap; by default, as much room again as it gave'), amount)
    .option('--desk <name>', t("this desk's cap"))
    .action(
      action(async (cli, usd: number | undefined, { desk }: { desk?: string }) => {
        cli.print(await cli.call(raiseCap, { desk, usd }), headlineOf);
      }),
    );
}

function amount(text: string): number {
  const usd = parseUsd(text);
  if (Number.isNaN(usd)) throw new InvalidArgumentError(t('Write an amount, such as 40 or 12.50.'));
  return usd;
}

function describe({
  from,
  to,
  totalUsd,
  meteredUsd,
  cachedShare,
  byDesk,
  byTicket,
  byJob,
  days,
}: Spend): string {
  const parts: [string, [string, number][]][] = [
    [t('Desk'), ranked(byDesk)],
    [t('Ticket'), ranked(byTicket)],
    [t('Job'), ranked(byJob)],
    [t('Day'), from === to ? [] : days.map(({ day, totalUsd }) => [day, totalUsd])],
  ];
  const rows = parts.flatMap(([kind, amounts]) =>
    amounts.map(([name, usd], index) => [
      index === 0 ? kind : '',
      oneLine(name),
      formatUsd(usd).padStart(9),
    ]),
  );
  const period = from === to ? from : t('{0} to {1}', from, to);
  const [all, notional] = [formatUsd(totalUsd), formatUsd(totalUsd - meteredUsd)];
  const total =
    meteredUsd < totalUsd
      ? t('{0}: an estimated {1}, of which {2} is not billed by use.', period, all, notional)
      : t('{0}: an estimated {1}.', period, all);
  const cached = cachedShare === undefined ? '' : `\n${describeCachedShare(cachedShare)}`;
  return [total + cached, table(rows)].filter(Boolean).join('\n\n');
}

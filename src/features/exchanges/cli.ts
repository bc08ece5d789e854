import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action, positiveNumber, type Invocation } from '../../cli/invocation';
import { oneLine, table } from '../../cli/print';
import { ask, retry, send, withdraw } from '../../core/exchange/operations';
import { listExchanges } from '../../core/records';
import { attachOption, messageWith, type Attaching } from '../attachments';
import { splitList } from '../org';

export function register(program: Command): void {
  program
    .command('send <desk> <text>')
    .description(t('hand a desk a message, and return once it is stored; "-" reads it from stdin'))
    .option('--now', t('have a working desk read it before its next step'))
    .addOption(attachOption())
    .action(
      action(async (cli, to: string, text: string, options: { now?: boolean } & Attaching) => {
        const { now } = options;
        const queued = await cli.call(send, {
          to,
          text: await messageWith(cli, text, options),
          now,
        });
        cli.print(queued, ({ id }) => t('Queued as {0}.', id));
      }),
    );

  program
    .command('withdraw <id>')
    .description(t('take back a message that is still queued'))
    .action(
      action(async (cli, id: string) => {
        await cli.call(withdraw, { id });
        cli.print({ id }, () => t('{0} is withdrawn.', id));
      }),
    );

  program
    .command('ask <desk> <text>')
    .description(t('ask a desk, and print its answer; "-" reads the question from stdin'))
    .option('--timeout <seconds>', t('how long to wait (default: 600)'), positiveNumber)
    .addOption(attachOption())
    .action(action(askDesk));

  program
    .command('ask-many <desks> <text>')
    .description(t('put one question to several desks, named with commas, and print every answer'))
    .option('--timeout <seconds>', t('how long to wait (default: 600)'), positiveNumber)
    .addOption(attachOption())
    .action(action(askDesks));

  program
    .command('exchanges')
    .description(t('list questions, their answers and their states, oldest first'))
    .option('--desk <name>', t('only those from or to this desk'))
    .option('--last <count>', t('only the newest'), positiveNumber)
    .action(
      action(async (cli, options: { desk?: string; last?: number }) => {
        cli.print(await cli.perform(listExchanges, options), (exchanges) => {
          const rows = exchanges.map(({ id, from, to, state, question, answer, reason }) => [
            ...[id, `${from} → ${to}`, state],
            ...[oneLine(question, 40), oneLine(answer ?? reason ?? '', 60)],
          ]);
          if (rows.length > 0) return table(rows);
          return options.desk === undefined
            ? t('No desk has been asked anything yet.')
            : t('No exchange is from or to "{0}".', options.desk);
        });
      }),
    );

  program
    .command('retry <id>')
    .description(t('send a failed question again'))
    .action(
      action(async (cli, id: string) => {
        cli.print(await cli.call(retry, { id }), (queued) => t('Queued as {0}.', queued.id));
      }),
    );
}

async function askDesk(
  cli: Invocation,
  to: string,
  text: string,
  options: { timeout?: number } & Attaching,
): Promise<void> {
  const question = await messageWith(cli, text, options);
  const result = await cli.call(ask, { to, question, timeoutSeconds: options.timeout });
  if (result.status === 'answered') {
    cli.print(result, ({ answer }) => answer);
    return;
  }

  cli.print({ ...result, answer: null }, () => '');
  const later = result.status === 'pending' ? t('It stays open; see "desks exchanges".') : '';
  cli.remark(
    t('No answer from {0} ({1}): {2} {3}', result.to, result.id, result.reason, later).trimEnd(),
  );
  cli.answerNo();
}

async function askDesks(
  cli: Invocation,
  desks: string,
  text: string,
  options: { timeout?: number } & Attaching,
): Promise<void> {
  const { askMany } = await import('../../core/exchange/ask-many');
  const asked = {
    question: await messageWith(cli, text, options),
    timeoutSeconds: options.timeout,
  };
  const results = await cli.call(askMany, { to: splitList(desks), ...asked });
  cli.print(results, () =>
    results
      .map(
        (one) =>
          `## ${one.to}\n${one.status === 'answered' ? one.answer : t('No answer: {0}', one.reason)}`,
      )
      .join('\n\n'),
  );
  if (results.some(({ status }) => status !== 'answered')) cli.answerNo();
}

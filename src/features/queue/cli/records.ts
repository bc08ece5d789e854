import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { InputError } from '../../../base/errors';
import { stateFolder } from '../../../base/state';
import * as decisions from '../operations/decisions';
import { decisionIn, decisionLine } from '../decision';
import { action, textOrStdin, type Invocation } from '../../../cli/invocation';

export function registerDecide(program: Command): void {
  const decide = program
    .command('decide')
    .description(t('record, search, reopen and settle decisions'));
  const list = async (cli: Invocation, words: string[]): Promise<void> => {
    const found = await cli.perform(decisions.listDecisions, { text: words.join(' ') });
    cli.print(found, () => found.map(decisionLine).join('\n') || t('No decisions.'));
  };

  decide
    .command('add <decision>', { isDefault: true })
    .description(t('record a decision; every desk is briefed on it'))
    .requiredOption('--why <text>', t('the reasoning; "-" reads it from stdin'))
    .option('--verified', t('the grounds were checked'))
    .option('--replaces <id>', t('the decision that it takes the place of'))
    .action(
      action(
        async (
          cli,
          title: string,
          options: { why: string; verified?: true; replaces?: string },
        ) => {
          const input = { title, ...options, why: await textOrStdin(options.why) };
          cli.print(await cli.perform(decisions.recordDecision, input), decisionLine);
        },
      ),
    );
  decide
    .command('from <exchange>')
    .description(t('record an answered exchange as a decision'))
    .action(action(decideFrom));
  decide
    .command('list')
    .description(t('list every decision, newest first'))
    .action(action((cli) => list(cli, [])));
  decide
    .command('search <text...>')
    .description(t('list the decisions that hold all of these words'))
    .action(action(list));
  decide
    .command('show <id>')
    .description(t('print a decision with its reasoning'))
    .action(
      action(async (cli, id: string) => {
        const decision = await cli.perform(decisions.showDecision, { id });
        cli.print(
          decision,
          () => `${decisionLine(decision)}\n\n${decision.problem ?? decision.body.trim()}`,
        );
      }),
    );
  decide
    .command('reopen <id> <evidence>')
    .description(t('reopen a decision; its reasoning stays'))
    .action(
      action(async (cli, id: string, evidence: string) => {
        const input = { id, evidence: await textOrStdin(evidence) };
        cli.print(await cli.perform(decisions.reopenDecision, input), decisionLine);
      }),
    );
  for (const [name, as, description] of [
    ['confirm', 'standing', t('let a reopened decision stand again')],
    ['withdraw', 'withdrawn', t('take a decision back, with none in its place')],
  ] as const) {
    decide
      .command(`${name} <id> [why]`)
      .description(description)
      .action(
        action(async (cli, id: string, why: string | undefined) =>
          cli.print(await cli.perform(decisions.settleDecision, { id, as, why }), decisionLine),
        ),
      );
  }
}

async function decideFrom(cli: Invocation, id: string): Promise<void> {
  const { findExchange } = await import('../../../core/exchange/records');
  const exchange = findExchange(stateFolder(cli.folder), id);
  if (!exchange?.answer) throw new InputError(t('There is no answered exchange "{0}".', id));
  cli.print(await cli.perform(decisions.recordDecision, decisionIn(exchange)), decisionLine);
}

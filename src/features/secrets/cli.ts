import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action } from '../../cli/invocation';
import { listSecrets, type ListedSecret } from './operations';

export function register(program: Command): void {
  program
    .command('secrets')
    .description(t('list which desks get which keys, without their values'))
    .action(
      action(async (cli) => {
        cli.print(
          await cli.perform(listSecrets, {}),
          (secrets) => secrets.map(lineOf).join('\n') || t('No desk lists a secret.'),
        );
      }),
    );
}

function lineOf({ name, desks, isFound }: ListedSecret): string {
  return `${name}: ${desks.join(', ')}${isFound ? '' : ` (${t('not found')})`}`;
}

import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action } from '../../cli/invocation';
import { showRecall } from './operations';

export function register(program: Command): void {
  program
    .command('recall <desk> <text>')
    .description(t('show what a desk would recall with a ticket or question'))
    .action(
      action(async (cli, desk: string, text: string) => {
        cli.print(
          await cli.call(showRecall, { desk, text }),
          (recalled) =>
            recalled
              .map(({ day, text, file }) => [day, text, file].filter(Boolean).join(' · '))
              .join('\n') || t('Nothing in its past bears on that.'),
        );
      }),
    );
}

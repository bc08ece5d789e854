import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action } from '../../cli/invocation';
import { bringRecords } from './folder';
import { moveDesk, type Moved } from './operations';

export function register(program: Command): void {
  program
    .command('move-desk <from> <to>')
    .description(t("give a renamed or deleted desk's tickets, handoff and conversation to another"))
    .action(
      action(async (cli, from: string, to: string) => {
        cli.print(await cli.call(moveDesk, { from, to }), describe);
      }),
    );

  program
    .command('bring-records [old-path]')
    .description(
      t('after this folder was renamed or moved, bring its records; this stops the team'),
    )
    .action(
      action(async (cli, from: string | undefined) => {
        cli.print(await cli.perform(bringRecords, { from }), (brought) =>
          t('The records of {0} are here now.', brought.from),
        );
      }),
    );
}

function describe({ tickets, handoff, conversation }: Moved): string {
  return [
    t('Tickets moved: {0}', tickets.length),
    ...(handoff === undefined ? [] : [t('The handoff is now in {0}.', handoff)]),
    ...(conversation ? [t('The conversation goes on.')] : []),
  ].join('\n');
}

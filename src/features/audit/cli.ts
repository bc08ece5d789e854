import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action, positiveNumber } from '../../cli/invocation';
import { auditTeam } from './operations';
import { auditReport } from './report';

export function register(program: Command): void {
  program
    .command('audit [desk]')
    .description(t('report from the records what each desk did, against its role'))
    .option('--days <number>', t('how far back to look, from 30 (default: 90)'), positiveNumber)
    .action(
      action(async (cli, desk: string | undefined, { days }: { days?: number }) => {
        cli.print(await cli.perform(auditTeam, { desk, days }), auditReport);
      }),
    );
}

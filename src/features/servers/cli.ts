import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action } from '../../cli/invocation';
import { healthOf, listServers, type DeskServer } from './health';

export function register(program: Command): void {
  program
    .command('servers [desk]')
    .description(t("list each desk's MCP servers and their health, as of when it last ran"))
    .action(
      action(async (cli, desk: string | undefined) => {
        cli.print(
          await cli.perform(listServers, { desk }),
          (servers) => servers.map(lineOf).join('\n') || t('No desk has run with an MCP server.'),
        );
      }),
    );
}

function lineOf(server: DeskServer): string {
  return [server.desk, server.name, healthOf(server), server.error].filter(Boolean).join(' · ');
}

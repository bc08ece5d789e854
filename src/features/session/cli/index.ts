import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { action, type Invocation } from '../../../cli/invocation';

// A session starts `mcp` and `hook` often, so each command loads only what it needs.
export function register(program: Command): void {
  program
    .command('connect')
    .description(t('install the plugin that lets your own Claude Code reach this team'))
    .option('-y, --yes', t('do not ask first'))
    .action(action(connect));

  program
    .command('disconnect')
    .description(t('remove that plugin'))
    .action(
      action(async (cli) => {
        const { disconnectClaude } = await import('../operations');
        await cli.perform(disconnectClaude, {});
        cli.print({ connected: false }, () => t('Claude Code is disconnected from this team.'));
      }),
    );

  program
    .command('diagnose')
    .description(t("explain each SendMessage in this folder's transcripts that was lost or held"))
    .action(
      action(async (cli) => {
        const { diagnoseReplies } = await import('../operations');
        const { formatLostReplies } = await import('../lost-replies');
        cli.print(await cli.perform(diagnoseReplies, {}), formatLostReplies);
      }),
    );

  program
    .command('mcp')
    .description(t('serve ask, queue, decisions, delegate and search to an MCP client, on stdio'))
    .action(action(async (cli) => (await import('./mcp-server')).serveTools(cli)));

  program
    .command('hook', { hidden: true })
    .description(t("give a subagent its desk's handoff; the plugin calls this"))
    .action(action(async (cli) => (await import('./subagent-memory')).answerHook(cli)));
}

async function connect(cli: Invocation, { yes }: { yes?: boolean }): Promise<void> {
  const { connectClaude } = await import('../operations');
  const { describeConnection } = await import('../connection');
  cli.remark(describeConnection(cli.folder));
  const question = t('Connect your own Claude Code to this team?');
  if (!yes && cli.isAttended && !(await cli.confirm(question))) {
    cli.answerNo();
    return;
  }
  await cli.perform(connectClaude, {});
  cli.print({ connected: true }, () =>
    t('Connected. Start a new Claude Code session in this folder to use it.'),
  );
}

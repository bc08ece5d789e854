import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { credentialOf } from '../../../agents';
import { Refusal } from '../../../base/errors';
import { stateFolder } from '../../../base/state';
import { action, textOrStdin, type Invocation } from '../../../cli/invocation';
import { describeCredential } from '../../../core/agent/credential';
import { startTeam } from '../../../core/desk/operations';
import { startedStore } from '../../../core/team/started';
import { addService, removeService, setWebhook, testWebhook } from '../operations';
import { serviceProgress } from '../system-service';

export function registerService(program: Command): void {
  const service = program
    .command('service')
    .description(t('keep the team started, through launchd or a systemd user unit'));
  service
    .command('install')
    .description(t('start the team now and at each sign-in, and again after a crash'))
    .action(action(install));
  service
    .command('uninstall')
    .description(t('remove the service'))
    .action(
      action(async (cli) => {
        const removed = await cli.perform(removeService, {});
        cli.print({ removed }, () =>
          removed
            ? t('The service is removed. "desks down" stops the team.')
            : t('No service is installed.'),
        );
      }),
    );
  service.command('run', { hidden: true }).action(action(keepUp));
}

async function install(cli: Invocation): Promise<void> {
  const file = await cli.perform(addService, { dist: import.meta.dirname });
  cli.print({ file }, () => t('The service is installed: {0}', file));
  const credential = credentialOf(process.env);
  if (credential === 'login') return;
  cli.remark(
    t(
      'This shell uses {0}, but keys and tokens are not copied into a service. An office that the service starts uses {1}, or the "env" of Claude Code\'s settings.',
      describeCredential(credential),
      describeCredential('login'),
    ),
  );
}

/** What the service runs. It fails, and so is run again, unless the user has stopped the team. */
async function keepUp(cli: Invocation): Promise<void> {
  await cli.withOffice(async (office) => {
    try {
      await office.call(startTeam, {});
    } catch (error) {
      // Run again and again, it would take the team the moment that another computer stops it.
      if (!(error instanceof Refusal) || office.info.started) throw error;
      cli.remark(error.message);
      return;
    }
    serviceProgress(cli.folder).write({ hasStartedTeam: true });
    await office.closed;
  });
  if (startedStore(stateFolder(cli.folder)).read().started) cli.answerNo();
}

export function registerWebhook(program: Command): void {
  const webhook = program
    .command('webhook')
    .description(
      t('tell a Slack-compatible webhook of what needs you, failed jobs and stale desks'),
    );
  const done = (cli: Invocation, text: string): void => cli.print({ ok: true }, () => text);
  webhook
    .command('set <url>')
    .description(t('set its address, which is kept privately; - reads it from stdin'))
    .action(
      action(async (cli, url: string) => {
        await cli.perform(setWebhook, { url: await textOrStdin(url) });
        done(cli, t('The webhook is set. "desks webhook test" tries it.'));
      }),
    );
  webhook
    .command('test')
    .description(t('send a test message'))
    .action(
      action(async (cli) => {
        await cli.perform(testWebhook, {});
        done(cli, t('The message was accepted.'));
      }),
    );
  webhook
    .command('off')
    .description(t('forget its address'))
    .action(
      action(async (cli) => {
        await cli.perform(setWebhook, {});
        done(cli, t('The webhook is off.'));
      }),
    );
}

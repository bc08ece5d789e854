import { t } from '@vscode/l10n';
import { Argument, type Command } from 'commander';
import { action } from '../../cli/invocation';
import { applySandboxSwitch, sandboxStatus, switchSandbox } from './operations';
import { statusLines } from './wording';

export function register(program: Command): void {
  program
    .command('sandbox')
    .description(t('say whether commands run in the sandbox, or switch it for this folder'))
    .addArgument(new Argument('[switch]').choices(['on', 'off']))
    .action(
      action(async (cli, wanted: string | undefined) => {
        if (wanted) {
          await cli.perform(switchSandbox, { isOn: wanted === 'on' });
          await cli.callIfOpen(applySandboxSwitch, {});
        }
        cli.print(await cli.perform(sandboxStatus, {}), (status) => statusLines(status).join('\n'));
      }),
    );
}

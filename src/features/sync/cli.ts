import { t } from '@vscode/l10n';
import { Argument, type Command } from 'commander';
import { action } from '../../cli/invocation';
import { setSync } from './operations';
import { syncModes, syncStore, type SyncMode } from './setting';

export function register(program: Command): void {
  program
    .command('sync')
    .description("tell or set whether a desk's handoff and output are committed when it finishes")
    .addArgument(new Argument('[mode]').choices(syncModes))
    .action(
      action(async (cli, mode?: SyncMode) => {
        const setting = mode ? await cli.perform(setSync, { mode }) : syncStore(cli.folder).read();
        cli.print(setting, () => t('Sync: {0}', setting.mode));
      }),
    );
}

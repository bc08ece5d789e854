import { t } from '@vscode/l10n';
import { Argument, type Command } from 'commander';
import { Refusal } from '../../base/errors';
import { action, type Invocation } from '../../cli/invocation';
import { Board } from '../queue';
import { setSync, syncNow, takeOver } from './operations';
import { isSharing, syncModes, type SyncMode } from './setting';
import { syncStatus, type SyncStatus } from './status';

export function register(parent: Command): void {
  const sync = parent
    .command('sync')
    .description(t('tell or set whether work is committed, and shared with other computers'))
    .addArgument(new Argument('[mode]').choices(syncModes))
    .option('--name <name>', t('what other computers call this one'))
    .action(action(setAndTell));

  sync
    .command('now')
    .description(t("send this computer's changes, and bring in the other's"))
    .action(
      action(async (cli) => {
        refuseUnlessSharing(cli);
        const status = await cli.call(syncNow, {});
        if (status.trouble !== undefined) cli.answerNo();
        cli.print(status, describe);
      }),
    );

  sync
    .command('take-over')
    .description(t('run the team here; the other computer stops handing out work'))
    .action(
      action(async (cli) => {
        refuseUnlessSharing(cli);
        const status = await cli.call(takeOver, {});
        cli.print(status, () =>
          [t('The team is started.'), describe({ ...status, runningOn: undefined })].join('\n'),
        );
      }),
    );
}

async function setAndTell(
  cli: Invocation,
  mode: SyncMode | undefined,
  { name }: { name?: string },
): Promise<void> {
  const isSetting = (mode ?? name) !== undefined;
  if (isSetting) await cli.perform(setSync, { mode, name });
  const isShared = isSharing(cli.folder);
  // A first sync tells at once whether the remote works. An open office must hear of any change.
  const fresh =
    isSetting && (await (isShared ? cli.call(syncNow, {}) : cli.callIfOpen(syncNow, {})));
  cli.print(fresh || syncStatus(cli.folder, isShared ? new Board(cli.folder).all() : []), describe);
}

function refuseUnlessSharing({ folder }: Invocation): void {
  if (!isSharing(folder)) throw new Refusal(t('Turn sync on first: "desks sync push".'));
}

function describe({ mode, name, others, runningOn, elsewhere, trouble }: SyncStatus): string {
  return [
    t('Sync: {0}', mode),
    mode === 'push' && t('This computer: {0}', name),
    others.length > 0 && t('Other computers: {0}', others.join(', ')),
    runningOn !== undefined && t('Running on {0}', runningOn),
    ...elsewhere.map(
      ({ id, title, computer }) => `${t('In progress on {0}', computer)}: ${id} ${title}`,
    ),
    trouble !== undefined && `${t('Not in sync')}: ${trouble}`,
  ]
    .filter(Boolean)
    .join('\n');
}

import { l10n, window, workspace } from 'vscode';
import { openIdleOffice } from '../../../core/office/client/resume';
import { runCommand } from '../../../editor/commands';
import type { Editor } from '../../../editor/editor';
import { agentVariables } from '../../../editor/environment';
import { orCancel, showFailure, withoutIcons } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import type { CommandId } from '../../../editor/manifests';
import type { Target } from '../../../editor/pickers';
import { liveBoardOf } from '../../queue';
import { knownStore } from '../computers';
import { syncStore } from '../setting';
import { syncStatus, type SyncStatus } from '../status';
import { chooseSync, confirmTakeOver, sync } from './actions';
import { syncRows } from './rows';

export function addToEditor(editor: Editor): void {
  const statuses = new WeakMap<Folder, SyncStatus>();
  editor.perFolder((folder) => {
    const board = liveBoardOf(folder);
    const look = (): void => {
      const status = syncStatus(folder.path, board.tickets);
      if (JSON.stringify(status) === JSON.stringify(statuses.get(folder))) return;
      statuses.set(folder, status);
      editor.tree.refresh();
    };
    // It is the office that syncs, also on the computer where the team is not started.
    const follow = (): void => {
      look();
      if (statuses.get(folder)?.mode !== 'push' || !workspace.isTrusted) return;
      openIdleOffice(folder.path, agentVariables()).catch(showFailure);
    };
    folder.keep(folder.watchFiles([syncStore(folder.path).file], follow));
    folder.keep(folder.watchFiles([knownStore(folder.path).file], look));
    board.on('tickets', follow);
  });
  editor.tree.add({
    above(folder) {
      const status = statuses.get(folder);
      return status ? syncRows(folder, status) : [];
    },
  });

  const onFolder = (id: CommandId, act: (folder: Folder) => PromiseLike<unknown>): void =>
    editor.commands.handle(id, async (target?: Target) => {
      await act(await editor.pickFolder(target));
    });
  onFolder('desks.sync.choose', chooseSync);
  onFolder('desks.sync.now', sync);
  onFolder('desks.sync.show', (folder) => pickAction(folder, statuses.get(folder)));
  // Taking over is starting the team, with all that is asked before that.
  onFolder('desks.sync.takeOver', (folder) => runCommand('desks.startTeam', { folder }));
  editor.beforeTeamStarts.push(confirmTakeOver);
}

/** What a click on the row offers, in words, since its buttons are only icons. */
async function pickAction(folder: Folder, status: SyncStatus | undefined): Promise<void> {
  const { runningOn, trouble, name = '' } = status ?? {};
  const items: { label: string; detail?: string; command: CommandId }[] = [
    {
      label: l10n.t('Sync Now'),
      detail: trouble && withoutIcons(trouble),
      command: 'desks.sync.now',
    },
    { label: l10n.t('Rename This Computer, or Turn Sync Off…'), command: 'desks.sync.choose' },
  ];
  if (runningOn !== undefined) {
    const detail = withoutIcons(l10n.t('Run the team here instead of on {0}.', runningOn));
    items.unshift({ label: l10n.t('Take Over'), detail, command: 'desks.sync.takeOver' });
  }
  const placeHolder = l10n.t('This computer: {0}', name);
  const { command } = await orCancel(window.showQuickPick(items, { placeHolder }));
  await runCommand(command, { folder });
}

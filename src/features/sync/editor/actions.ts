import { commands, l10n, ProgressLocation, window } from 'vscode';
import { Refusal } from '../../../base/errors';
import { askGit } from '../../../base/git';
import { orCancel, withoutLinks } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { setSync, syncNow, takeOver } from '../operations';
import { computerName, isSharing, syncStore, type SyncMode } from '../setting';
import { nameOfThisComputer, type SyncStatus } from '../status';

export async function chooseSync(folder: Folder): Promise<void> {
  const modes: { mode: SyncMode; label: string; detail: string }[] = [
    {
      mode: 'push',
      label: l10n.t('Share with my other computers'),
      detail: l10n.t(
        'Send tickets, decisions, handoffs and results to the git remote, and fetch theirs.',
      ),
    },
    {
      mode: 'commit',
      label: l10n.t('Keep a history on this computer'),
      detail: l10n.t("Commit a desk's handoff and results when it finishes. Nothing is sent."),
    },
    { mode: 'off', label: l10n.t('Off'), detail: l10n.t('Desks commits nothing.') },
  ];
  const now = syncStore(folder.path).read().mode;
  const items = modes.map((item) => ({
    ...item,
    description: item.mode === now ? l10n.t('current') : '',
  }));
  const { mode } = await orCancel(window.showQuickPick(items, { title: l10n.t('Sync') }));
  if (mode !== 'off' && !(await hasRepository(folder, mode))) return;
  if (mode !== 'push') {
    await folder.call(setSync, { mode });
    await folder.office.callIfRunning(syncNow, {});
    return;
  }
  const name = await orCancel(
    window.showInputBox({
      title: l10n.t('Sync'),
      prompt: l10n.t('What should your other computers call this one?'),
      value: nameOfThisComputer(folder.path),
      ignoreFocusOut: true,
      validateInput: (text) =>
        computerName.safeParse(text).success
          ? undefined
          : l10n.t('Type a name of up to 40 characters.'),
    }),
  );
  await folder.call(setSync, { mode, name });
  const { others } = await sync(folder);
  if (others.length > 0) return;
  void window.showInformationMessage(
    l10n.t('Sync is on. On your other computer, clone this repository and turn sync on there too.'),
  );
}

/** Source Control has the buttons that make a repository and publish it. */
async function hasRepository(folder: Folder, mode: SyncMode): Promise<boolean> {
  const wanted = mode === 'push' ? '@{upstream}' : '--git-dir';
  if ((await askGit(folder.path, ['rev-parse', wanted])) !== undefined) return true;
  const [message, detail] =
    mode === 'push'
      ? [
          l10n.t('Publish this folder first.'),
          l10n.t(
            'Your computers meet at a git remote, such as a private repository on GitHub. Publish the folder in Source Control, then turn sync on.',
          ),
        ]
      : [
          l10n.t('This folder is not a git repository.'),
          l10n.t('Initialize one in Source Control, then turn sync on.'),
        ];
  const open = l10n.t('Open Source Control');
  if (await window.showInformationMessage(message, { modal: true, detail }, open)) {
    await commands.executeCommand('workbench.view.scm');
  }
  return false;
}

export async function sync(folder: Folder): Promise<SyncStatus> {
  if (!isSharing(folder.path)) throw new Refusal(l10n.t('Sync is off.'));
  const status = await whileSyncing(folder.call(syncNow, {}));
  if (status.trouble !== undefined) throw new Refusal(l10n.t('Sync: {0}', status.trouble));
  return status;
}

/** Asks before the team is taken from another computer. Gives `false` if the user leaves it there. */
export async function confirmTakeOver(folder: Folder): Promise<boolean> {
  if (!isSharing(folder.path)) return true;
  const { runningOn, elsewhere, trouble } = await whileSyncing(folder.call(syncNow, {}));
  if (runningOn === undefined) return true;
  const detail = [
    l10n.t('{0} stops handing out work as soon as it hears of this.', runningOn),
    elsewhere.length > 0 &&
      l10n.t('Tickets in progress there: {0}. They are left to it.', elsewhere.length),
    trouble !== undefined &&
      l10n.t('It cannot be told now, so new work here waits until it can. {0}', trouble),
  ];
  const isSure = await window.showWarningMessage(
    withoutLinks(l10n.t('The team is running on {0}. Run it here instead?', runningOn)),
    { modal: true, detail: detail.filter(Boolean).join('\n\n') },
    l10n.t('Take Over'),
  );
  if (isSure) await whileSyncing(folder.call(takeOver, {}));
  return isSure !== undefined;
}

function whileSyncing(work: Promise<SyncStatus>): Thenable<SyncStatus> {
  const how = { location: ProgressLocation.Window, title: l10n.t('Syncing…') };
  return window.withProgress(how, () => work);
}

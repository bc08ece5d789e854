import { l10n, window } from 'vscode';
import type { Editor } from '../../../editor/editor';
import { orCancel } from '../../../editor/failures';
import type { Folder } from '../../../editor/folder';
import { setSync } from '../operations';
import { syncStore, type SyncMode } from '../setting';

export function addToEditor(editor: Editor): void {
  editor.commands.handle('desks.sync.choose', async () => chooseSync(await editor.pickFolder()));
}

async function chooseSync(folder: Folder): Promise<void> {
  const modes: { mode: SyncMode; label: string; detail: string }[] = [
    { mode: 'off', label: l10n.t('Off'), detail: l10n.t('Desks commits nothing.') },
    {
      mode: 'commit',
      label: l10n.t('Commit'),
      detail: l10n.t(
        'When a desk finishes, commit its handoff and output files, and nothing else.',
      ),
    },
    {
      mode: 'push',
      label: l10n.t('Commit and push'),
      detail: l10n.t('Also push those commits, never by force.'),
    },
  ];
  const now = syncStore(folder.path).read().mode;
  const items = modes.map((item) => ({
    ...item,
    description: item.mode === now ? l10n.t('current') : '',
  }));
  const { mode } = await orCancel(
    window.showQuickPick(items, { title: l10n.t('Sync handoffs with Git') }),
  );
  await folder.call(setSync, { mode });
}

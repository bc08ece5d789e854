import { l10n, window, workspace } from 'vscode';
import { probesFile } from '../../../agents';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { Target } from '../../../editor/pickers';
import type { Row } from '../../../editor/tree/row';
import {
  applySandboxSwitch,
  sandboxStatus,
  switchSandbox,
  type SandboxStatus,
} from '../operations';
import { sandboxStore } from '../settings';
import { statusLines } from '../wording';

/** The tree speaks of the sandbox only while there is none. */
export function addToEditor(editor: Editor): void {
  const statuses = new WeakMap<Folder, SandboxStatus | undefined>();

  // Looking may start `claude --version`. If Claude Code is missing, the versions row says so.
  const look = async (folder: Folder): Promise<void> => {
    if (!workspace.isTrusted || !editor.tree.view.visible) return;
    statuses.set(folder, await folder.call(sandboxStatus, {}).catch(() => undefined));
    editor.tree.refresh();
  };
  const lookAtAll = (): void => editor.folders.forEach((folder) => void look(folder));

  editor.keep(editor.tree.view.onDidChangeVisibility(lookAtAll));
  editor.keep(workspace.onDidGrantWorkspaceTrust(lookAtAll));
  editor.perFolder((folder) => {
    const files = [sandboxStore(folder.path).file, probesFile()];
    folder.keep(folder.watchFiles(files, () => void look(folder)));
  });
  editor.tree.add({
    above: (folder) => (folder.team.files.length > 0 ? rowsOf(statuses.get(folder)) : []),
  });

  editor.commands.handle('desks.sandbox.show', async (target?: Target) => {
    const folder = await editor.pickFolder(target);
    const status = await folder.call(sandboxStatus, {});
    const [message = '', ...more] = statusLines(status);
    const buttons = {
      on: [l10n.t('Switch It Off')],
      off: [l10n.t('Switch It On')],
      unavailable: [],
    };
    const options = { modal: true, detail: more.join('\n\n') };
    if (await window.showInformationMessage(message, options, ...buttons[status.state])) {
      await folder.call(switchSandbox, { isOn: status.state === 'off' });
      await folder.call(applySandboxSwitch, {});
    }
    await look(folder);
  });
}

function rowsOf(status: SandboxStatus | undefined): Row[] {
  if (!status || status.state === 'on') return [];
  const [label = '', ...more] = statusLines(status);
  return [
    {
      id: 'sandbox',
      label,
      description: more[0],
      tooltip: more.join('\n\n'),
      icon: 'warning',
      tags: ['sandbox'],
    },
  ];
}

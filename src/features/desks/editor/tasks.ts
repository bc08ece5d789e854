import { l10n } from 'vscode';
import { stopTask } from '../../../core/desk/operations';
import type { Editor } from '../../../editor/editor';
import type { ShownRow } from '../../../editor/tree/row';

/** Shows under each desk what it still runs in the background, with a button to stop it. */
export function addTasks(editor: Editor): void {
  editor.tree.add({
    underDesk: (folder, { name }) =>
      (folder.statuses.find((status) => status.name === name)?.tasks ?? []).map((task) => ({
        id: `task:${task.id}`,
        label: task.description,
        description: l10n.t('running'),
        tooltip: l10n.t('It runs in the background, and ends when the desk sleeps or stops.'),
        icon: task.isSubagent ? 'hubot' : 'terminal',
        tags: ['task'],
        data: { desk: name, id: task.id },
      })),
  });
  editor.commands.handle('desks.stopTask', (row: ShownRow<{ desk: string; id: string }>) =>
    row.data ? row.folder.office.callIfRunning(stopTask, row.data) : undefined,
  );
}

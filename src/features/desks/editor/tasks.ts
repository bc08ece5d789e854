import { l10n } from 'vscode';
import type { BackgroundTask } from '../../../core/agent/events';
import { stopTask } from '../../../core/desk/operations';
import type { Editor } from '../../../editor/editor';
import type { Folder } from '../../../editor/folder';
import type { ShownRow } from '../../../editor/tree/row';

/** Shows under each desk what it still runs in the background, with a button to stop it. */
export function addTasks(editor: Editor): void {
  editor.tree.add({
    deskNote(folder, { name }) {
      const { length } = tasksOf(folder, name);
      return length > 0 ? { description: l10n.t('{0} in the background', length) } : undefined;
    },
    underDesk: (folder, { name }) =>
      tasksOf(folder, name).map((task) => ({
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

function tasksOf({ statuses }: Folder, desk: string): BackgroundTask[] {
  return statuses.find(({ name }) => name === desk)?.tasks ?? [];
}

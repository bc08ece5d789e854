import { commands } from 'vscode';
import type { Editor } from '../editor';
import { addCliPath } from './cli-path';
import { addControls } from './controls';
import { addFirstTeam } from './first-team';
import { addStatusBar } from './status-bar';
import { addTeamNotices } from './team-notices';
import { addTerminals } from './terminals';

export function addDesks(editor: Editor): void {
  addControls(editor);
  addFirstTeam(editor);
  addStatusBar(editor);
  addTeamNotices(editor);
  addTerminals(editor);
  editor.commands.handle('desks.refresh', () => editor.rescan());
  editor.commands.handle('desks.gettingStarted', () =>
    commands.executeCommand(
      'workbench.action.openWalkthrough',
      `${editor.context.extension.id}#gettingStarted`,
    ),
  );
  addCliPath(editor);
}

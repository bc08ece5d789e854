import { commands } from 'vscode';
import type { Editor } from '../../../editor/editor';
import { showFailure } from '../../../editor/failures';
import { addCliPath } from './cli-path';
import { addControls } from './controls';
import { addFirstTeam } from './first-team';
import { addResuming } from './resume';
import { addTasks } from './tasks';
import { addTeamNotices } from './team-notices';
import { addTerminals } from './terminals';
import { openTour } from './tour';

export function addToEditor(editor: Editor): void {
  addControls(editor);
  addFirstTeam(editor);
  addResuming(editor);
  addTasks(editor);
  addTeamNotices(editor);
  addTerminals(editor);
  editor.commands.handle('desks.refresh', () => editor.rescan());
  editor.commands.handle('desks.gettingStarted', () =>
    openWalkthrough(`${editor.context.extension.id}#gettingStarted`),
  );
  addCliPath(editor);
  openTour(editor).catch(showFailure);
}

/**
 * VS Code reads extensions' walkthroughs only once something asks about one, and shows its own in
 * place of one that it has not read yet. So this first asks about a step that does not exist.
 */
async function openWalkthrough(id: string): Promise<void> {
  await Promise.allSettled([commands.executeCommand('welcome.markStepIncomplete', `${id}#none`)]);
  await commands.executeCommand('workbench.action.openWalkthrough', id);
}

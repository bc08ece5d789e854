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
import { addWalkthrough } from './walkthrough';

export function addToEditor(editor: Editor): void {
  addControls(editor);
  addFirstTeam(editor);
  addResuming(editor);
  addTasks(editor);
  addTeamNotices(editor);
  addTerminals(editor);
  editor.commands.handle('desks.refresh', () => editor.rescan());
  addWalkthrough(editor);
  addCliPath(editor);
  openTour(editor).catch(showFailure);
}

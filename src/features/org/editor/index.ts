import type { Editor } from '../../../editor/editor';
import { addDefining } from './define';
import { addDeskPage } from './desk-page';
import { addGrouping } from './grouping';
import { addProblems } from './problems';
import { addRouting } from './route';
import { addTeamPage } from './team-page';

export function addToEditor(editor: Editor): void {
  addGrouping(editor);
  addProblems(editor);
  addRouting(editor);
  addDefining(editor);
  addDeskPage(editor);
  addTeamPage(editor);
}

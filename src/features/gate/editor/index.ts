import type { Editor } from '../../../editor/editor';
import { addAllowances } from './allowances';
import { addRulesPage } from './rules-page';

/** Gate requests themselves are shown under "Needs you". */
export function addToEditor(editor: Editor): void {
  addAllowances(editor);
  addRulesPage(editor);
}

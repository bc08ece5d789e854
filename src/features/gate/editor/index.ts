import type { Editor } from '../../../editor/editor';
import { addAllowances } from './allowances';

/** Gate requests themselves are shown under "Needs you". */
export function addToEditor(editor: Editor): void {
  addAllowances(editor);
}
